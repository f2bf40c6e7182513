"""Every way that a hand can grow from one shoe, and how the dealer then ends."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.engine.cards import Card, Total
from tables.engine.rules import Rules
from tables.odds import dealer
from tables.odds.hands import Flags, Floats, Ints, full_pack, full_shoe
from tables.odds.payouts import SUITS_MATTER_ON, returns_of_21

from .nets import BET, BONUSES, FINAL_TOTALS

_ONE_CARD = np.eye(10, dtype=np.intp)
_VALUES = np.arange(1, 11)
_CARDS_TOLD_APART = 2  # after so many draws, hands of one size and total count as one
_NEGLIGIBLE = 1e-6
_FEWEST_CARDS = 20  # a round that empties the shoe goes on with more cards


class Tree(NamedTuple):
    """A node is a hand. Node 0 is the one at the start, and each layer has one card more."""

    layers: list[slice]
    step: Floats  # [node, node]: the chance that one card leads from the first to the second
    points: Ints
    soft: Flags
    sizes: Ints  # in cards
    endings: Floats  # [node, ending]: of the dealer, with that hand's cards gone from the shoe
    two_cards: dict[int, tuple[int, ...]]  # the nodes that have two cards, and their values
    finals: Floats  # [node, final]: see `final_nets`. Only unknown suits give a node more than one

    def where(self, test: Callable[[Total], bool]) -> Flags:
        totals = [[test(Total(n, soft)) for n in range(32)] for soft in (False, True)]
        found: Flags = np.array(totals)[1 * self.soft, self.points]
        return found


@lru_cache(maxsize=1024)
def _finals_of_21(rules: Rules, values: tuple[int, ...], faces: tuple[Card, ...]) -> Floats:
    finals = np.zeros(len(FINAL_TOTALS) + len(BONUSES))
    for back, chance in returns_of_21(rules, values, faces).items():
        net = round(BET * (back - 1))
        is_plain = net not in BONUSES
        finals[FINAL_TOTALS.index(21) if is_plain else len(FINAL_TOTALS) + BONUSES.index(net)] += (
            chance
        )
    return finals


def _a_long_21(size: int) -> tuple[int, ...]:
    each, over = divmod(21, int(size))
    return (each + 1,) * over + (each,) * (size - over)


class Draws:
    """From a full shoe less `seen`, which holds the up card and every hand's cards so far."""

    def __init__(self, rules: Rules, up: int, seen: list[int]) -> None:
        self.rules, self.up = rules, up
        self.shoe = np.maximum(full_shoe(rules) - np.bincount(seen, minlength=11)[1:], 0)
        if self.shoe.sum() < _FEWEST_CARDS:
            self.shoe += full_pack(rules)
        shoes = np.vstack([self.shoe, np.maximum(self.shoe - _ONE_CARD, 0)])
        endings = dealer.endings(rules, up, shoes)
        self.endings: Floats = endings[0]
        self._effects_of_removal = endings[1:] - endings[0]
        self._trees: dict[tuple[tuple[int, ...], tuple[Card, ...]], Tree] = {}

    def tree(self, cards: tuple[int, ...], faces: tuple[Card, ...] = ()) -> Tree:
        """`faces` are as in the solver's `Position`."""
        if (cards, faces) not in self._trees:
            self._trees[cards, faces] = self._grow(cards, faces)
        return self._trees[cards, faces]

    def _grow(self, cards: tuple[int, ...], faces: tuple[Card, ...]) -> Tree:
        has_bonuses = self.rules.hooks.pays_21_at_once
        told_apart = max(_CARDS_TOLD_APART, has_bonuses * SUITS_MATTER_ON - len(cards))
        drawn, reach = np.zeros((1, 10)), np.ones(1)
        hard, ace = np.array([sum(cards)]), np.array([1 in cards])
        nodes, layers, edges = [(drawn, hard, ace)], [slice(0, 1)], []
        for depth in range(1, (self.rules.max_cards or 21) - len(cards) + 1):
            left = np.maximum(self.shoe - drawn, 0)
            left[(hard >= 21) | (ace & (hard == 11))] = 0
            parent, card = np.nonzero(left)
            chance = left[parent, card] / left.sum(axis=1)[parent]
            ways = reach[parent] * chance
            if ways.sum() < _NEGLIGIBLE:
                break
            drawn = drawn[parent] + _ONE_CARD[card]
            hard, ace = hard[parent] + card + 1, ace[parent] | (card == 0)
            alike = np.rint(drawn @ 4**_VALUES) if depth <= told_apart else 2 * hard + ace
            _, first, child = np.unique(alike, return_index=True, return_inverse=True)
            merging = (child == np.arange(len(first))[:, None]) * ways
            reach = merging.sum(axis=1)
            drawn, hard, ace = merging @ drawn / reach[:, None], hard[first], ace[first]
            last = layers[-1]
            edges.append((last.start + parent, last.stop + child, chance))
            layers.append(slice(last.stop, last.stop + len(first)))
            nodes.append((drawn, hard, ace))

        drawn, hard, ace = map(np.concatenate, zip(*nodes, strict=True))
        step = np.zeros((len(hard), len(hard)))
        for parent, child, chance in edges:
            np.add.at(step, (parent, child), chance)
        soft = ace & (hard <= 11)
        counts = np.rint(drawn).astype(int)
        points, sizes = hard + 10 * soft, len(cards) + np.rint(drawn.sum(axis=1)).astype(int)

        def values(node: int) -> tuple[int, ...]:
            return (*cards, *_VALUES.repeat(counts[node]).tolist())

        two_cards = {node: values(node) for node in np.flatnonzero(sizes == 2).tolist()}
        totals = np.clip(points, FINAL_TOTALS[0], FINAL_TOTALS[-1]) - FINAL_TOTALS[0]
        finals = np.eye(len(FINAL_TOTALS) + has_bonuses * len(BONUSES))[totals]
        for node in np.flatnonzero((points == 21) & has_bonuses).tolist():
            # Beyond three cards a node is many hands, and only their number counts.
            held = values(node) if sizes[node] <= SUITS_MATTER_ON else _a_long_21(sizes[node])
            finals[node] = _finals_of_21(self.rules, held, faces)
        endings = self._endings_without(drawn)
        return Tree(layers, step, points, soft, sizes, endings, two_cards, finals)

    def _endings_without(self, drawn: Floats) -> Floats:
        """Add up each card's effect, which is greater as the shoe shrinks."""
        size = self.shoe.sum()
        scale = (size - 1) / np.maximum(size - drawn.sum(axis=1, keepdims=True), 1)
        endings: Floats = np.maximum(self.endings + scale * drawn @ self._effects_of_removal, 0)
        return endings
