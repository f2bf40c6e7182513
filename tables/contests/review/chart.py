"""The chart of win chances. It is laid out in percentages, as the other charts are."""

from collections.abc import Collection
from typing import NamedTuple

from .course import Course, Line

MOST_TICKS = 10


class Spot(NamedTuple):
    x: float
    y: float


class Drawn(NamedTuple):
    line: Line
    points: str
    peak: Spot | None  # where its badge goes. None: at the start, where all lines meet
    mine: bool


class ChanceChart(NamedTuple):
    lines: list[Drawn]  # best first
    ticks: list[tuple[float, int]]  # the middle of a round, and its number
    turning_point: float | None  # where that round starts
    round_width: float
    mistakes: list[Spot]  # on the viewer's line

    @property
    def lowest_first(self) -> list[Drawn]:
        """What is drawn last lies on top."""
        return sorted(self.lines, key=lambda drawn: (drawn.mine, -drawn.line.place))


def chance_chart(course: Course, mine: Line | None, mistaken: Collection[int]) -> ChanceChart:
    """`mistaken` are the numbers of rounds."""

    def spot(number: float, chance: float = 0) -> Spot:
        return Spot(round(100 * number / course.rounds, 2), round(100 * (1 - chance), 1))

    def drawn(line: Line) -> Drawn:
        spots = [spot(*point) for point in line.chances.items()]
        peak = min(reversed(spots), key=lambda each: each.y)
        points = " ".join(f"{x},{y}" for x, y in spots)
        return Drawn(line, points, peak if peak.x else None, line is mine)

    step = next(step for step in (1, 2, 5, 10) if course.rounds <= step * MOST_TICKS)
    turn, own = course.turning_point, mine.chances if mine else {}
    return ChanceChart(
        [drawn(line) for line in course.lines],
        [(spot(number - 0.5).x, number) for number in range(step, course.rounds + 1, step)],
        spot(turn.round.number - 1).x if turn else None,
        spot(1).x,
        [spot(number - 0.5, (own[number - 1] + own[number]) / 2) for number in sorted(mistaken)],
    )
