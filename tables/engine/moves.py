"""The one source of legal moves: the buttons, the engine and the coach all ask here."""

from .cards import ACE, VALUES
from .rules import Rules
from .state import Hand, Move, Round, Seat


def legal_moves(round_: Round, index: int) -> tuple[Move, ...]:
    if index not in round_.waiting_for:
        return ()
    seat = round_.seats[index]
    if round_.turn is None:
        return insurance_moves(round_.rules, seat)
    return hand_moves(round_.rules, seat, seat.hands[round_.turn[1]])


def insurance_moves(rules: Rules, seat: Seat) -> tuple[Move, ...]:
    hand = seat.hands[0]
    if hand.outcome:
        return ()
    if hand.natural and rules.natural_pays == "3:2":
        return (Move.EVEN_MONEY, Move.DECLINE)
    return (Move.INSURE, Move.DECLINE) if seat.chips >= seat.bet.amount // 2 else ()


def hand_moves(rules: Rules, seat: Seat, hand: Hand) -> tuple[Move, ...]:
    """What `hand` may do on its turn. Nothing means that it has ended."""
    if hand.ended or hand.total.points >= 21 or len(hand.cards) == rules.max_cards:
        return ()
    if hand.doubled:
        return (Move.STAND, Move.RESCUE)
    hooks, two_cards = rules.hooks, len(hand.cards) == 2
    if not (two_cards or hooks.doubles_on_any_cards):
        return (Move.HIT, Move.STAND)

    def affords(move: Move) -> bool:
        return seat.chips >= seat.bet.amount or is_free(rules, hand, move)

    first, second = (VALUES[card] for card in hand.cards[:2])
    split_ace = hand.split and first == ACE
    is_pair = two_cards and first == second and (rules.resplit_aces or not split_ace)
    may_split = is_pair and len(seat.hands) < rules.max_hands and affords(Move.SPLIT)
    if split_ace and not hooks.plays_split_aces:
        return (Move.STAND, Move.SPLIT) if may_split else ()

    moves = [Move.HIT, Move.STAND]
    may_double = rules.doubles_on(hand.total) and (rules.double_after_split or not hand.split)
    if may_double and affords(Move.DOUBLE):
        moves.append(Move.DOUBLE)
    if may_split:
        moves.append(Move.SPLIT)
    if rules.surrender and two_cards and not hand.split:
        moves.append(Move.SURRENDER)
    return tuple(moves)


def is_free(rules: Rules, hand: Hand, move: Move) -> bool:
    """Whether the house would put up the stake for this move."""
    if move == Move.DOUBLE:
        return rules.hooks.doubles_free(hand.total)
    return move == Move.SPLIT and rules.hooks.splits_free(VALUES[hand.cards[0]])


def first_moves(round_: Round, index: int) -> tuple[Move, ...]:
    """What a seat that has not yet moved may do when its turn comes, as things stand."""
    seat = round_.seats[index]
    untouched = len(seat.hands) == 1 and len(seat.hands[0].cards) == 2
    return (
        hand_moves(round_.rules, seat, seat.hands[0]) if untouched and not round_.finished else ()
    )


def free_moves(round_: Round, index: int) -> tuple[Move, ...]:
    """Those that the house would stake: on the seat's turn, or else when it comes."""
    turn = round_.turn if round_.turn and round_.turn[0] == index else None
    hand = round_.seats[index].hands[turn[1] if turn else 0]
    moves = legal_moves(round_, index) if turn else first_moves(round_, index)
    return tuple(move for move in moves if is_free(round_.rules, hand, move))


def beyond_means(round_: Round, index: int) -> tuple[Move, ...]:
    """What the seat would be offered, if only it had the chips."""
    seat, rules = round_.seats[index], round_.rules
    rich = seat._replace(bet=seat.bet._replace(chips=seat.bet.chips + seat.bet.amount))
    missed: list[Move] = []
    offered = rules.insurance and VALUES[round_.dealer.cards[0]] == ACE and not round_.finished
    could_not_insure = seat.bet.chips - seat.bet.amount + seat.side_net < seat.bet.amount // 2
    if offered and could_not_insure and Move.INSURE in insurance_moves(rules, rich):
        missed.append(Move.INSURE)
    if round_.turn and round_.turn[0] == index:
        hand = seat.hands[round_.turn[1]]
        legal = hand_moves(rules, seat, hand)
        missed += [move for move in hand_moves(rules, rich, hand) if move not in legal]
    return tuple(missed)


def passive_move(round_: Round) -> Move:
    """What is played for someone who does not answer."""
    return Move.STAND if round_.turn else Move.DECLINE
