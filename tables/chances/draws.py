"""Every way that a hand can grow from one shoe, and how the dealer then ends."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tables.engine.rules import Rules
from tables.odds import dealer
from tables.odds.hands import Floats, Ints, full_pack, full_shoe

from .nets import FINAL_TOTALS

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
    soft: NDArray[np.bool_]
    endings: Floats  # [node, ending]: of the dealer, with that hand's cards gone from the shoe
    two_cards: dict[int, tuple[int, ...]]  # the nodes that have two cards, and their values

    @property
    def final_totals(self) -> Ints:
        """Each node's place in FINAL_TOTALS."""
        return np.clip(self.points, FINAL_TOTALS[0], FINAL_TOTALS[-1]) - FINAL_TOTALS[0]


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
        self._trees: dict[tuple[int, ...], Tree] = {}

    def tree(self, cards: tuple[int, ...]) -> Tree:
        if cards not in self._trees:
            self._trees[cards] = self._grow(cards)
        return self._trees[cards]

    def _grow(self, cards: tuple[int, ...]) -> Tree:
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
            alike = np.rint(drawn @ 4**_VALUES) if depth <= _CARDS_TOLD_APART else 2 * hard + ace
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
        two_cards = {
            node: (*cards, *_VALUES.repeat(counts[node]).tolist())
            for node in np.flatnonzero(np.rint(drawn.sum(axis=1)) == 2 - len(cards)).tolist()
        }
        return Tree(layers, step, hard + 10 * soft, soft, self._endings_without(drawn), two_cards)

    def _endings_without(self, drawn: Floats) -> Floats:
        """Add up each card's effect, which is greater as the shoe shrinks."""
        size = self.shoe.sum()
        scale = (size - 1) / np.maximum(size - drawn.sum(axis=1, keepdims=True), 1)
        endings: Floats = np.maximum(self.endings + scale * drawn @ self._effects_of_removal, 0)
        return endings
