"""The value of each move in one position, in units of the first bet."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tables.engine.cards import ACE, RANKS
from tables.engine.errors import EngineError
from tables.engine.money import CHIP
from tables.engine.moves import hand_moves, insurance_moves
from tables.engine.rules import Rules
from tables.engine.state import Bet, Hand, Move, Seat

from . import dealer
from .hands import BUST, NEXT, Floats, Ints, full_shoe, holding, row_of
from .play import Against, natural_chance, ratio
from .splits import best_policy, split_values

Values = dict[Move, float]


class Position(NamedTuple):
    cards: tuple[int, ...]
    up: int
    legal: tuple[Move, ...]
    hands: int = 1  # that the seat has

    @property
    def natural(self) -> bool:
        return sorted(self.cards) == [ACE, 10] and self.hands == 1


def unsplit(rules: Rules, cards: Sequence[int], up: int) -> Position:
    """A seat's only hand, with chips for any move. A hand that has ended can only stand."""
    hand = Hand()
    for card in cards:
        hand = hand.taking(RANKS[card - 1] + "s", 0)
    if hand.bust:
        raise EngineError(f"the hand is bust, with {hand.total.points}")
    if not 2 <= len(cards) <= (rules.max_cards or 21):
        raise EngineError(f"a hand has from 2 to {rules.max_cards or 21} cards")
    legal = hand_moves(rules, Seat(Bet(10 * CHIP, CHIP), (hand,)), hand)
    return Position(tuple(cards), up, legal or (Move.STAND,))


def behind(rules: Rules, position: Position, shoe: Sequence[int] | None = None) -> Ints:
    """What is left of `shoe`, or of a full one, without the hand and the up card."""
    start = full_shoe(rules.decks) if shoe is None else np.array(shoe)
    left: Ints = start - np.bincount([*position.cards, position.up], minlength=11)[1:]
    if left.min() < 0:
        raise EngineError(f"the shoe has too few cards of value {left.argmin() + 1} for that hand")
    return left


def natural_value(rules: Rules, dealer_natural: float) -> float:
    pays = ratio(rules.natural_pays)
    if rules.natural_always_wins:
        return pays
    return (1 - dealer_natural) * pays - dealer_natural * rules.dealer_wins_ties


def insurance_values(rules: Rules, position: Position, left: Ints) -> Values:
    """Insurance is valued as the side bet alone; even money, as the whole hand."""
    ten = float(natural_chance(ACE, left))
    if Move.EVEN_MONEY in position.legal:
        return {Move.EVEN_MONEY: 1.0, Move.DECLINE: natural_value(rules, ten)}
    return {Move.INSURE: (3 * ten - 1) / 2, Move.DECLINE: 0.0}


def answer_to_offer(rules: Rules, position: Position) -> Move:
    """The chart's answer to insurance or even money: whichever is worth more from a full shoe."""
    values = insurance_values(rules, position, behind(rules, position))
    return max(values, key=values.__getitem__)


def takes_even_money(rules: Rules) -> bool:
    """Whether these rules offer even money, and the chart takes it."""
    blackjack = Hand(stake=CHIP).taking("As", 0).taking("Ts", 0)
    legal = insurance_moves(rules, Seat(Bet(10 * CHIP, CHIP), (blackjack,)))
    is_asked = rules.insurance and not rules.natural_always_wins
    return is_asked and answer_to_offer(rules, Position((ACE, 10), ACE, legal)) is Move.EVEN_MONEY


def legal_values(rules: Rules, position: Position, plain: Floats, splits: Floats) -> Values:
    """Pick from a hand's values of stand, hit and double, and of splitting to each number."""
    values = dict(zip((Move.STAND, Move.HIT, Move.DOUBLE), plain.tolist(), strict=True))
    values[Move.SURRENDER] = -0.5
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
    splits = split_values(table, cards[0], [best_policy(table)])[0] if splitting else np.zeros(0)
    return legal_values(rules, position, plain_values(table)[row_of(cards)], splits)


def plain_values(table: Against) -> Floats:
    return np.column_stack([table.net(each) for each in (table.stand, table.hit, table.double)])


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
    return dict(zip(dealer.ENDINGS, (chances / chances.sum()).tolist(), strict=True))
