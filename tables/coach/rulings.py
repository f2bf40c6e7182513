"""The one judge of a decision. Hints, grades and the drills all ask it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from tables.engine.cards import ACE
from tables.engine.errors import EngineError
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.odds.chart import MOVES, UP_CARDS
from tables.odds.decisions import Position, Values, unsplit, values_from_shoe
from tables.odds.hands import full_shoe
from tables.odds.solver import Solution

from .count import Seen, has_run_out

ROUNDING = 1e-12


def shoe_behind(rules: Rules, position: Position, seen: Seen) -> list[int]:
    """The cards not yet seen, with the hand and the up card, as the solver takes a shoe."""
    shoe: list[int] = (full_shoe(rules) - seen).tolist()
    for card in (*position.cards, position.up):
        shoe[card - 1] += 1
    return shoe


@lru_cache(maxsize=1024)
def counted_values(rules: Rules, position: Position, seen: Seen) -> Values | None:
    """None for one who is not counting, or if the shoe may run out and the discards come back."""
    if not seen or has_run_out(seen, rules):
        return None
    shoe = shoe_behind(rules, position, seen)
    try:
        if Move.DECLINE in position.legal and not rules.hole_card:
            # The dealer's second card comes after the hand is played, so the shoe must last.
            values_from_shoe(rules, unsplit(rules, position.cards, position.up), shoe)
        return values_from_shoe(rules, position, shoe)
    except EngineError:
        return None


@dataclass(frozen=True)
class Ruling:
    """A move is right if it is the chart's, or does as well from a full shoe or the cards seen."""

    solved: Solution
    position: Position
    seen: Seen = ()

    @cached_property
    def charted(self) -> tuple[Move, ...]:
        """A pair that cannot be split just now has two readings: its own row's, and its total's."""
        cards, up, legal = self.position[:3]
        by_total = self.solved.chart_move(self.position)
        is_pair = len(cards) == 2 and cards[0] == cards[1]
        # With no splitting, the chart shows a row only for the pairs that have no total's row.
        has_a_row = self.solved.rules.max_hands > 1 or cards[0] in (ACE, 2)
        if not (is_pair and has_a_row):
            return (by_total,)
        cell = self.solved.chart.part_for(free=self.position.free).pair[cards[0]][
            UP_CARDS.index(up)
        ]
        allowed = [MOVES[letter] for letter in cell.upper() if MOVES[letter] in legal]
        return (*allowed[:1], by_total)

    @property
    def counted(self) -> Values | None:
        return counted_values(self.solved.rules, self.position, self.seen)

    @property
    def values(self) -> Values:
        return self.counted or self.solved.values(self.position)

    @property
    def best(self) -> Move:
        values = self.values
        return max(values, key=values.__getitem__)

    def allows(self, move: Move) -> bool:
        def supported_by(values: Values) -> bool:
            return values[move] >= min(values[each] for each in self.charted) - ROUNDING

        # A full shoe comes first: its values are looked up, and the others must be worked out.
        return supported_by(self.solved.values(self.position)) or supported_by(self.values)

    def loss(self, move: Move) -> float:
        """In first bets. Nothing, for a move that is right."""
        return 0 if self.allows(move) else self.values[self.best] - self.values[move]
