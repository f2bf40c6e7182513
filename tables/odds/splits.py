"""The exact value of a split, resplits included.

Every hand is played by one fixed policy, so the cards that the other hands hit do not change its
expectation. Only their second cards matter, since those decide how many hands there are. Writing
"not of the pair's value" as 1 minus "of the pair's value" turns the total into a weighted sum of
single hands, each from a shoe that lacks 0 to 4 further cards of that value.
"""

from collections.abc import Iterator
from functools import cache
from math import comb

import numpy as np

from tables.engine.cards import ACE
from tables.engine.rules import Rules
from tables.engine.state import Outcome

from . import dealer
from .hands import BUST, COUNTS, NEXT, POINTS, Flags, Floats, Ints, row_of
from .payouts import bonus_factors, paid_back, returned
from .play import NEVER, Against, Plays, Policy, ShortShoe, doubling, live

_MOST_GONE = 4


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


def _first_hands_weights(most: int) -> Floats:
    """The part of `_weights` that is the first hand's. It stays first through every resplit."""
    weights = np.zeros((_MOST_GONE + 1, 2))
    weights[: most - 1, 0] = weights[most - 2, 1] = 1
    return weights


@cache
def _next_in_each(runs: int) -> Ints:
    """NEXT, for so many copies of the hands, end to end."""
    one = np.vstack([NEXT, np.full(10, BUST)])
    return np.vstack([one + run * (BUST + 1) for run in range(runs)])


def _ways_to_end(rules: Rules, policies: list[Policy], pair: int) -> Floats:
    """[way, policy, second card is another value or the pair's own, hand]: the orders in which
    play starts on each hand, stands on it, pays to double it, and ends on it after a double that
    was paid for or free. All the policies are followed at once, in one long array."""
    width, runs = BUST + 1, 2 * len(policies)
    hits, doubles = (np.concatenate([p[n] for p in policies for _ in range(2)]) for n in (0, 1))
    starts = NEXT[row_of([pair])] + width * (np.arange(1, 11) == pair)
    at = (starts + 2 * width * np.arange(len(policies))[:, None]).ravel()
    orders, ways = np.ones(len(at)), np.zeros((5, runs * width))
    started, stood, paid, doubled, freely = ways
    started[at] = 1

    is_free, onward = doubling(rules).free, _next_in_each(runs)

    def grown(draws: Flags) -> Floats:
        ends = onward.take(at[draws], 0).ravel()
        return np.bincount(ends, orders[draws].repeat(10), runs * width).astype(float, copy=False)

    while len(at):
        hitting, raising = hits[at], doubles[at]
        stood[at] += orders * ~(hitting | raising)
        if raising.any():
            paying = raising & ~is_free[at % width]
            paid[at] += orders * paying
            doubled += grown(paying)
            if rules.hooks.has_free_stakes:
                freely += grown(raising & ~paying)
        reached = grown(hitting)
        reached[BUST::width] = 0
        (at,) = (reached > 0).nonzero()
        orders = reached[at]
    return ways.reshape(5, len(policies), 2, width)


def _stakes(rules: Rules, policies: list[Policy], pair: int) -> tuple[Ints, Floats]:
    """The hands that play can reach, and [own or free or sure, policy, second card, such a hand]:
    the stakes that end on each. What is *sure* does not depend on the dealer: chips put up, a
    rescue, and a 21 paid at once."""
    ways = _ways_to_end(rules, policies, pair)
    rows = np.flatnonzero((ways > 0).reshape(-1, BUST + 1)[:, :BUST].any(axis=0))
    started, stood, paid, doubled, freely = ways.take(rows, -1)
    on_free = np.array([policy.free for policy in policies])[:, None, None]
    rescued = doubled * np.array([policy.rescues[rows] for policy in policies])[:, None]
    doubled -= rescued
    first = stood * bonus_factors(rules)[rows] + doubled + freely
    own, free = first * ~on_free + doubled, first * on_free + freely
    sure = -(paid + started * ~on_free)
    if rules.hooks.rescues:
        sure += 2 * returned(rules, Outcome.RESCUE) * rescued
    if rules.hooks.pays_21_at_once:
        sure += paid_back(rules)[21, 0] * own * (POINTS[rows] == 21)
        own *= POINTS[rows] != 21
    return rows, np.array([own, free, sure])


