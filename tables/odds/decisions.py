"""The value of each move in one position, in units of the first bet."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.engine.cards import ACE, Card
from tables.engine.errors import EngineError
from tables.engine.money import CHIP
from tables.engine.moves import hand_moves, insurance_moves
from tables.engine.rules import Rules
from tables.engine.settlement import INSURANCE_RETURNS
from tables.engine.state import Bet, Hand, Move, Outcome, Seat

from . import dealer
from .hands import BUST, NEXT, Floats, Ints, full_shoe, holding, row_of
from .payouts import (
    BLACKJACK,
    against,
    bonus_factor,
    bonus_factors,
    hand_of,
    returned,
)
from .play import Against, Plays, live, natural_chance
from .splits import best_policies, split_values

Values = dict[Move, float]
_PLAIN_MOVES = Move.STAND, Move.HIT, Move.DOUBLE


class Position(NamedTuple):
    cards: tuple[int, ...]
    up: int
    legal: tuple[Move, ...]
    hands: int = 1  # that the seat has
    free: bool = False  # the hand holds only a free stake
    doubles_barred: bool = False  # on more cards too, in a game that would allow that
    faces: tuple[Card, ...] = ()  # the up card and the hand, where their suits matter

    @property
    def plays_otherwise(self) -> bool:
        """See `Plays.other`."""
        return self.free or self.doubles_barred

    @property
    def natural(self) -> bool:
        return sorted(self.cards) == [ACE, 10] and self.hands == 1


def unsplit(rules: Rules, cards: Sequence[int], up: int) -> Position:
    """A seat's only hand, with chips for any move. A hand that has ended can only stand."""
    hand = hand_of(cards)
    if hand.bust:
        raise EngineError(f"the hand is bust, with {hand.total.points}")
    if not 2 <= len(cards) <= (rules.max_cards or 21):
        raise EngineError(f"a hand has from 2 to {rules.max_cards or 21} cards")
    legal = hand_moves(rules, Seat(Bet(10 * CHIP, CHIP), (hand,)), hand)
    return Position(tuple(cards), up, legal or (Move.STAND,))


def behind(rules: Rules, position: Position, shoe: Sequence[int] | None = None) -> Ints:
    """What is left of `shoe`, or of a full one, without the hand and the up card."""
    start = full_shoe(rules) if shoe is None else np.array(shoe)
    left: Ints = start - np.bincount([*position.cards, position.up], minlength=11)[1:]
    if left.min() < 0:
        raise EngineError(f"the shoe has too few cards of value {left.argmin() + 1} for that hand")
    return left


def natural_value(rules: Rules, dealer_natural: float) -> float:
    alone, tied = (against(rules, BLACKJACK, theirs) - 1 for theirs in (Hand(), BLACKJACK))
    return alone + dealer_natural * (tied - alone)


def insurance_values(rules: Rules, position: Position, left: Ints) -> Values:
    """Insurance is valued as the side bet alone; even money, as the whole hand."""
    ten = float(natural_chance(ACE, left))
    if Move.EVEN_MONEY in position.legal:
        sure = returned(rules, Outcome.EVEN_MONEY) - 1
        return {Move.EVEN_MONEY: sure, Move.DECLINE: natural_value(rules, ten)}
    return {Move.INSURE: (INSURANCE_RETURNS * ten - 1) / 2, Move.DECLINE: 0.0}


def answer_to_offer(rules: Rules, position: Position) -> Move:
    """The chart's answer to insurance or even money: whichever is worth more from a full shoe."""
    values = insurance_values(rules, position, behind(rules, position))
    return max(values, key=values.__getitem__)


def takes_even_money(rules: Rules) -> bool:
    """Whether these rules offer even money, and the chart takes it."""
    legal = insurance_moves(rules, Seat(Bet(10 * CHIP, CHIP), (BLACKJACK,)))
    is_asked = rules.insurance and not rules.pays_naturals_at_once
    return is_asked and answer_to_offer(rules, Position((ACE, 10), ACE, legal)) is Move.EVEN_MONEY


@lru_cache(maxsize=64)
def _surrender_value(rules: Rules) -> float:
    return returned(rules, Outcome.SURRENDER) - 1


def _worth_of_suits(rules: Rules, position: Position, left: Ints | None) -> float:
    """What a hit gains from this hand's own suits, over their mean."""
    left = behind(rules, position) if left is None else left
    needed, up = 21 - sum(position.cards), position.up
    if not left[needed - 1]:
        return 0
    made, after = (*position.cards, needed), left - (np.arange(1, 11) == needed)
    chance = left[needed - 1] / left.sum() * live(rules, up, after) / live(rules, up, left)
    better = bonus_factor(rules, made, position.faces) - bonus_factors(rules)[row_of(made)]
    return float(chance * better * returned(rules, Outcome.WIN, hand_of(())))


def legal_values(
    rules: Rules, position: Position, plain: Floats, splits: Floats, left: Ints | None = None
) -> Values:
    """Pick from a hand's values of stand, hit and double, and of splitting to each number."""
    values = dict(zip(_PLAIN_MOVES, plain.tolist(), strict=True))
    if Move.RESCUE in position.legal:  # it has two bets on it
        rescued = returned(rules, Outcome.RESCUE) - 1
        return {Move.STAND: 2 * values[Move.STAND], Move.RESCUE: 2 * rescued}
    values[Move.SURRENDER] = _surrender_value(rules)
    if position.faces:
        values[Move.HIT] += _worth_of_suits(rules, position, left)
    if Move.SPLIT in position.legal:
        values[Move.SPLIT] = float(splits[rules.max_hands - position.hands + 1])
    return {move: value for move, value in values.items() if move in position.legal}


def values_from_shoe(rules: Rules, position: Position, shoe: Sequence[int] | None = None) -> Values:
    """`shoe` still holds the hand and the up card. Raises ShortShoe if it could run out."""
    cards, up = position.cards, position.up
    left = behind(rules, position, shoe)
    if Move.DECLINE in position.legal:
        return insurance_values(rules, position, left)
    dealer_natural = float(natural_chance(up, left))
    if rules.hole_card and dealer_natural == 1:
        raise EngineError("with that shoe the dealer is sure to have a natural")
    if position.natural:
        return {Move.STAND: natural_value(rules, dealer_natural * (not rules.hole_card))}

    splitting = Move.SPLIT in position.legal
    with_hand = left + np.bincount(cards, minlength=11)[1:]
    table = Against(rules, up, with_hand, holding(cards[:1] if splitting else cards))
    plays, splits = Plays.best(table), np.zeros(0)
    if splitting:
        splits = split_values(table, cards[0], [best_policies(plays)])[0, int(position.free)]
    plain = plays[position.plays_otherwise].values()
    return legal_values(rules, position, plain[row_of(cards)], splits, left)


def bust_chance(rules: Rules, position: Position, left: Ints) -> float:
    """On one more card. After a peek, the hole card is known not to make a natural."""
    weights = left.astype(float)
    if rules.hole_card:
        weights *= 1 - natural_chance(position.up, left - np.eye(10, dtype=np.intp))
    return float(weights[NEXT[row_of(position.cards)] == BUST].sum() / weights.sum())


def dealer_outcomes(rules: Rules, up: int, left: Ints, *, peeked: bool) -> dict[str, float]:
    chances = dealer.endings(rules, up, left[None])[0]
    if peeked:
        chances[dealer.NATURAL] = 0
    return dict(zip(dealer.endings_of(rules), (chances / chances.sum()).tolist(), strict=True))
