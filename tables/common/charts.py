"""Line charts, laid out in percentages so that their text keeps its size on a phone."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine.money import CHIP
from tables.words import Words
from tables.words.numbers import figure

MOST_POINTS = 100


class Series(NamedTuple):
    name: Words
    points: Sequence[tuple[int, int]]  # round, and hundredths of a chip
    colour: int = 0

    @property
    def low(self) -> int:
        return min(amount for _round, amount in self.points)

    @property
    def high(self) -> int:
        return max(amount for _round, amount in self.points)

    @property
    def last(self) -> int:
        return self.points[-1][1]


class Chart(NamedTuple):
    lines: list[tuple[Series, str]]  # each with its SVG points
    grid: list[tuple[float, int]]  # from the top, and the amount there
    baseline: float
    start: str
    end: str
    sampled: bool


def samples(count: int) -> list[int]:
    """Numbers spread evenly from 1 to `count`, which is among them."""
    return sorted({math.ceil(count * n / MOST_POINTS) for n in range(1, MOST_POINTS + 1)} - {0})


def chart(series: Sequence[Series], *, rounds: int, start: str = "", end: str = "") -> Chart | None:
    """`start` and `end` label the two ends. Without them, the chart goes by rounds."""
    if not rounds or not series:
        return None
    low, high = min(s.low for s in series), max(s.high for s in series)
    rough = max((high - low) / 4, CHIP)
    power = 10 ** math.floor(math.log10(rough))
    step: int = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    bottom = low // step * step
    top = max(-(-high // step) * step, bottom + step)

    def y(amount: int) -> float:
        return round(100 * (top - amount) / (top - bottom), 1)

    lines = [(s, " ".join(f"{100 * n / rounds:.1f},{y(v)}" for n, v in s.points)) for s in series]
    grid = [(y(amount), amount) for amount in range(bottom, top + 1, step)]
    start, end = start or _("Start"), end or _("Round %(number)s") % {"number": figure(rounds)}
    return Chart(lines, grid, y(series[0].points[0][1]), start, end, rounds > MOST_POINTS)
