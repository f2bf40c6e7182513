"""Deal a round and play it. Each call runs on until someone must decide, or the round ends."""

from collections.abc import Sequence
from typing import Protocol

from .cards import ACE, VALUES, Card
from .errors import IllegalMove, OutOfCards
from .moves import hand_moves, insurance_moves, is_free, legal_moves
from .rules import Rules
from .settlement import paid, settled, wins_at_once, with_side_bets_settled
from .state import Bet, Hand, Move, Outcome, Phase, Round, Seat, Step


class Supply(Protocol):
    """The cards for one round, in the order in which they leave the shoe. A list will do."""

    def __getitem__(self, index: int, /) -> Card: ...


def deal(rules: Rules, bets: Sequence[Bet], supply: Supply) -> Round:
    empty = (Seat(bet, (Hand(stake=bet.amount),), side_bets=bet.side_bets) for bet in bets)
    round_ = Round(rules, tuple(empty))
    seats = range(len(bets))
    for index in seats:
        round_ = _to_hand(round_, index, 0, supply, Step.DEAL)
    round_ = _to_dealer(*_draw(round_, supply), Step.DEAL)
    for index in seats:
        round_ = _to_hand(round_, index, 0, supply, Step.DEAL)
    if rules.hole_card:
        round_, hole = _draw(round_, supply)
        round_ = round_._replace(hole=hole).noting(Step.HOLE)

    for index, seat in enumerate(round_.seats):
        after = with_side_bets_settled(rules, seat, round_.dealer, at_the_deal=True)
        if after.side_bets != seat.side_bets:
            round_ = round_.with_seat(index, after).noting(Step.SIDE_BETS, index)
    for index in seats:
        if rules.pays_naturals_at_once and round_.seats[index].hands[0].natural:
            round_ = _pay_now(round_, index, 0, Outcome.NATURAL)
    if rules.insurance and VALUES[round_.dealer.cards[0]] == ACE:
        asked = (seat._replace(asked=bool(insurance_moves(rules, seat))) for seat in round_.seats)
        round_ = round_._replace(seats=tuple(asked))
    return _after_insurance(round_, supply)


def play(round_: Round, index: int, move: Move, supply: Supply) -> Round:
    if move not in legal_moves(round_, index):
        raise IllegalMove(f"seat {index + 1} may not {move} now")
    if round_.turn is None:
        return _after_insurance(_answer_insurance(round_, index, move), supply)

    number, seat = round_.turn[1], round_.seats[index]
    rules, hand = round_.rules, seat.hands[number]
    hands = _after_move(rules, hand, move, seat.bet.amount)
    round_ = round_.with_hands(index, number, *hands)
    round_ = round_.noting(Step.MOVE, index, number, move, free=is_free(rules, hand, move))
    if move in (Move.HIT, Move.DOUBLE):
        round_ = _to_hand(round_, index, number, supply, Step.DRAW)
    elif move == Move.RESCUE:
        round_ = _pay_now(round_, index, number, Outcome.RESCUE)
    return _next_turn(round_, index, number, supply)


def _after_move(rules: Rules, hand: Hand, move: Move, bet: int) -> tuple[Hand, ...]:
    """What becomes of a hand, before any card is drawn."""
    own, free = (0, bet) if is_free(rules, hand, move) else (bet, 0)
    match move:
        case Move.SPLIT:
            first, second = zip(hand.cards, hand.steps, strict=True)
            return (
                Hand(stake=hand.stake, free=hand.free, split=True).taking(*first),
                Hand(stake=own, free=free, split=True).taking(*second),
            )
        case Move.DOUBLE:
            raised = hand._replace(stake=hand.stake + own, free=hand.free + free)
            return (raised._replace(doubled=True, ended=not rules.hooks.rescues),)
        case Move.HIT:
            return (hand,)
        case _:
            return (hand._replace(ended=True, surrendered=move == Move.SURRENDER),)


