"""The exact value of a split, resplits included.

Every hand is played by one fixed policy, so the cards that the other hands hit do not change its
expectation. Only their second cards matter, since those decide how many hands there are. Writing
"not of the pair's value" as 1 minus "of the pair's value" turns the total into a weighted sum of
single hands, each from a shoe that lacks 0 to 4 further cards of that value.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from tables.engine.cards import ACE, Total
from tables.engine.rules import Rules

from . import dealer
from .hands import BUST, COUNTS, NEXT, POINTS, SIZE, SOFT, Floats, Ints, row_of
from .play import Against, Flags, ShortShoe, live, paid_back

_MOST_GONE = 4


class Policy(NamedTuple):
    """For each hand, after a split."""

    hits: Flags
    doubles: Flags


def _ways_to_fall(most: int, hands: int = 2, done: int = 0) -> Iterator[tuple[int, int, int]]:
    """Resplits, hands that drew another value, and hands that draw once no split is left."""
    if hands in (most, done):
        yield hands - 2, done, hands - done
    else:
        yield from _ways_to_fall(most, hands + 1, done)
        yield from _ways_to_fall(most, hands, done + 1)


@cache
def _weights(most: int) -> Floats:
    """[further cards gone, second card is another value or the pair's own]"""
    weights = np.zeros((_MOST_GONE + 1, 2))
    for resplits, others, free in _ways_to_fall(most):
        for n in range(others):
            weights[resplits + n, 0] += others * comb(others - 1, n) * (-1) ** n
        for n in range(others + 1 if free else 0):
            weights[resplits + n] += free * comb(others, n) * (-1) ** n
    return weights


def _stakes_by_ending(policy: Policy, starts: Ints) -> Floats:
    """For each hand, the orders in which play ends on it, counted twice where it doubled."""
    doubled = policy.doubles[starts]
    stakes: Floats = 2 * np.bincount(NEXT[starts[doubled]].ravel(), minlength=BUST + 1).astype(
        float
    )
    rows, orders = starts[~doubled], np.ones((~doubled).sum())
    while len(rows):
        hits = policy.hits[rows]
        stakes[rows[~hits]] += orders[~hits]
        grown = np.bincount(NEXT[rows[hits]].ravel(), orders[hits].repeat(10), BUST + 1)
        rows = np.flatnonzero(grown[:BUST] > 0)
        orders = grown[rows]
    return stakes[:BUST]


def _chance_in_order(shoe: Ints, cards: Ints) -> Floats:
    ways = dealer.falling(np.append(shoe, shoe.sum()), 21)
    above, below = ways[cards, np.arange(10)].prod(axis=1), ways[cards.sum(axis=1), 10]
    chance: Floats = above / np.maximum(below, 1)
    return chance


def _returns(table: Against, pair: int, shoe: Ints, ends: Ints) -> Floats:
    """[hand, further cards gone]: the chance of drawing that hand in one order, and those cards
    too, times its return. `shoe` is without the pair."""
    drawn = COUNTS[ends] - (np.arange(1, 11) == pair)
    left = shoe - drawn
    worth = left @ np.arange(1, 11) - pair * left[:, pair - 1].clip(max=_MOST_GONE)
    if worth.min() < 17 - table.up:
        raise ShortShoe

    # The further cards may as well be drawn last. Their chance then depends only on how many
    # cards the dealer took, and how many of the pair's value: one pass serves for any number.
    stops = dealer.draws(table.up, table.rules.dealer_hits_soft_17)
    kinds, kind = np.unique(stops.counts[:, [pair - 1, 10]] @ [32, 1], return_inverse=True)
    by_kind, back = np.eye(len(kinds))[kind], paid_back(table.rules)[:, stops.ending]
    returns = np.empty((len(ends), len(kinds)))
    totals = POINTS[ends].clip(min=16)
    for points in np.unique(totals):
        same = totals == points
        returns[same] = dealer.summed(stops, left[same], by_kind * back[points, :, None])

    of_pair, of_all = left[:, [pair - 1]] - kinds // 32, left.sum(axis=1)[:, None] - kinds % 32
    returns *= _chance_in_order(shoe, drawn)[:, None]
    result = np.empty((len(ends), _MOST_GONE + 1))
    for gone in range(_MOST_GONE + 1):
        result[:, gone] = returns.sum(axis=1)
        returns *= np.maximum(of_pair - gone, 0) / np.maximum(of_all - gone, 1)
    return result


def split_values(table: Against, pair: int, policies: list[Policy]) -> Floats:
    """[policy, most hands]: the value of splitting, in first bets. Columns 0 and 1 are unused."""
    rules, each = table.rules, np.eye(10, dtype=np.intp)
    if pair == ACE:
        policies = [Policy(*np.zeros((2, BUST + 1), dtype=bool))] * len(policies)
    starts, paired = NEXT[row_of([pair])], np.arange(1, 11) == pair
    groups = starts[~paired], starts[paired]
    stakes = np.array([[_stakes_by_ending(p, group) for group in groups] for p in policies])
    ends = np.flatnonzero(stakes.any(axis=(0, 1)))
    ends = ends[(COUNTS[ends] + paired <= table.shoe).all(axis=1)]
    shoe = table.shoe - 2 * paired
    singles = stakes[..., ends] @ _returns(table, pair, shoe, ends)

    risked = np.array([(1.0 + p.doubles[starts]) * [~paired, paired] for p in policies])
    reached = 1.0
    for gone in range(_MOST_GONE + 1):
        second = shoe / max(shoe.sum(), 1)
        singles[..., gone] -= reached * risked @ (second * live(rules, table.up, shoe - each))
        reached *= second[pair - 1]
        shoe = np.maximum(shoe - paired, 0)

    values = np.zeros((len(policies), 5))
    for most in range(2, rules.max_hands + 1):
        limit = 2 if pair == ACE and not rules.resplit_aces else most
        values[:, most] = (singles * _weights(limit).T).sum(axis=(1, 2))
    return values / (table.live[row_of([pair, pair])] or 1)


def may_double(rules: Rules) -> Flags:
    """For each hand, whether the rules let it double when it has not been split."""
    allowed = np.zeros(BUST + 1, dtype=bool)
    for row in np.flatnonzero((SIZE == 2) & (POINTS < 21)):
        allowed[row] = rules.doubles_on(Total(int(POINTS[row]), bool(SOFT[row])))
    return allowed


def best_policy(table: Against) -> Policy:
    """Each hand plays as the same cards would best be played unsplit."""
    doubles = may_double(table.rules) & (table.double > np.maximum(table.hit, table.stand))
    return Policy(table.hit > table.stand, doubles & table.rules.double_after_split)
