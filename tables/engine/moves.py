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
    if len(hand.cards) > 2:
        return (Move.HIT, Move.STAND)

    first, second = (VALUES[card] for card in hand.cards)
    affords = seat.chips >= seat.bet.amount
    may_split = first == second and affords and len(seat.hands) < rules.max_hands
    if hand.split and first == ACE:
        return (Move.STAND, Move.SPLIT) if may_split and rules.resplit_aces else ()

    moves = [Move.HIT, Move.STAND]
    if affords and rules.doubles_on(hand.total) and (rules.double_after_split or not hand.split):
        moves.append(Move.DOUBLE)
    if may_split:
        moves.append(Move.SPLIT)
    if rules.surrender and not hand.split:
        moves.append(Move.SURRENDER)
    return tuple(moves)


def first_moves(round_: Round, index: int) -> tuple[Move, ...]:
    """What a seat that has not yet moved may do when its turn comes, as things stand."""
    seat = round_.seats[index]
    untouched = len(seat.hands) == 1 and len(seat.hands[0].cards) == 2
    return (
        hand_moves(round_.rules, seat, seat.hands[0]) if untouched and not round_.finished else ()
    )


def beyond_means(round_: Round, index: int) -> tuple[Move, ...]:
    """What the seat would be offered, if only it had the chips."""
    seat, rules = round_.seats[index], round_.rules
    rich = seat._replace(bet=seat.bet._replace(chips=seat.bet.chips + seat.bet.amount))
    missed: list[Move] = []
    offered = rules.insurance and VALUES[round_.dealer.cards[0]] == ACE and not round_.finished
    could_not_insure = seat.bet.chips - seat.bet.amount < seat.bet.amount // 2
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