def _answer_insurance(round_: Round, index: int, move: Move) -> Round:
    seat = round_.seats[index]
    cost = seat.bet.amount // 2 if move == Move.INSURE else 0
    round_ = round_.with_seat(index, seat._replace(asked=False, insurance=cost))
    round_ = round_.noting(Step.MOVE, index, 0, move)
    return _pay_now(round_, index, 0, Outcome.EVEN_MONEY) if move == Move.EVEN_MONEY else round_


def _after_insurance(round_: Round, supply: Supply) -> Round:
    if round_.waiting_for:
        return round_
    if round_.hole and VALUES[round_.dealer.cards[0]] in (ACE, 10):
        if round_.dealer.taking(round_.hole, 0).natural:
            return _finish(round_, supply)
        round_ = round_.noting(Step.PEEK)
    return _next_turn(round_, 0, 0, supply)


def _next_turn(round_: Round, first_seat: int, first_hand: int, supply: Supply) -> Round:
    for index in range(first_seat, len(round_.seats)):
        start = first_hand if index == first_seat else 0
        for number in range(start, len(round_.seats[index].hands)):
            if len(round_.seats[index].hands[number].cards) == 1:
                round_ = _to_hand(round_, index, number, supply, Step.DRAW)
            seat = round_.seats[index]
            hand = seat.hands[number]
            if hand_moves(round_.rules, seat, hand):
                return round_._replace(phase=Phase.TURNS, turn=(index, number))
            if wins_at_once(round_.rules, hand) and not hand.outcome:
                round_ = _pay_now(round_, index, number, Outcome.WIN)
    return _finish(round_, supply)


def _finish(round_: Round, supply: Supply) -> Round:
    rules = round_.rules
    unpaid = [h for seat in round_.seats for h in seat.hands if not (h.bust or h.outcome)]
    side_bet_waits = any(not side.settled for seat in round_.seats for side in seat.side_bets)
    if round_.hole:
        round_ = _to_dealer(round_._replace(hole=None), round_.hole, Step.TURN)
    elif unpaid or side_bet_waits or any(seat.insurance for seat in round_.seats):
        round_ = _to_dealer(*_draw(round_, supply), Step.DRAW)
    if side_bet_waits or any(not (hand.surrendered or hand.natural) for hand in unpaid):
        while rules.dealer_draws_on(round_.dealer.total):
            round_ = _to_dealer(*_draw(round_, supply), Step.DRAW)
    seats = tuple(settled(rules, seat, round_.dealer) for seat in round_.seats)
    return round_._replace(seats=seats, phase=Phase.FINISHED, turn=None).noting(Step.SETTLE)


def _pay_now(round_: Round, index: int, number: int, outcome: Outcome) -> Round:
    hand = paid(round_.rules, round_.seats[index].hands[number], outcome)
    return round_.with_hands(index, number, hand).noting(Step.PAY, index, number)


def _draw(round_: Round, supply: Supply) -> tuple[Round, Card]:
    try:
        card = supply[len(round_.cards)]
    except IndexError:
        raise OutOfCards(f"too few cards: the round needs more than {len(round_.cards)}") from None
    return round_._replace(cards=(*round_.cards, card)), card


def _to_hand(round_: Round, index: int, number: int, supply: Supply, step: Step) -> Round:
    round_, card = _draw(round_, supply)
    hand = round_.seats[index].hands[number].taking(card, len(round_.events))
    return round_.with_hands(index, number, hand).noting(step, index, number)


def _to_dealer(round_: Round, card: Card, step: Step) -> Round:
    dealer = round_.dealer.taking(card, len(round_.events))
    if dealer.total.points == round_.rules.hooks.dealer_pushes_on:
        dealer = dealer._replace(outcome=Outcome.PUSH)  # so that no one calls it a bust
    return round_._replace(dealer=dealer).noting(step)
