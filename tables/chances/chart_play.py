"""The spread of a seat that plays the chart, within its means."""

from typing import NamedTuple

import numpy as np

from tables.engine.cards import ACE
from tables.engine.state import Move
from tables.odds.chart import Chart
from tables.odds.dealer import NATURAL
from tables.odds.decisions import takes_even_money
from tables.odds.hands import Floats

from .draws import Draws, Tree
from .nets import (
    BET,
    EACH_ENDING,
    EVEN,
    FINAL_TOTALS,
    added,
    certain,
    hand_nets,
    hand_of,
    moves_on,
    nets_by_total,
)

MOST_SPARE = 4  # bets beyond the first. The chart hardly ever stakes more


class Turn(NamedTuple):
    """What a seat has still to play."""

    cards: tuple[int, ...]  # of the hand that is next
    spare: int  # how many more bets its chips would cover
    hands: int = 1  # that it has in all
    waiting: int = 0  # split hands of one card, after that one


class _Ways(NamedTuple):
    """How one hand can end. For each of the dealer's endings, these chances add up to 1."""

    single: Floats  # part of a spread, as is the next
    doubled: Floats
    split: dict[int, Floats]  # by the pair's value: [ending]


class ChartPlay:
    def __init__(self, draws: Draws, chart: Chart) -> None:
        self.draws, self.chart, self.rules = draws, chart, draws.rules
        self._hits = np.array(
            [
                [n < 21 and chart.by_total(n, soft, draws.up)[-1] in "Hh" for n in range(32)]
                for soft in (False, True)
            ]
        )
        self._spreads: dict[Turn, Floats] = {}
        self._ways: dict[tuple[tuple[int, ...], int, bool], _Ways] = {}

    def spread(self, turn: Turn) -> Floats:
        turn = turn._replace(spare=min(turn.spare, MOST_SPARE))
        if turn not in self._spreads:
            self._spreads[turn] = self._play(turn)
        return self._spreads[turn]

    def _play(self, turn: Turn) -> Floats:
        cards, spare, hands, waiting = turn
        if (key := (cards, hands, spare > 0)) not in self._ways:
            self._ways[key] = self._one_hand(*key)
        single, doubled, split = self._ways[key]
        if waiting:
            rest = Turn(cards[:1], spare, hands, waiting - 1)
            single = added(single, self.spread(rest))
            if spare:
                doubled = added(doubled, self.spread(rest._replace(spare=spare - 1)))
        spread = single + doubled
        for pair, chance in split.items():
            spread += chance[:, None] * self.spread(
                Turn((pair,), spare - 1, hands + 1, waiting + 1)
            )
        return spread

    def _one_hand(self, cards: tuple[int, ...], hands: int, affords: bool) -> _Ways:
        rules, tree = self.rules, self.draws.tree(cards)
        hits = self._hits[tree.soft.astype(int), tree.points] & tree.step.any(axis=1)
        if len(cards) < 2:
            hits[: min(tree.two_cards)] = True
        moves = {
            node: self.chart.move(two, self.draws.up, moves_on(rules, two, hands, affords=affords))
            for node, two in tree.two_cards.items()
        }
        hits[list(moves)] = [move is Move.HIT for move in moves.values()]
        reach = np.zeros(len(hits))
        reach[0] = 1
        for layer in tree.layers:
            reach += (reach * hits)[layer] @ tree.step[layer]

        stands, doubles = reach * ~hits, np.zeros_like(reach)
        single, split, naturals = 0 * certain(0), {}, 0 * certain(0)
        for node, move in moves.items():
            chance = reach[node] * tree.endings[node]
            if move is Move.DOUBLE:
                doubles[node] = reach[node]
            elif move is Move.SPLIT:
                split[tree.two_cards[node][0]] = chance
            elif move is Move.SURRENDER:
                single[:, EVEN - BET // 2] += chance
            elif hands == 1 and tree.points[node] == 21:
                naturals = chance[:, None] * self._natural()
            else:
                continue
            stands[node] = 0
        single += self._stopping(tree, stands, 1)
        doubled = self._stopping(tree, doubles @ tree.step, 2)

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

    def _stopping(self, tree: Tree, reach: Floats, stake: int) -> Floats:
        by_total = (tree.final_totals == np.arange(len(FINAL_TOTALS))[:, None]) * reach
        spread, nets = 0 * certain(0), stake * nets_by_total(self.rules)
        np.add.at(spread, (EACH_ENDING, EVEN + nets), by_total @ tree.endings)
        return spread

    def _natural(self) -> Floats:
        if self.draws.up == ACE and takes_even_money(self.rules):
            return certain(BET)
        return certain(hand_nets(self.rules, hand_of((ACE, 10))))
