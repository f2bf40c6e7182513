"""A whole rule set: every hand's values, the chart and the house edge."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from tables.engine.cards import total_of_values
from tables.engine.rules import Rules
from tables.engine.state import Move

from . import decisions
from .chart import UP_CARDS, Chart, cell
from .decisions import Position, Values
from .hands import BUST, POINTS, SIZE, SOFT, Floats, Ints, full_shoe, row_of
from .play import Against, ShortShoe, natural_chance
from .splits import Policy, best_policy, split_values

_OPENINGS = list(combinations_with_replacement(range(1, 11), 2))


@dataclass(frozen=True)
class Solution:
    rules: Rules
    plain: Floats  # [up card, hand, stand or hit or double]
    splits: Floats  # [up card, pair, most hands]
    chart: Chart
    optimal_edge: float  # in percent of the first bet
    basic_edge: float

    def values(self, position: Position) -> Values:
        """From a full shoe, less this hand and the up card."""
        if Move.DECLINE in position.legal:
            left = decisions.behind(self.rules, position)
            return decisions.insurance_values(self.rules, position, left)
        up, cards = position.up - 1, position.cards
        plain, splits = self.plain[up, row_of(cards)], self.splits[up, cards[0] - 1]
        return decisions.legal_values(self.rules, position, plain, splits)

    def chart_move(self, position: Position) -> Move:
        if Move.DECLINE in position.legal:
            return decisions.answer_to_offer(self.rules, position)
        return self.chart.move(position.cards, position.up, position.legal)


def solve(rules: Rules, shoe: Sequence[int] | None = None) -> Solution:
    start = full_shoe(rules.decks) if shoe is None else np.array(shoe)
    if start.sum() < 4:
        raise ShortShoe
    plain, splits = np.zeros((10, BUST + 1, 3)), np.zeros((10, 10, 5))
    chart = Chart(
        *({key: ["S"] * 10 for key in range(*span)} for span in [(5, 22), (13, 22), (1, 11)])
    )
    openings = [decisions.unsplit(rules, cards, 0) for cards in _OPENINGS]
    means = np.zeros(2)
    for up in UP_CARDS:
        if start[up - 1]:
            column = _Column(rules, up, start, openings, chart)
            plain[up - 1], splits[up - 1] = column.plain, column.splits
            means += start[up - 1] / start.sum() * column.mean_values()
    optimal, basic = (-100 * means).tolist()
    return Solution(rules, plain, splits, chart, optimal, basic)


class _Column:
    """One up card. Making it fills in its column of the chart."""

    def __init__(
        self, rules: Rules, up: int, start: Ints, openings: list[Position], chart: Chart
    ) -> None:
        self.rules, self.up, self.chart = rules, up, chart
        shoe = start - (np.arange(1, 11) == up)
        self.table = Against(rules, up, shoe, np.arange(BUST))
        self.plain = decisions.plain_values(self.table)
        self.splits, self.chart_splits = np.zeros((2, 10, 5))
        self.chances: dict[Position, float] = {}
        for position in openings:
            a, b = (card - 1 for card in position.cards)
            ways = shoe[a] * (shoe[a] - 1) if a == b else 2 * shoe[a] * shoe[b]
            if ways > 0:
                self.chances[position._replace(up=up)] = ways / shoe.sum() / (shoe.sum() - 1)

        self._chart_totals()
        pairs = [p for p in self.chances if p.cards[0] == p.cards[1]]
        self.policy = self._chart_policy()
        policies = [best_policy(self.table), self.policy]
        for pair in (p.cards[0] for p in pairs if Move.SPLIT in p.legal):
            both = split_values(self.table, pair, policies)
            self.splits[pair - 1], self.chart_splits[pair - 1] = both
        self._chart_pairs(pairs)

    def _values(self, position: Position, plain: Floats, splits: Floats) -> Values:
        row, pair = row_of(position.cards), position.cards[0] - 1
        return decisions.legal_values(self.rules, position, plain[row], splits[pair])

    def _chart_totals(self) -> None:
        sums: dict[tuple[int, bool], Values] = defaultdict(lambda: defaultdict(float))
        for position, chance in self.chances.items():
            if position.cards[0] != position.cards[1]:
                weight = chance * self.table.live[row_of(position.cards)]
                for move, value in self._values(position, self.plain, self.splits).items():
                    sums[total_of_values(position.cards)][move] += weight * value
        for (points, soft), values in sums.items():
            rows = self.chart.soft if soft else self.chart.hard
            rows[points][UP_CARDS.index(self.up)] = cell(values)

    def _chart_pairs(self, pairs: list[Position]) -> None:
        for position in pairs:
            letters = cell(self._values(position, self.plain, self.splits))
            self.chart.pair[position.cards[0]][UP_CARDS.index(self.up)] = letters

    def _chart_policy(self) -> Policy:
        says_hit = np.array(
            [
                [self.chart.by_total(n, soft, self.up)[-1] in "Hh" for n in range(22)]
                for soft in (False, True)
            ]
        )
        hits = np.append(says_hit[SOFT.astype(int), POINTS] & (self.rules.max_cards != SIZE), False)
        doubles = np.zeros_like(hits)
        barred = {Move.SURRENDER, Move.SPLIT} | (
            set() if self.rules.double_after_split else {Move.DOUBLE}
        )
        for position in self.chances:
            move = self.chart.move(
                position.cards, self.up, [m for m in position.legal if m not in barred]
            )
            row = row_of(position.cards)
            hits[row], doubles[row] = move is Move.HIT, move is Move.DOUBLE
        return Policy(hits, doubles)

    def mean_values(self) -> Floats:
        """Of a round with this up card: played as is best, and played by the chart."""
        table, by_chart = self.table, self.plain.copy()
        by_chart[:, 1] = table.net(table.hitting(self.policy.hits))
        means = np.zeros(2)
        for position, chance in self.chances.items():
            if position.natural:
                left = table.shoe - np.bincount(position.cards)[1:]
                tied = float(natural_chance(self.up, left))
                means += chance * decisions.natural_value(self.rules, tied)
                continue
            best = max(self._values(position, self.plain, self.splits).values())
            move = self.chart.move(position.cards, self.up, position.legal)
            charted = self._values(position, by_chart, self.chart_splits)[move]
            goes_on = table.live[row_of(position.cards)]
            means += chance * (goes_on * np.array([best, charted]) - (1 - goes_on))
        return means
