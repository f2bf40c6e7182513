"""What each hand is worth against one up card.

Figures here are *returns*: what comes back from a stake of 1, so that a bust is 0. With a hole
card they are also multiplied by `live`, the chance that the dealer has no natural. Dividing by
that once, at the end, conditions the player's draws on the peek as well as the dealer's.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.engine.cards import Total
from tables.engine.errors import EngineError
from tables.engine.rules import Rules
from tables.engine.state import Outcome

from . import dealer
from .hands import BUST, COUNTS, HARD, NEXT, POINTS, SIZE, SOFT, Flags, Floats, Ints
from .payouts import bonus_factors, paid_back, returned

NEVER: Flags = np.zeros(BUST + 1, dtype=bool)


class ShortShoe(EngineError):
    def __init__(self) -> None:
        super().__init__("the shoe has too few cards to be sure of finishing the round")


class Policy(NamedTuple):
    """What each hand does. One that doubles does not hit."""

    hits: Flags
    doubles: Flags
    rescues: Flags = NEVER
    free: bool = False  # it is for a hand that holds only a free stake


class Doubling(NamedTuple):
    """For each hand, before any split."""

    allowed: Flags
    free: Flags


@lru_cache(maxsize=64)
def doubling(rules: Rules) -> Doubling:
    totals = [[Total(points, soft) for points in range(22)] for soft in (False, True)]
    sized = (POINTS < 21) & (SIZE >= 2) & ((SIZE == 2) | rules.hooks.doubles_on_any_cards)
    allowed, free = (
        np.append(sized & np.array([[*map(asks, row)] for row in totals])[1 * SOFT, POINTS], False)
        for asks in (rules.doubles_on, rules.hooks.doubles_free)
    )
    return Doubling(allowed, free)


def natural_chance(up: int, shoes: Ints) -> Floats:
    needed = shoes[..., 10 - up] if up in (1, 10) else 0
    chance: Floats = needed / np.maximum(shoes.sum(axis=-1), 1)
    return chance


def live(rules: Rules, up: int, shoes: Ints) -> Floats:
    return 1 - natural_chance(up, shoes) * rules.hole_card


def _standing(endings: Floats, back: Floats, rows: Ints) -> Floats:
    returns: Floats = np.einsum("he,he->h", endings, back.take(POINTS[rows], 0))
    return returns


class Against:
    """The hands in `rows`, and their draws. `shoe` is without the up card, but with theirs."""

    def __init__(self, rules: Rules, up: int, shoe: Ints, rows: Ints) -> None:
        self.rules, self.up, self.shoe = rules, up, shoe
        most = rules.max_cards or 21
        rows = rows[(COUNTS[rows] <= shoe).all(axis=1) & (SIZE[rows] >= 2) & (SIZE[rows] <= most)]
        left = shoe - COUNTS[rows]
        self.live = np.zeros(BUST + 1)
        self.live[rows] = live(rules, up, left)
        chances = dealer.endings(rules, up, left)
        if (chances.sum(axis=1) < 1 - 1e-9).any() or (left.sum(axis=1) < 2).any():
            raise ShortShoe
        # The return of standing, before any bonus: on one's own stake, and on a free one.
        self.own, self.free = np.zeros((2, BUST + 1))
        self.own[rows] = _standing(chances, paid_back(rules), rows)
        if rules.hooks.has_free_stakes:
            self.free[rows] = _standing(chances, paid_back(rules, free=True), rows)

        going = (POINTS[rows] < 21) & (SIZE[rows] < most)
        order = np.argsort(-HARD[rows[going]], kind="stable")
        self.going, left = rows[going][order], left[going][order]
        self.draw, self.next = left / left.sum(axis=1, keepdims=True), NEXT[self.going]
        starts = np.flatnonzero(np.diff(HARD[self.going], prepend=0)).tolist()
        self.hard_totals = list(map(slice, starts, [*starts[1:], None]))  # the highest first

    def after_a_card(self, returns: Floats, cost: int = 0) -> Floats:
        mean, rows = np.zeros(BUST + 1), self.going
        mean[rows] = (
            np.einsum("hc,hc->h", self.draw, returns.take(self.next)) - cost * self.live[rows]
        )
        return mean


class Play:
    """Each move's return, if the hand then goes on as `policy` says, or else as is best."""

    def __init__(
        self,
        table: Against,
        policy: Policy | None = None,
        *,
        free: bool = False,
        may_double: bool = True,
    ) -> None:
        self.table, self.free, rules = table, free, table.rules
        self._allowed = doubling(rules).allowed & may_double
        staked = table.free if free else table.own
        self.stand = staked * bonus_factors(rules)

        doubled, self._rescues = staked + table.own, NEVER
        if rules.hooks.rescues:
            rescued = 2 * returned(rules, Outcome.RESCUE) * table.live
            self._rescues = policy.rescues if policy else rescued > doubled
            doubled = np.where(self._rescues, rescued, doubled)
        self.double = table.after_a_card(doubled, cost=1)
        if rules.hooks.has_free_stakes:
            for_nothing = table.after_a_card(staked + table.free)
            self.double = np.where(doubling(rules).free, for_nothing, self.double)
        self.hit = self._hitting(policy)

    def _hitting(self, policy: Policy | None) -> Floats:
        table = self.table
        doubles = policy.doubles if policy else self._allowed & (self.double > self.stand)
        hit, onward = np.zeros(BUST + 1), np.where(doubles, self.double, self.stand)
        for total in table.hard_totals:  # all that it can draw to is known
            rows = table.going[total]
            hit[rows] = np.einsum("hc,hc->h", table.draw[total], onward.take(table.next[total]))
            goes_on = policy.hits[rows] if policy else hit[rows] > onward[rows]
            onward[rows] = np.where(goes_on, hit[rows], onward[rows])
        return hit

    def best_policy(self, *, may_double: bool) -> Policy:
        doubles = self._allowed & may_double & (self.double > np.maximum(self.hit, self.stand))
        return Policy((self.hit > self.stand) & ~doubles, doubles, self._rescues, self.free)

    def values(self) -> Floats:
        """[hand, stand or hit or double]: what it wins, given that the round goes on."""
        goes_on = np.where(self.table.live > 0, self.table.live, 1)[:, None]
        values: Floats = np.column_stack([self.stand, self.hit, self.double]) / goes_on
        return values - (not self.free)


class Plays(NamedTuple):
    usual: Play
    other: Play  # of a free stake, or of a hand that cannot double later. Else the usual

    @classmethod
    def best(cls, table: Against) -> "Plays":
        usual, hooks = Play(table), table.rules.hooks
        if hooks.has_free_stakes:
            return cls(usual, Play(table, free=True))
        return cls(usual, Play(table, may_double=False) if hooks.doubles_on_any_cards else usual)
