"""One up card: its hands' values, its column of the chart, and its share of the house edge."""

from collections import defaultdict
from itertools import combinations_with_replacement

import numpy as np

from tables.engine.cards import ACE, total_of_values
from tables.engine.rules import Rules
from tables.engine.state import Move

from . import decisions, long_hands
from .chart import UP_CARDS, Chart, cell
from .decisions import Position, Values
from .hands import BUST, POINTS, SIZE, SOFT, Floats, Ints, row_of
from .play import NEVER, Against, Play, Plays, Policy, doubling, natural_chance
from .splits import best_policies, split_values


def openings_under(rules: Rules) -> list[Position]:
    two_cards = combinations_with_replacement(range(1, 11), 2)
    return [decisions.unsplit(rules, cards, 0) for cards in two_cards]


def on_a_free_stake(rules: Rules, opening: Position) -> Position:
    """The same cards, as the new hand of a free split."""
    barred = {Move.SURRENDER} | (set() if rules.double_after_split else {Move.DOUBLE})
    if rules.max_hands < 3 or not rules.hooks.splits_free(opening.cards[0]):
        barred.add(Move.SPLIT)
    if opening.cards == (ACE, ACE):  # each gets one card
        barred |= {Move.HIT, Move.DOUBLE} | (set() if rules.resplit_aces else {Move.SPLIT})
    legal = tuple(move for move in opening.legal if move not in barred)
    return opening._replace(legal=legal, hands=2, free=True)


class Column:
    """Making one fills in its column of the chart."""

    def __init__(
        self, rules: Rules, up: int, start: Ints, openings: list[Position], chart: Chart
    ) -> None:
        self.rules, self.up, self.chart = rules, up, chart
        shoe = start - (np.arange(1, 11) == up)
        self.table = Against(rules, up, shoe, np.arange(BUST))
        plays = Plays.best(self.table)
        usual = plays.usual.values()
        self.plain = [usual, usual if plays.other is plays.usual else plays.other.values()]
        self._known: dict[Position, Values] = {}
        self.splits, self.chart_splits = np.zeros((2, 2, 10, 5))  # each [own or free, pair, hands]
        self.chances: dict[Position, float] = {}
        for position in openings:
            a, b = (card - 1 for card in position.cards)
            ways = shoe[a] * (shoe[a] - 1) if a == b else 2 * shoe[a] * shoe[b]
            if ways > 0:
                self.chances[position._replace(up=up)] = ways / shoe.sum() / (shoe.sum() - 1)

        parts = [(chart, self.chances)]
        if chart.free:
            freed = {on_a_free_stake(rules, p): chance for p, chance in self.chances.items()}
            parts.append((chart.free, freed))
        for part, chances in parts:
            self._chart_totals(part, chances)
        long_hands.chart_hits(chart, self.table, usual)
        long_hands.chart_rescues(chart, self.table, usual)

        by_chart = [self._policy(part, may_double=rules.double_after_split) for part, _ in parts]
        self.policy = by_chart[0] if rules.double_after_split else self._policy(chart)
        policies = [best_policies(plays), by_chart]
        for pair in (p.cards[0] for p in self.chances if Move.SPLIT in p.legal):
            both = split_values(self.table, pair, policies)
            self.splits[:, pair - 1], self.chart_splits[:, pair - 1] = both
        for part, chances in parts:
            for position in chances:
                if position.cards[0] == position.cards[1] and position.cards[0] in part.pair:
                    part.pair[position.cards[0]][UP_CARDS.index(up)] = cell(self._best(position))

    def _values(self, position: Position, plain: Floats, splits: Floats) -> Values:
        row, pair = row_of(position.cards), position.cards[0] - 1
        return decisions.legal_values(self.rules, position, plain[row], splits[pair])

    def _best(self, position: Position) -> Values:
        """A pair's must not be asked for until its split has been valued."""
        if position not in self._known:
            stake = int(position.free)
            self._known[position] = self._values(position, self.plain[stake], self.splits[stake])
        return self._known[position]

    def _chart_totals(self, part: Chart, chances: dict[Position, float]) -> None:
        sums: dict[tuple[int, bool], Values] = defaultdict(lambda: defaultdict(float))
        for position, chance in chances.items():
            if position.cards[0] != position.cards[1]:
                weight = chance * self.table.live[row_of(position.cards)]
                for move, value in self._best(position).items():
                    sums[total_of_values(position.cards)][move] += weight * value
        for (points, soft), values in sums.items():
            rows = part.soft if soft else part.hard
            rows[points][UP_CARDS.index(self.up)] = cell(values)

    def _policy(self, part: Chart, *, may_double: bool = True) -> Policy:
        """Play by total, as for any hand that can neither split nor surrender."""
        cells = [[part.by_total(n, soft, self.up) for n in range(22)] for soft in (False, True)]
        says_hit = np.array([[letters[-1] in "Hh" for letters in row] for row in cells])
        says_double = np.array([["D" in letters.upper() for letters in row] for row in cells])
        too_long = long_hands.must_hit(part, self.up)
        doubles = np.append(says_double[1 * SOFT, POINTS] & ~too_long, False)
        doubles &= doubling(self.rules).allowed & may_double
        hits = (says_hit[1 * SOFT, POINTS] | too_long) & (self.rules.max_cards != SIZE)
        rescues = NEVER
        if part.rescue:
            rescues = np.append(
                np.array([part.rescues(n, self.up) for n in range(22)])[POINTS], False
            )
        return Policy(np.append(hits, False) & ~doubles, doubles, rescues, part is not self.chart)

    def mean_values(self) -> Floats:
        """Of a round with this up card: played as is best, and played by the chart."""
        table = self.table
        by_chart = Play(table, self.policy).values()
        means = np.zeros(2)
        for position, chance in self.chances.items():
            if position.natural:
                left = table.shoe - np.bincount(position.cards)[1:]
                tied = float(natural_chance(self.up, left))
                means += chance * decisions.natural_value(self.rules, tied)
                continue
            best = max(self._best(position).values())
            move = self.chart.move(position.cards, self.up, position.legal)
            charted = self._values(position, by_chart, self.chart_splits[0])[move]
            goes_on = table.live[row_of(position.cards)]
            means += chance * (goes_on * np.array([best, charted]) - (1 - goes_on))
        return means
