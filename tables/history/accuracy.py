"""Accuracy, session by session. It is laid out in percentages, as the other charts are."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from tables.models import Report


class Dot(NamedTuple):
    x: float
    y: float
    when: datetime
    right: int
    decisions: int
    percent: int


class AccuracyChart(NamedTuple):
    dots: list[Dot]
    grid: list[tuple[float, int]]  # from the top, and the percentage there


def percent_right(report: Report) -> int:
    return round(100 * (report.decisions - report.mistakes) / report.decisions)


def accuracy_chart(reports: Sequence[Report]) -> AccuracyChart | None:
    """Oldest first. Each has at least one decision."""
    if not reports:
        return None
    shortfall = 100 - min(map(percent_right, reports))
    step = next(step for step in (5, 10, 25) if 4 * step >= shortfall)

    def y(percent: int) -> float:
        return round(100 * (100 - percent) / (4 * step), 1)

    def dot(number: int, report: Report) -> Dot:
        # The left edge is for the grid's labels.
        x = 14 + 86 * number / (len(reports) - 1) if len(reports) > 1 else 50
        percent, right = percent_right(report), report.decisions - report.mistakes
        when = report.sitting.started_at
        return Dot(round(x, 1), y(percent), when, right, report.decisions, percent)

    dots = [dot(number, report) for number, report in enumerate(reports)]
    return AccuracyChart(dots, [(y(n), n) for n in range(100 - 4 * step, 101, step)])
