"""The spread of a seat that plays the chart, within its means."""

from itertools import product
from typing import NamedTuple

import numpy as np

from tables.engine.cards import ACE, Card
from tables.engine.state import Move
from tables.odds.chart import Chart
from tables.odds.dealer import NATURAL
from tables.odds.decisions import takes_even_money
from tables.odds.hands import Flags, Floats, Ints
from tables.odds.payouts import BLACKJACK

from .draws import Draws, Tree
from .nets import (
    BET,
    EVEN,
    added,
    certain,
    each_ending,
    final_nets,
    hand_nets,
    moves_on,
    rescued_nets,
)

MOST_SPARE = 4  # bets beyond the first. The chart hardly ever stakes more
_MOST_SIZES = 8  # no chart tells longer hands apart


class Turn(NamedTuple):
    """What a seat has still to play."""

    cards: tuple[int, ...]  # of the hand that is next
    spare: int  # how many more bets its chips would cover
    hands: int = 1  # that it has in all
    waiting: int = 0  # split hands of one card, after that one
    free: bool = False  # the next hand holds only a free stake
    doubled: bool = False  # it has only to stand or be rescued
    faces: tuple[Card, ...] = ()  # as in the solver's `Position`


class _Ways(NamedTuple):
    """How one hand can end. For each of the dealer's endings, these chances add up to 1."""

    single: Floats  # part of a spread, as is the next
    doubled: Floats  # with the seat's own chips
    split: dict[int, Floats]  # by the pair's value: [ending]


class ChartPlay:
    def __init__(self, draws: Draws, chart: Chart) -> None:
        self.draws, self.chart, self.rules = draws, chart, draws.rules
        self._spreads: dict[Turn, Floats] = {}
        self._ways: dict[Turn, _Ways] = {}
        self._cells: dict[bool, Flags] = {}

    def spread(self, turn: Turn) -> Floats:
        turn = turn._replace(spare=min(turn.spare, MOST_SPARE))
        if turn not in self._spreads:
            self._spreads[turn] = self._play(turn)
        return self._spreads[turn]

    def _play(self, turn: Turn) -> Floats:
        cards, spare, hands, waiting = turn[:4]
        if (alone := turn._replace(spare=min(spare, 1), waiting=0)) not in self._ways:
            self._ways[alone] = self._one_hand(alone)
        single, doubled, split = self._ways[alone]
        splits_free = self.rules.hooks.splits_free
        if waiting:
            rest = Turn(cards[:1], spare, hands, waiting - 1, splits_free(cards[0]))
            single = added(single, self.spread(rest))
            if spare:
                doubled = added(doubled, self.spread(rest._replace(spare=spare - 1)))
        spread = single + doubled
        for pair, chance in split.items():
            left = spare if splits_free(pair) else spare - 1
            halves = Turn((pair,), left, hands + 1, waiting + 1, turn.free)
            spread += chance[:, None] * self.spread(halves)
        return spread

    def _by_total(self, tree: Tree, *, free: bool) -> Flags:
        """[node, hits or doubles]: what the chart says, as far as the total and the size decide."""
        chart = self.chart.part_for(free=free)
        sizes = range(_MOST_SIZES if chart.hit_from else 1)
        if free not in self._cells:
            hands = product(sizes, (False, True), range(32))
            cells = (
                chart.by_total(n, soft, self.draws.up, size) if n < 21 else "S"
                for size, soft, n in hands
            )
            says = [(cell[-1] in "Hh", "D" in cell.upper()) for cell in cells]
            self._cells[free] = np.reshape(says, (len(sizes), 2, 32, 2))
        found: Flags = self._cells[free][tree.sizes.clip(max=sizes[-1]), 1 * tree.soft, tree.points]
        return found & tree.step.any(axis=1, keepdims=True)

    def _one_hand(self, turn: Turn) -> _Ways:
        rules, tree = self.rules, self.draws.tree(turn.cards, turn.faces)
        chart, hands, affords = self.chart.part_for(free=turn.free), turn.hands, turn.spare > 0
        reach, nothing = np.eye(1, len(tree.points))[0], 0 * certain(rules, 0)
        if turn.doubled:
            spread = self._after_doubling(tree, reach, turn)
            return _Ways(
                spread / np.maximum(spread.sum(axis=1, keepdims=True), 1e-300), nothing, {}
            )
        hits, doubles = self._by_total(tree, free=turn.free).T
        may_double = affords and (rules.double_after_split or hands == 1)
        if may_double and rules.hooks.doubles_on_any_cards:
            doubles = doubles & tree.where(rules.doubles_on) & (tree.sizes > 2)
        else:
            doubles = np.zeros_like(doubles)
        hits = (hits & ~doubles) | (tree.sizes < 2)
        moves = {
            node: chart.move(two, self.draws.up, moves_on(rules, two, hands, affords=affords))
            for node, two in tree.two_cards.items()
        }
        hits[list(moves)] = [move is Move.HIT for move in moves.values()]
        doubles[list(moves)] = [move is Move.DOUBLE for move in moves.values()]
        for layer in tree.layers:
            reach += (reach * hits)[layer] @ tree.step[layer]

        stands, raised = reach * ~(hits | doubles), reach * doubles
        single, split, naturals = nothing.copy(), {}, nothing
        for node, move in moves.items():
            chance = reach[node] * tree.endings[node]
            if move is Move.SPLIT:
                split[tree.two_cards[node][0]] = chance
            elif move is Move.SURRENDER:
                single[:, EVEN - BET // 2] += chance
            elif hands == 1 and tree.points[node] == 21:
                naturals = chance[:, None] * self._natural()
            else:
                continue
            stands[node] = 0
        own, free = int(not turn.free), int(turn.free)
        single += self._stopping(tree, stands, final_nets(rules, own, free))
        if rules.hooks.has_free_stakes:
            freely = raised * tree.where(rules.hooks.doubles_free)
            single += self._stopping(tree, freely @ tree.step, final_nets(rules, own, free + 1))
            raised -= freely
        doubled = self._after_doubling(tree, raised @ tree.step, turn)

        if rules.hole_card:  # a dealer's natural ends the round before anyone can stake more
            lost = single[NATURAL].sum() + doubled[NATURAL].sum()
            lost += sum(chance[NATURAL] for chance in split.values())
            for part in (single, doubled, *split.values()):
                part[NATURAL] = 0
            single[NATURAL, EVEN - BET] = lost
        single += naturals
        total = np.maximum((single + doubled).sum(axis=1) + sum(split.values()), 1e-300)
        split = {pair: chance / total for pair, chance in split.items()}
        return _Ways(single / total[:, None], doubled / total[:, None], split)

    def _after_doubling(self, tree: Tree, reach: Floats, turn: Turn) -> Floats:
        nets = final_nets(self.rules, 2 - turn.free, int(turn.free))
        if not self.chart.rescue:
            return self._stopping(tree, reach, nets)
        rescues = tree.where(lambda total: self.chart.rescues(total.points, self.draws.up))
        rescued = self._stopping(tree, reach * rescues, rescued_nets(self.rules))
        return rescued + self._stopping(tree, reach * ~rescues, nets)

    def _stopping(self, tree: Tree, reach: Floats, nets: Ints) -> Floats:
        spread, by_final = 0 * certain(self.rules, 0), tree.finals.T * reach
        np.add.at(spread, (each_ending(self.rules), EVEN + nets), by_final @ tree.endings)
        return spread

    def _natural(self) -> Floats:
        if self.draws.up == ACE and takes_even_money(self.rules):
            return certain(self.rules, BET)
        return certain(self.rules, hand_nets(self.rules, BLACKJACK))
