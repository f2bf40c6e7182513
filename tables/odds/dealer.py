"""The chance of each way that the dealer can end, from many shoes at once."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tables.engine.cards import Total
from tables.engine.rules import Rules

from .hands import Floats, Ints

ENDINGS = ("17", "18", "19", "20", "21", "bust", "natural")
PUSH = len(ENDINGS)  # one more ending, where a total over 21 pushes
_BUST, NATURAL = ENDINGS.index("bust"), ENDINGS.index("natural")
_BLOCK = 24_000  # numbers worked on at a time, to stay in the processor's cache
_MOST_SHOES, _FEWEST_MULTISETS = 256, 64  # in such a block
# A pile is the cards of one value, or (10) the whole shoe. This cut gives the fewest halves.
_CUT = [0, 1, 2, 10], [3, 4, 5, 6, 7, 8, 9]


class Halves(NamedTuple):
    """Multisets seen through some of the piles. Many then look alike, and are worked out once."""

    taken: Ints  # [pile, half]: 11 times the cards taken from that pile, plus its number
    of: Ints  # for each multiset, its half


class Draws(NamedTuple):
    """The multisets on which the dealer stops."""

    halves: list[Halves]
    counts: Ints  # [multiset, pile]
    orders: Floats  # in how many orders each can be drawn
    ending: Ints


def endings_of(rules: Rules) -> tuple[str, ...]:
    pushes_on = rules.hooks.dealer_pushes_on
    return (*ENDINGS, str(pushes_on)) if pushes_on else ENDINGS


def draws_under(rules: Rules, up: int) -> Draws:
    return draws(up, rules.dealer_hits_soft_17, rules.hooks.dealer_pushes_on)


@cache
def draws(up: int, hits_soft_17: bool, pushes_on: int | None = None) -> Draws:
    rules = Rules(dealer_hits_soft_17=hits_soft_17)
    goes_on = np.array(
        [[rules.dealer_draws_on(Total(n, soft)) for n in range(27)] for soft in (False, True)]
    )
    cards: Ints = np.zeros((1, 10), dtype=np.intp)
    orders: Any = np.ones(1)
    stopped: list[tuple[Ints, Floats, Ints]] = []
    while len(cards):  # one more card each time round
        grown = (cards[:, None] + np.eye(10, dtype=np.intp)).reshape(-1, 10)
        first, same = _distinct(grown)
        cards, orders = grown[first], np.bincount(same, orders.repeat(10))
        hard = up + cards @ np.arange(1, 11)
        soft = (hard <= 11) & ((up == 1) | (cards[:, 0] > 0))
        points = hard + 10 * soft
        ending = np.where((points == 21) & (not stopped), NATURAL, np.minimum(points, 22) - 17)
        if pushes_on:
            ending[points == pushes_on] = PUSH
        stops = ~goes_on[soft.astype(int), points]
        stopped.append((cards[stops], orders[stops], ending[stops]))
        cards, orders = cards[~stops], orders[~stops]

    cards, orders, ending = map(np.concatenate, zip(*stopped, strict=True))
    counts = np.column_stack([cards, cards.sum(axis=1)])
    halves = []
    for piles in _CUT:
        first, same = _distinct(counts[:, piles])
        halves.append(Halves((counts[first][:, piles] * 11 + piles).T, same))
    return Draws(halves, counts, orders, ending)


def _distinct(counts: Ints) -> tuple[Ints, Ints]:
    """Where each distinct row first comes, and which of those each row is."""
    keys = counts @ 32 ** np.arange(counts.shape[1])
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def falling(counts: Ints, most: int) -> Floats:
    """[n, ...]: the ways to take n cards in order from each count."""
    ways = np.empty((most + 1, *counts.shape))
    ways[0], left = 1, np.maximum(counts, 0.0)
    for n in range(most):  # a count that runs out gives a factor of 0, and stays at 0
        np.multiply(ways[n], left, out=ways[n + 1])
        left -= 1
    return ways


def chance_in_order(shoe: Ints, cards: Ints) -> Floats:
    sizes = cards.sum(axis=1)
    ways = falling(np.append(shoe, shoe.sum()), sizes.max())
    above, below = ways[cards, np.arange(10)].prod(axis=1), ways[sizes, 10]
    chance: Floats = above / np.maximum(below, 1)
    return chance


def factors(stops: Draws, shoes: Ints) -> list[Floats]:
    """[half, shoe], for each side of the cut. A multiset's chance in one order is their product."""
    ways = falling(np.vstack([shoes.T, shoes.sum(axis=1)]), stops.counts[:, 10].max())
    ways[:, 10] = 1 / np.maximum(ways[:, 10], 1)
    ways = ways.reshape(-1, len(shoes))
    sides = []
    for half in stops.halves:
        product = ways.take(half.taken[0], 0)
        scratch = np.empty_like(product)
        for taken in half.taken[1:]:
            product *= ways.take(taken, 0, scratch, "clip")  # the default mode would copy
        sides.append(product)
    return sides


def weighed(stops: Draws, sides: list[Floats], used: Ints, weights: Floats) -> Floats:
    """[shoe, column]: the chance of each multiset in `used`, times its `weights`, added up."""
    low, high = (half.of[used] for half in stops.halves)
    weights = weights * stops.orders[used, None]
    shoes = sides[0].shape[1]
    sums, step = np.zeros((shoes, weights.shape[1])), max(_BLOCK // shoes, _FEWEST_MULTISETS)
    for start in range(0, len(used), step):
        block = slice(start, start + step)
        chances = sides[0].take(low[block], 0)
        chances *= sides[1].take(high[block], 0)
        sums += chances.T @ weights[block]
    return sums


def summed(stops: Draws, shoes: Ints, weights: Floats) -> Floats:
    """[shoe, column]: the chance of each multiset from that shoe, times `weights`, added up."""
    used = np.flatnonzero(weights.any(axis=1))
    weights, sums = weights[used], np.empty((len(shoes), weights.shape[1]))
    for start in range(0, len(shoes), _MOST_SHOES):
        block = slice(start, start + _MOST_SHOES)
        sums[block] = weighed(stops, factors(stops, shoes[block]), used, weights)
    return sums


def endings(rules: Rules, up: int, shoes: Ints) -> Floats:
    """[shoe, ending]. A row sums to less than 1 if its shoe can run out."""
    stops = draws_under(rules, up)
    weights = np.eye(len(endings_of(rules)))[stops.ending]
    if (shoes @ np.arange(1, 11) < 17).any():
        return summed(stops, shoes, weights)
    weights[:, _BUST] = 0  # half of the multisets, and whatever chance the others leave
    chances = summed(stops, shoes, weights)
    chances[:, _BUST] = np.maximum(1 - chances.sum(axis=1), 0)
    return chances
