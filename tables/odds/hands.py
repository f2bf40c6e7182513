"""Every hand that has not bust, as a multiset of values, listed once. A hand is its row here."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from tables.engine.rules import Rules

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


def _multisets(room: int, value: int = 1) -> Iterator[tuple[int, ...]]:
    if value > 10:
        yield ()
        return
    for count in range(room // value + 1):
        for rest in _multisets(room - count * value, value + 1):
            yield (count, *rest)


_ALL = list(_multisets(21))
_ROW = {counts: row for row, counts in enumerate(_ALL)}

BUST = len(_ALL)  # arrays of values have one more row, for any bust hand
COUNTS: Ints = np.array(_ALL, dtype=np.intp)
SIZE: Ints = COUNTS.sum(axis=1)
HARD: Ints = COUNTS @ np.arange(1, 11)
SOFT = (COUNTS[:, 0] > 0) & (HARD <= 11)
POINTS: Ints = HARD + 10 * SOFT
# NEXT[hand, value - 1] is where a hand goes on drawing that value.
NEXT: Ints = np.array(
    [[_ROW.get((*c[:v], c[v] + 1, *c[v + 1 :]), BUST) for v in range(10)] for c in _ALL]
)


def row_of(cards: Iterable[int]) -> int:
    row = 0
    for card in cards:
        row = BUST if row == BUST else NEXT.item(row, card - 1)
    return row


def holding(cards: Iterable[int]) -> Ints:
    """The hands that can grow out of these cards."""
    return np.flatnonzero((COUNTS[row_of(cards)] <= COUNTS).all(axis=1))


def full_pack(rules: Rules) -> Ints:
    return np.array([4] * 9 + [len(rules.pack) - 36])


def full_shoe(rules: Rules) -> Ints:
    return full_pack(rules) * rules.decks
