"""The daily challenge. A private window can scout its cards, so it has no public ranking."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, F, Q

from tables.coach import grades
from tables.engine.money import chips
from tables.models import Bankroll, Challenge
from tables.odds.solver import Solution

from .challenges import entrants

CLEAN, FLAWED = "●", "○"
BARS = 10  # each a fifth of the starting chips wide; the last takes all above it


class Habit(NamedTuple):
    streak: int
    best: int | None
    played_today: bool


class Bar(NamedTuple):
    lowest: int
    players: int
    height: int  # in percent
    mine: bool

    @property
    def top(self) -> int:
        return 99 - self.height


class Spread(NamedTuple):
    bars: list[Bar]
    others: int
    beaten: int


def habit_of(player_id: int | None, today: date) -> Habit:
    finished = Bankroll.objects.filter(
        player=player_id or 0,
        table__challenge__day__isnull=False,
        table__counted=True,
        table__played_out=True,
        forfeited=False,
    )
    days = dict(finished.values_list("table__challenge__day", "balance"))
    day, streak = today if today in days else today - timedelta(days=1), 0
    while day in days:
        day, streak = day - timedelta(days=1), streak + 1
    return Habit(streak, max(days.values(), default=None), today in days)


def spread_of(challenge: Challenge, mine: Bankroll) -> Spread:
    width = max(chips(challenge.starting_chips) * 2 // BARS, 1)
    finished = entrants(challenge).filter(table__played_out=True, forfeited=False)
    groups = finished.values_list(F("balance") / width).annotate(
        all=Count("pk"), below=Count("pk", filter=Q(balance__lt=mine.balance))
    )
    counts, beaten = [0] * BARS, 0
    for bar, count, below in groups.order_by():
        counts[min(bar, BARS - 1)] += count
        beaten += below
    own = min(mine.balance // width, BARS - 1)
    bars = [Bar(n * width, c, 100 * c // max(*counts, 1), n == own) for n, c in enumerate(counts)]
    return Spread(bars, max(sum(counts) - 1, 0), beaten)


def marks(challenge: Challenge, mine: Bankroll, solved: Solution) -> str:
    """A full one for each round played without a mistake. They say nothing of who won it."""
    plays = mine.plays.select_related("round").prefetch_related("mistake_set").order_by("pk")
    clean = (not grades.mistakes_in(solved, play) for play in plays)
    return "".join(CLEAN if right else FLAWED for right in clean).ljust(challenge.length, FLAWED)
