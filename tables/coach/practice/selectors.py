"""Where a player stands on the practice path."""

from itertools import groupby
from typing import Any, NamedTuple

from tables.engine.money import chips
from tables.engine.rules import Rules
from tables.models import Player, Progress

from . import readiness
from .cells import Cell, rank
from .counting import Deck, RunningCount, TrueCount
from .drill import Drill
from .memory import Memory
from .plays import Plays
from .strategy import ChartDrill, HardTotals, Pairs, SoftTotals, Surrender

_PATH = (HardTotals, SoftTotals, Pairs, Surrender, RunningCount, Deck, TrueCount, Plays)
DRILLS: dict[str, type[Drill[Any]]] = {drill.name: drill for drill in _PATH}
BET, ROUNDS = 10, 100  # for which errors are priced


class Step(NamedTuple):
    drill: Drill[Any]
    memory: Memory | None  # none until the drill is ready


class Square(NamedTuple):
    letters: str  # of the chart, once it is known
    missed: bool


class Map(NamedTuple):
    title: str
    ups: list[str]
    rows: list[tuple[str, list[Square]]]


class Readiness(NamedTuple):
    cost: int
    errors: int
    unasked: int


def last_rules(player: Player | None) -> Rules | None:
    last = player.progress.order_by("practised_at").last() if player else None
    return Rules.from_json(last.stored_rules) if last else None


def steps(player: Player | None, rules: Rules) -> dict[str, Step]:
    drills = [drill for kind in DRILLS.values() if (drill := kind(rules)).applies]
    rows = player.progress.filter(game__in={drill.game for drill in drills}) if player else []
    stored = {row.drill: row for row in rows}
    return {
        drill.name: Step(drill, memory_of(drill, stored.get(drill.name)) if drill.ready else None)
        for drill in drills
    }


def memory_of(drill: Drill[Any], progress: Progress | None) -> Memory:
    return Memory(progress or Progress(), drill.facts, drill.run_needed)


def map_of(step: Step) -> Map | None:
    """The chart, as far as it has been mastered."""
    drill, memory = step
    if not (isinstance(drill, ChartDrill) and memory):
        return None

    def square(cell: Cell) -> Square:
        letters = cell.letters(drill.solved.chart)
        letters = letters.removeprefix("R").capitalize() if drill.without else letters
        return Square(letters if memory.knows(str(cell)) else "", str(cell) in errors)

    errors, by_hand = memory.errors, groupby(drill.cells, lambda cell: cell.label)
    rows = [(label, [square(cell) for cell in cells]) for label, cells in by_hand]
    return Map(drill.title, [rank(cell.up) for cell in drill.cells[: len(rows[0][1])]], rows)


def readiness_of(path: dict[str, Step]) -> Readiness | None:
    """None until the rules are solved, and something has been asked."""
    wanted = [(d, m) for d, m in path.values() if isinstance(d, ChartDrill)]
    charted = [(d, m) for d, m in wanted if m]
    if len(charted) < len(wanted) or not any(memory.asked for drill, memory in charted):
        return None
    errors: dict[bool, dict[str, str]] = {False: {}, True: {}}
    for drill, memory in charted:
        errors[isinstance(drill, Surrender)] |= memory.errors
    bets = readiness.cost(charted[0][0].solved, errors[False], about_surrender=errors[True])
    return Readiness(
        cost=max(round(bets * chips(BET) * ROUNDS), 1) if bets else 0,  # no error is free
        errors=sum(map(len, errors.values())),
        unasked=sum(len(memory.facts) - memory.asked for drill, memory in charted),
    )