def _returns(table: Against, pair: int, left: Ints, ends: Ints) -> Floats:
    """[own or free stake, hand, further cards gone]: the chance of those cards, times the return.
    `left` is the shoe behind each of `ends`, which has the highest totals first."""
    worth = left @ np.arange(1, 11) - pair * left[:, pair - 1].clip(max=_MOST_GONE)
    if worth.min() < 17 - table.up:
        raise ShortShoe

    # The further cards may as well be drawn last. Their chance then depends only on how many
    # cards the dealer took, and how many of the pair's value: one pass serves for any number.
    stops = dealer.draws_under(table.rules, table.up)
    kinds, kind = np.unique(stops.counts[:, [pair - 1, 10]] @ [32, 1], return_inverse=True)
    stakes = (False, True) if table.rules.hooks.has_free_stakes else (False,)
    back = np.array([paid_back(table.rules, free=free)[POINTS[ends]] for free in stakes])
    sides, by_kind = dealer.factors(stops, left), np.eye(len(kinds))
    returns = np.zeros((len(stakes), len(ends), len(kinds)))
    for ending, paid in enumerate(np.count_nonzero(back[0], axis=0).tolist()):
        if paid:  # the first so many hands, since the best come first
            used = np.flatnonzero(stops.ending == ending)
            theirs = [np.ascontiguousarray(side[:, :paid]) for side in sides]
            chances = dealer.weighed(stops, theirs, used, by_kind.take(kind[used], 0))
            returns[:, :paid] += back[:, :paid, ending, None] * chances

    of_pair = left[:, [pair - 1]].astype(float) - kinds // 32
    of_all = left.sum(axis=1, keepdims=True, dtype=float) - kinds % 32
    sums = [np.einsum("shk->sh", returns)]
    for _ in range(_MOST_GONE):
        returns *= of_pair  # as in `falling`, 0 stays 0
        returns /= np.maximum(of_all, 1, out=of_all)
        sums.append(np.einsum("shk->sh", returns))
        of_pair -= 1
        of_all -= 1
    return np.stack(sums, axis=-1)


def _certainties(table: Against, pair: int, left: Ints) -> Floats:
    """As `_returns`, for a return of 1 whatever the dealer draws to."""
    paired = np.arange(1, 11) == pair
    shoes = np.maximum(left[:, None] - np.outer(range(_MOST_GONE + 1), paired), 0)
    next_too = shoes[:, :-1, pair - 1] / np.maximum(shoes[:, :-1].sum(axis=2), 1)
    chances = np.ones(shoes.shape[:2]) * live(table.rules, table.up, shoes)
    chances[:, 1:] *= next_too.cumprod(axis=1)
    return chances


def _single_hands(table: Against, pair: int, policies: list[Policy]) -> Floats:
    """[policy, further cards gone, second card is another value or the pair's own]"""
    rules, paired = table.rules, np.arange(1, 11) == pair
    if pair == ACE and not rules.hooks.plays_split_aces:
        policies = [Policy(NEVER, NEVER, free=policy.free) for policy in policies]
    (rows, stakes), shoe = _stakes(rules, policies, pair), table.shoe - 2 * paired
    drawn = COUNTS[rows] - paired
    stakes *= dealer.chance_in_order(shoe, drawn)  # which is 0 for a hand that the shoe lacks
    sure, ends = (np.flatnonzero(part.any(axis=(0, 1, 2))) for part in (stakes[2:], stakes[:2]))
    singles = np.zeros((len(policies), 2, _MOST_GONE + 1))
    if len(sure):
        singles += stakes[2].take(sure, -1) @ _certainties(table, pair, shoe - drawn[sure])
    if len(ends):
        ends = ends[np.argsort(-POINTS[rows[ends]], kind="stable")]
        for kind, returns in enumerate(_returns(table, pair, shoe - drawn[ends], rows[ends])):
            singles += stakes[kind].take(ends, -1) @ returns
    return singles.swapaxes(1, 2)


def split_values(table: Against, pair: int, ways: list[list[Policy]]) -> Floats:
    """[way, own or free stake on the pair, most hands]: the value of splitting, in first bets.

    A way to play has a policy for an own stake, and then one for a free stake if there are any.
    """
    rules = table.rules
    stakes = 2 if rules.hooks.splits_free(pair) else 1
    singles = _single_hands(table, pair, [policy for way in ways for policy in way[:stakes]])
    singles = singles.reshape(len(ways), stakes, *singles.shape[1:])
    first, others = singles[:, 0], singles[:, -1]
    values = np.zeros((len(ways), 2, 5))  # 0 and 1 hands are unused
    for most in range(2, rules.max_hands + 1):
        limit = 2 if pair == ACE and not rules.resplit_aces else most
        values[:, :, most] = (others * _weights(limit)).sum(axis=(1, 2))[:, None]
        if stakes > 1:
            values[:, 0, most] += ((first - others) * _first_hands_weights(limit)).sum(axis=(1, 2))
    return values / (table.live[row_of([pair, pair])] or 1)


def best_policies(plays: Plays) -> list[Policy]:
    """After a split, each hand plays as the same cards would best be played unsplit."""
    rules = plays.usual.table.rules
    if rules.hooks.has_free_stakes:
        chosen = [plays.usual, plays.other]
    else:
        chosen = [plays.usual if rules.double_after_split else plays.other]
    return [play.best_policy(may_double=rules.double_after_split) for play in chosen]
