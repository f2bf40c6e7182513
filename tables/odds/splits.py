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
    stakes = np.zeros(BUST + 1)
    stakes += 2 * np.bincount(NEXT[starts[doubled]].ravel(), minlength=BUST + 1)
    rows, orders = starts[~doubled], np.ones((~doubled).sum())
    while len(rows):
        hits = policy.hits[rows]
        stakes[rows] += orders * ~hits
        grown = np.bincount(NEXT.take(rows[hits], 0).ravel(), orders[hits].repeat(10))
        (rows,) = (grown[:BUST] > 0).nonzero()
        orders = grown[rows]
    return stakes[:BUST]


def _chance_in_order(shoe: Ints, cards: Ints) -> Floats:
    sizes = cards.sum(axis=1)
    ways = dealer.falling(np.append(shoe, shoe.sum()), sizes.max())
    above, below = ways[cards, np.arange(10)].prod(axis=1), ways[sizes, 10]
    chance: Floats = above / np.maximum(below, 1)
    return chance


def _returns(table: Against, pair: int, shoe: Ints, ends: Ints) -> Floats:
    """[hand, further cards gone]: the chance of drawing that hand in one order, and those cards
    too, times its return. `shoe` is without the pair, and `ends` has the highest totals first."""
    drawn = COUNTS[ends] - (np.arange(1, 11) == pair)
    left = shoe - drawn
    worth = left @ np.arange(1, 11) - pair * left[:, pair - 1].clip(max=_MOST_GONE)
    if worth.min() < 17 - table.up:
        raise ShortShoe

    # The further cards may as well be drawn last. Their chance then depends only on how many
    # cards the dealer took, and how many of the pair's value: one pass serves for any number.
    stops = dealer.draws(table.up, table.rules.dealer_hits_soft_17)
    kinds, kind = np.unique(stops.counts[:, [pair - 1, 10]] @ [32, 1], return_inverse=True)
    back, by_kind = paid_back(table.rules)[POINTS[ends]], np.eye(len(kinds))
    sides, returns = dealer.factors(stops, left), np.zeros((len(ends), len(kinds)))
    for ending, paid in enumerate(np.count_nonzero(back, axis=0).tolist()):
        if paid:  # the first so many hands, since the best come first
            used = np.flatnonzero(stops.ending == ending)
            theirs = [np.ascontiguousarray(side[:, :paid]) for side in sides]
            chances = dealer.weighed(stops, theirs, used, by_kind.take(kind[used], 0))
            returns[:paid] += back[:paid, ending, None] * chances

    of_pair = left[:, [pair - 1]].astype(float) - kinds // 32
    of_all = left.sum(axis=1, keepdims=True, dtype=float) - kinds % 32
    sums = [np.einsum("hk->h", returns)]
    for _ in range(_MOST_GONE):
        returns *= of_pair  # as in `falling`, 0 stays 0
        returns /= np.maximum(of_all, 1, out=of_all)
        sums.append(np.einsum("hk->h", returns))
        of_pair -= 1
        of_all -= 1
    result: Floats = np.column_stack(sums) * _chance_in_order(shoe, drawn)[:, None]
    return result


def split_values(table: Against, pair: int, policies: list[Policy]) -> Floats:
    """[policy, most hands]: the value of splitting, in first bets. Columns 0 and 1 are unused."""
    rules, each = table.rules, np.eye(10, dtype=np.intp)
    if pair == ACE:
        policies = [Policy(*np.zeros((2, BUST + 1), dtype=bool))] * len(policies)
    starts, paired = NEXT[row_of([pair])], np.arange(1, 11) == pair
    groups = starts[~paired], starts[paired]
    stakes = np.array([[_stakes_by_ending(p, group) for group in groups] for p in policies])
    ends = np.flatnonzero(stakes.sum(axis=(0, 1)) > 0)
    ends = ends[(COUNTS[ends] + paired <= table.shoe).all(axis=1)]
    ends = ends[np.argsort(-POINTS[ends], kind="stable")]
    shoe = table.shoe - 2 * paired
    singles = stakes.take(ends, -1) @ _returns(table, pair, shoe, ends)

    risked = np.array([(1.0 + p.doubles[starts]) * [~paired, paired] for p in policies])
    shoes = np.maximum(shoe - np.outer(range(_MOST_GONE + 1), paired), 0)  # by further cards gone
    second = shoes / np.maximum(shoes.sum(axis=1, keepdims=True), 1)
    reached = np.cumprod([1, *second[:-1, pair - 1]])
    singles -= reached * (risked @ (second * live(rules, table.up, shoes[:, None] - each)).T)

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
