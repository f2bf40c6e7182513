"""The chance of each way that the dealer can end, from many shoes at once."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tables.engine.cards import Total
from tables.engine.rules import Rules

from .hands import Floats, Ints

ENDINGS = ("17", "18", "19", "20", "21", "bust", "natural")
NATURAL = ENDINGS.index("natural")
_NEVER = -300.0  # stands for the logarithm of 0, which a matrix product would turn into NaN
_BLOCK = 120_000  # numbers worked on at a time, to stay in the processor's cache


class Draws(NamedTuple):
    """The multisets on which the dealer stops."""

    # Each factor of a draw's chance is one pile of the shoe (a value, or 10 for the whole shoe),
    # less the cards already taken from that pile.
    pile: Ints
    taken: Ints
    powers: Floats  # [factor, multiset]: 1 above the line, -1 below it, 0 if unused
    counts: Ints  # [multiset, pile]
    orders: Floats  # in how many orders each can be drawn
    ending: Ints


@cache
def draws(up: int, hits_soft_17: bool) -> Draws:
    rules = Rules(dealer_hits_soft_17=hits_soft_17)
    goes_on = np.array(
        [[rules.dealer_draws_on(Total(n, soft)) for n in range(27)] for soft in (False, True)]
    )
    cards: Ints = np.zeros((1, 10), dtype=np.intp)
    orders: Any = np.ones(1)
    stopped: list[tuple[Ints, Floats, Ints]] = []
    while len(cards):  # one more card each time round
        grown = (cards[:, None] + np.eye(10, dtype=np.intp)).reshape(-1, 10)
        _, first, same = np.unique(
            grown @ 32 ** np.arange(10), return_index=True, return_inverse=True
        )
        cards, orders = grown[first], np.bincount(same, orders.repeat(10))
        hard = up + cards @ np.arange(1, 11)
        soft = (hard <= 11) & ((up == 1) | (cards[:, 0] > 0))
        points = hard + 10 * soft
        ending = np.where((points == 21) & (not stopped), NATURAL, np.minimum(points, 22) - 17)
        stops = ~goes_on[soft.astype(int), points]
        stopped.append((cards[stops], orders[stops], ending[stops]))
        cards, orders = cards[~stops], orders[~stops]

    cards, orders, ending = map(np.concatenate, zip(*stopped, strict=True))
    counts = np.column_stack([cards, cards.sum(axis=1)])
    pile, taken = np.array([(p, n) for p in range(11) for n in range(counts[:, p].max())]).T
    powers = (counts[:, pile] > taken) * np.where(pile == 10, -1.0, 1.0)
    return Draws(pile, taken, np.ascontiguousarray(powers.T), counts, orders, ending)


def summed(stops: Draws, shoes: Ints, weights: Floats) -> Floats:
    """[shoe, column]: the chance of each multiset from that shoe, times `weights`, added up."""
    left = np.column_stack([shoes, shoes.sum(axis=1)])[:, stops.pile] - stops.taken
    logs = np.log(np.maximum(left, 1))
    logs[(left < 1) & (stops.pile < 10)] = _NEVER
    used = weights.any(axis=1)
    powers, weights = stops.powers[:, used], weights[used] * stops.orders[used, None]
    sums = np.empty((len(shoes), weights.shape[1]))
    step = _BLOCK // len(weights)
    for start in range(0, len(shoes), step):
        block = logs[start : start + step] @ powers
        np.matmul(np.exp(block, out=block), weights, out=sums[start : start + step])
    return sums


def endings(rules: Rules, up: int, shoes: Ints) -> Floats:
    """[shoe, ending]. A row sums to less than 1 if its shoe can run out."""
    stops = draws(up, rules.dealer_hits_soft_17)
    return summed(stops, shoes, np.eye(len(ENDINGS))[stops.ending])
