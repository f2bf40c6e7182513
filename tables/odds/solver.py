"""A whole rule set: every hand's values, the chart and the house edge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tables.engine.rules import Rules
from tables.engine.state import Move

from . import decisions
from .chart import UP_CARDS, Chart, blank_chart
from .column import Column, openings_under
from .decisions import Position, Values
from .hands import BUST, Floats, full_shoe, row_of
from .play import ShortShoe


@dataclass(frozen=True)
class Solution:
    rules: Rules
    plain: Floats  # [up card, hand, stand or hit or double]
    splits: Floats  # [up card, pair, most hands]
    chart: Chart
    optimal_edge: float  # in percent of the first bet
    basic_edge: float
    other_plain: Floats  # the same for `Plays.other`, in a variant
    other_splits: Floats

    def values(self, position: Position) -> Values:
        """From a full shoe, less this hand and the up card."""
        if Move.DECLINE in position.legal:
            left = decisions.behind(self.rules, position)
            return decisions.insurance_values(self.rules, position, left)
        up, cards = position.up - 1, position.cards
        plain = (self.other_plain if position.plays_otherwise else self.plain)[up, row_of(cards)]
        splits = (self.other_splits if position.free else self.splits)[up, cards[0] - 1]
        return decisions.legal_values(self.rules, position, plain, splits)

    def chart_move(self, position: Position) -> Move:
        if Move.DECLINE in position.legal:
            return decisions.answer_to_offer(self.rules, position)
        part = self.chart.part_for(free=position.free)
        return part.move(position.cards, position.up, position.legal)


def solve(rules: Rules, shoe: Sequence[int] | None = None) -> Solution:
    start = full_shoe(rules) if shoe is None else np.array(shoe)
    if start.sum() < 4:
        raise ShortShoe
    ways = 1 if rules.variant == "standard" else 2
    plain, splits = np.zeros((ways, 10, BUST + 1, 3)), np.zeros((2, 10, 10, 5))
    chart, openings = blank_chart(rules), openings_under(rules)
    means = np.zeros(2)
    for up in UP_CARDS:
        if start[up - 1]:
            column = Column(rules, up, start, openings, chart)
            plain[:, up - 1], splits[:, up - 1] = column.plain[:ways], column.splits
            means += start[up - 1] / start.sum() * column.mean_values()
    optimal, basic = (-100 * means).tolist()
    other = plain[1] if ways > 1 else np.zeros(0)
    return Solution(rules, plain[0], splits[0], chart, optimal, basic, other, splits[1])
