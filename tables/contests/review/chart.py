"""The chart of win chances. It is laid out in percentages, as the other charts are."""

from collections.abc import Collection
from typing import NamedTuple

from .course import ChanceLine, Course

MOST_TICKS = 10


class Point(NamedTuple):
    x: float
    y: float


class Drawn(NamedTuple):
    line: ChanceLine
    points: str
    peak: Point | None  # where its badge goes. None: at the start, where all lines meet
    mine: bool


class ChanceChart(NamedTuple):
    lines: list[Drawn]  # best first
    ticks: list[tuple[float, int]]  # the middle of a round, and its number
    turning_point: float | None  # where that round starts
    round_width: float
    mistakes: list[Point]  # on the viewer's line

    @property
    def lowest_first(self) -> list[Drawn]:
        """What is drawn last lies on top."""
        return sorted(self.lines, key=lambda drawn: (drawn.mine, -drawn.line.place))


def chance_chart(course: Course, mine: ChanceLine | None, mistaken: Collection[int]) -> ChanceChart:
    """`mistaken` are the numbers of rounds."""

    def point(number: float, chance: float = 0) -> Point:
        return Point(round(100 * number / course.rounds, 2), round(100 * (1 - chance), 1))

    def drawn(line: ChanceLine) -> Drawn:
        along = [point(*each) for each in line.chances.items()]
        peak = min(reversed(along), key=lambda each: each.y)
        points = " ".join(f"{x},{y}" for x, y in along)
        return Drawn(line, points, peak if peak.x else None, line is mine)

    step = next(step for step in (1, 2, 5, 10) if course.rounds <= step * MOST_TICKS)
    turn, own = course.turning_point, mine.chances if mine else {}
    return ChanceChart(
        [drawn(line) for line in course.lines],
        [(point(number - 0.5).x, number) for number in range(step, course.rounds + 1, step)],
        point(turn.round.number - 1).x if turn else None,
        point(1).x,
        [point(number - 0.5, (own[number - 1] + own[number]) / 2) for number in sorted(mistaken)],
    )
