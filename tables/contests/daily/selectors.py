"""The daily challenge. A private window can scout its cards, so it has no public ranking."""

from datetime import date
from typing import NamedTuple

from django.db.models import BigIntegerField, Count, F, Max, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from tables.coach import grades
from tables.contests.challenges.selectors import entrants
from tables.contests.places import Fate
from tables.engine.money import CHIP, chips
from tables.models import Bankroll, Contest
from tables.odds.solver import Solution

CLEAN, FLAWED = "●", "○"
BARS = 10  # each a fifth of the starting chips wide; the last takes all above it
# Played to the last round or the last chip, even if the time ran out in that round.
FINISHED = Q(~Q(entrant__fate=Fate.FORFEITED), stake=0) & (
    Q(rounds=F("table__contest__length"))
    | Q(balance__lt=Cast("table__min_bet", BigIntegerField()) * CHIP)
)


class Habit(NamedTuple):
    streak: int
    best: int | None
    played_today: bool


class ChipsBar(NamedTuple):
    lowest: int
    players: int
    height: int  # in percent
    mine: bool

    @property
    def top(self) -> int:
        return 99 - self.height


class Spread(NamedTuple):
    bars: list[ChipsBar]
    others: int
    beaten: int


def _entries(player_id: int | None) -> QuerySet[Bankroll]:
    mine = Bankroll.objects.filter(player=player_id or 0, entrant__counted=True)
    return mine.filter(table__contest__day__isnull=False).select_related("table__contest")


def finished_on(day: date, player_id: int | None) -> Bankroll | None:
    return _entries(player_id).filter(FINISHED, table__contest__day=day).first()


def left_over(player_id: int | None, today: date) -> Bankroll | None:
    """An earlier day's entry that can still be finished."""
    earlier = _entries(player_id).filter(table__contest__day__lt=today)
    return earlier.filter(table__closed_at=None, table__ends_at__gt=timezone.now()).first()


def habit_of(player_id: int | None, today: date) -> Habit:
    mine = _entries(player_id)
    finished = list(mine.filter(FINISHED).values_list("table__contest__day", "balance"))
    days = {day for day, _held in finished}
    kept_up = mine.filter(FINISHED | Q(table__closed_at=None)).values("table__contest__day")
    excused = Contest.objects.filter(cut_short=True, day__isnull=False).values("day")
    missed = Contest.objects.filter(day__lt=today).exclude(day__in=kept_up)
    last_missed = missed.exclude(day__in=excused).aggregate(day=Max("day"))["day"] or date.min
    streak = sum(day > last_missed for day in days if day)
    return Habit(streak, max((held for _day, held in finished), default=None), today in days)


def spread_of(challenge: Contest, mine: Bankroll) -> Spread:
    width = max(chips(challenge.terms.starting_chips) * 2 // BARS, 1)
    finished = entrants(challenge).filter(FINISHED)
    groups = finished.values_list(F("balance") / width).annotate(
        all=Count("pk"), below=Count("pk", filter=Q(balance__lt=mine.balance))
    )
    counts, beaten = [0] * BARS, 0
    for bar, count, below in groups.order_by():
        counts[min(bar, BARS - 1)] += count
        beaten += below
    own = min(mine.balance // width, BARS - 1)
    bars = [
        ChipsBar(n * width, c, 100 * c // max(*counts, 1), n == own) for n, c in enumerate(counts)
    ]
    return Spread(bars, max(sum(counts) - 1, 0), beaten)


def marks(challenge: Contest, mine: Bankroll, solved: Solution) -> str:
    """A full one for each round played without a mistake. They say nothing of who won it."""
    plays = mine.plays.select_related("round").prefetch_related("mistake_set").order_by("pk")
    clean = (not grades.mistakes_in(solved, play) for play in plays)
    return "".join(CLEAN if right else FLAWED for right in clean).ljust(challenge.length, FLAWED)
