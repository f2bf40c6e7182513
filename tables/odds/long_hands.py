"""The parts of the Spanish chart that are about hands of three cards or more."""

from math import factorial

import numpy as np

from tables.engine.state import Outcome

from .chart import RESCUE_ROWS, UP_CARDS, Chart
from .dealer import chance_in_order
from .hands import BUST, COUNTS, POINTS, SIZE, SOFT, Flags, Floats
from .payouts import returned
from .play import NEVER, Against, doubling

_TOO_MANY = 22  # cards
_LIMITS = range(3, 7)  # from six cards, one more earns the highest bonus
_FACTORIALS = np.array([factorial(n) for n in range(22)], dtype=float)
_ORDERS = _FACTORIALS[SIZE] / _FACTORIALS[COUNTS].prod(axis=1)


def _weights(table: Against) -> Floats:
    """[hand]: how often so many cards are those cards, and the round goes on."""
    weights: Floats = _ORDERS * chance_in_order(table.shoe, COUNTS) * table.live[:BUST]
    return weights * (SIZE > 2) * (POINTS < 21)


def chart_hits(chart: Chart, table: Against, values: Floats) -> None:
    """For each cell, the number of cards from which always hitting gains most, if any does."""
    if not chart.hit_from:
        return
    (stand, hit, double), weights = values[:BUST].T, _weights(table)
    allowed = doubling(table.rules).allowed
    for kind, rows in chart.hit_from.items():
        for points, row in rows.items():
            soft = kind == "soft"
            hands = np.flatnonzero((points == POINTS) & (soft == SOFT) & (weights > 0))
            letters = chart.by_total(points, soft, table.up).upper()
            doubles = "D" in letters and allowed[hands].all()
            charted = double if doubles else hit if letters.endswith("H") else stand
            gain = (weights * (hit - charted))[hands]
            most, limit = max((gain[SIZE[hands] >= n].sum(), n) for n in _LIMITS)
            row[UP_CARDS.index(table.up)] = limit if most > 0 else None


def must_hit(chart: Chart, up: int) -> Flags:
    """[hand]"""
    if not chart.hit_from:
        return NEVER[:BUST]
    limits = np.full((2, 22), _TOO_MANY)
    for kind, rows in chart.hit_from.items():
        for points, row in rows.items():
            limits[int(kind == "soft"), points] = row[UP_CARDS.index(up)] or _TOO_MANY
    reached: Flags = limits[1 * SOFT, POINTS] <= SIZE
    return reached


def chart_rescues(chart: Chart, table: Against, values: Floats) -> None:
    if not chart.rescue:
        return
    gain = _weights(table) * (returned(table.rules, Outcome.RESCUE) - 1 - values[:BUST, 0])
    for points, row in chart.rescue.items():
        pays = gain[np.maximum(POINTS, RESCUE_ROWS[0]) == points].sum() > 0
        row[UP_CARDS.index(table.up)] = "R" if pays else "S"
