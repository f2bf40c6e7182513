"""What each hand is worth against one up card.

Figures here are *returns*: what comes back from a stake of 1, so that a bust is 0. With a hole
card they are also multiplied by `live`, the chance that the dealer has no natural. Dividing by
that once, at the end, conditions the player's draws on the peek as well as the dealer's.
"""

import numpy as np
from numpy.typing import NDArray

from tables.engine.errors import EngineError
from tables.engine.money import CHIP, at_odds
from tables.engine.rules import Rules

from . import dealer
from .hands import BUST, COUNTS, HARD, NEXT, POINTS, SIZE, Floats, Ints

Flags = NDArray[np.bool_]


class ShortShoe(EngineError):
    def __init__(self) -> None:
        super().__init__("the shoe has too few cards to be sure of finishing the round")


def ratio(odds: str) -> float:
    return at_odds(CHIP, odds) / CHIP


def paid_back(rules: Rules) -> Floats:
    """[the player's total, the dealer's ending]"""
    mine, theirs = np.arange(22)[:, None], np.array([17, 18, 19, 20, 21, 0, 22])
    back: Floats = np.where(mine > theirs, 1 + ratio(rules.win_pays), 0.0)
    return back if rules.dealer_wins_ties else back + (mine == theirs)


def natural_chance(up: int, shoes: Ints) -> Floats:
    needed = shoes[..., 10 - up] if up in (1, 10) else 0
    chance: Floats = needed / np.maximum(shoes.sum(axis=-1), 1)
    return chance


def live(rules: Rules, up: int, shoes: Ints) -> Floats:
    return 1 - natural_chance(up, shoes) * rules.hole_card


class Against:
    """Returns for the hands in `rows`. `shoe` is without the up card, but with the player's."""

    def __init__(self, rules: Rules, up: int, shoe: Ints, rows: Ints) -> None:
        self.rules, self.up, self.shoe = rules, up, shoe
        most = rules.max_cards or 21
        rows = rows[(COUNTS[rows] <= shoe).all(axis=1) & (SIZE[rows] >= 2) & (SIZE[rows] <= most)]
        left = shoe - COUNTS[rows]
        self.live = np.zeros(BUST + 1)
        self.live[rows] = live(rules, up, left)
        self.stand = np.zeros(BUST + 1)
        chances = dealer.endings(rules, up, left)
        if (chances.sum(axis=1) < 1 - 1e-9).any() or (left.sum(axis=1) < 2).any():
            raise ShortShoe
        self.stand[rows] = (chances * paid_back(rules)[POINTS[rows]]).sum(axis=1)

        going = (POINTS[rows] < 21) & (SIZE[rows] < most)
        order = np.argsort(-HARD[rows[going]], kind="stable")
        self._rows, left = rows[going][order], left[going][order]
        self._draw = left / left.sum(axis=1, keepdims=True)
        self.hit = self.hitting()
        self.double = np.zeros(BUST + 1)
        one_card = (self._draw * self.stand[NEXT[self._rows]]).sum(axis=1)
        self.double[self._rows] = 2 * one_card - self.live[self._rows]

    def hitting(self, hits: Flags | None = None) -> Floats:
        """The return from hitting, then going on as `hits` says, or else as is best."""
        hit, onward = np.zeros(BUST + 1), self.stand.copy()
        starts = np.flatnonzero(np.diff(HARD[self._rows], prepend=0))
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            rows = self._rows[start:end]  # one hard total: all that it can draw to is known
            hit[rows] = (self._draw[start:end] * onward[NEXT[rows]]).sum(axis=1)
            goes_on = hit[rows] > self.stand[rows] if hits is None else hits[rows]
            onward[rows] = np.where(goes_on, hit[rows], self.stand[rows])
        return hit

    def net(self, returns: Floats) -> Floats:
        """Returns as values: what a stake of 1 wins, given that the round goes on."""
        return returns / np.where(self.live > 0, self.live, 1) - 1
