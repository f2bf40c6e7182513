"""Where a player stands on the practice path, and which mistake is theirs to retry."""

from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tables.coach.cells import Cell, rank
from tables.engine.money import chips
from tables.engine.rules import Rules
from tables.models import Mistake, Player
from tables.words import Words

from . import readiness
from .chart_drills import ChartDrill, HardTotals, Pairs, SoftTotals, Surrender
from .counting import RunningCount, TimedDeck, TrueCount
from .fact_drill import FactDrill
from .index_plays import IndexPlays
from .last_round import LastRound
from .variant_drills import FreeStakes, ManyCards, Rescues

_PATH = (
    *(HardTotals, SoftTotals, Pairs, Surrender, ManyCards, Rescues, FreeStakes, LastRound),
    *(RunningCount, TimedDeck, TrueCount, IndexPlays),
)
DRILLS: dict[str, type[FactDrill[Any]]] = {drill.name: drill for drill in _PATH}
LATELY = 100  # rounds
BET, ROUNDS = 10, 100  # for which errors are priced


class KnownCell(NamedTuple):
    letters: str  # of the chart, once it is known
    missed: bool


class KnownChart(NamedTuple):
    title: Words
    ups: list[str]
    rows: list[tuple[str, list[KnownCell]]]


class Readiness(NamedTuple):
    cost: int
    errors: int
    unasked: int


def last_rules(player: Player | None) -> Rules | None:
    last = player.progress.order_by("practised_at").last() if player else None
    return Rules.from_json(last.stored_rules) if last else None


def steps(player: Player | None, rules: Rules) -> list[FactDrill[Any]]:
    drills = (kind(rules, player) for kind in DRILLS.values() if kind.is_a_step)
    return [drill for drill in drills if drill.applies]


def step_after(drill: FactDrill[Any]) -> FactDrill[Any] | None:
    later = list(DRILLS)[list(DRILLS).index(drill.name) + 1 :]
    return next((step for step in steps(drill.player, drill.rules) if step.name in later), None)


def known_chart(drill: FactDrill[Any]) -> KnownChart | None:
    """The chart, as far as it has been mastered."""
    if not (isinstance(drill, ChartDrill) and drill.ready):
        return None

    def known(cell: Cell) -> KnownCell:
        letters = cell.letters(drill.solved.chart)
        letters = letters.removeprefix("R").capitalize() if drill.without else letters
        return KnownCell(letters if drill.memory.knows(str(cell)) else "", str(cell) in errors)

    errors, by_hand = drill.memory.errors, groupby(drill.cells, lambda cell: cell.label)
    rows = [(label, [known(cell) for cell in cells]) for label, cells in by_hand]
    return KnownChart(drill.title, [rank(cell.up) for cell in drill.cells[: len(rows[0][1])]], rows)


def readiness_of(path: list[FactDrill[Any]]) -> Readiness | None:
    """None until the rules are solved, and something has been asked."""
    drills = [drill for drill in path if isinstance(drill, ChartDrill)]
    if not (all(drill.ready for drill in drills) and any(drill.memory.asked for drill in drills)):
        return None
    errors: dict[bool, dict[str, str]] = {False: {}, True: {}}
    for drill in drills:
        errors[isinstance(drill, Surrender)] |= drill.memory.errors
    bets = readiness.cost(drills[0].solved, errors[False], about_surrender=errors[True])
    return Readiness(
        cost=max(round(bets * chips(BET) * ROUNDS), 1) if bets else 0,  # no error is free
        errors=sum(map(len, errors.values())),
        unasked=sum(len(drill.facts) - drill.memory.asked for drill in drills),
    )


def is_being_graded(player: Player) -> bool:
    """The grader takes the oldest first, so a look at the latest rounds is enough."""
    return player.plays.filter(player_number__gt=player.rounds - LATELY, graded=False).exists()


def by_the_chart(player: Player) -> QuerySet[Mistake]:
    """The mistakes that can be asked again without their match."""
    return player.mistakes.filter(verdict__isnull=True)


def match_mistake_to_retry(player: Player) -> Mistake | None:
    return player.mistakes.filter(learned=False, verdict__isnull=False).order_by("tried_at").first()


def mistake_to_retry(player: Player) -> Mistake | None:
    waiting = by_the_chart(player).filter(learned=False).order_by("tried_at")
    return waiting.select_related("play__round", "play__bankroll__table").first()
