"""Settled rounds only. No read here grows with the number of rounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.coach.grades import ChanceGrade, Grade, mistakes_in
from tables.common.charts import Chart, Series, chart, samples
from tables.engine import state
from tables.models import Bankroll, Entrant, Mover, Play, Player, Round, Sitting, Table
from tables.odds.solver import Solution
from tables.words import Words
from tables.words.hands import MOVE_NAMES
from tables.words.results import results

from .accuracy import AccuracyChart, accuracy_chart
from .people import History

PAGE = 20
MOST_LINES = 8
SESSIONS_CHARTED = 50
T = TypeVar("T")


@dataclass
class Page(Generic[T]):
    rows: Sequence[T]
    number: int
    more: bool


class SeatRow(NamedTuple):
    play: Play
    seat: state.Seat
    moves: list[str]
    results: list[str]
    mistakes: list[Grade | ChanceGrade]


class RoundRow(NamedTuple):
    round: Round
    dealer: state.Hand
    seats: list[SeatRow]


def sessions(
    history: History, *, page: int, table: str = "", since: date | None, until: date | None
) -> Page[Sitting]:
    player, found = history.player, history.sittings.order_by("-pk")
    zone = timezone.get_current_timezone()
    if table:
        found = found.filter(bankroll__table__public_id=table)
    else:  # a tournament is one game, so a finalist's heat is listed under their final
        heats = Entrant.objects.filter(bankroll__player=player).exclude(came_from=None)
        found = found.exclude(
            bankroll__in=list(heats.values_list("came_from__bankroll", flat=True))
        )
    if since:
        began = datetime.combine(since, time.min, zone)
        found = found.filter(Q(ended_at__gte=began) | Q(ended_at=None))
    if until:
        found = found.filter(started_at__lte=datetime.combine(until, time.max, zone))
    # Skipping is done on the index alone; the joins come after.
    ids = list(found.values_list("pk", flat=True)[(page - 1) * PAGE : page * PAGE + 1])
    rows = Sitting.objects.filter(pk__in=ids[:PAGE]).select_related(
        "bankroll__table__club", "bankroll__table__contest__club", "bankroll__entrant", "report"
    )
    return Page(list(rows.order_by("-pk")), page, len(ids) > PAGE)


def tables_played(history: History) -> list[tuple[str, str]]:
    """The latest hundred, as choices."""
    bankrolls = history.player.bankrolls.order_by("-pk")
    if history.person:
        bankrolls = bankrolls.filter(name__in=history.person.labels)
    ids = list(bankrolls.values_list("table", flat=True)[:100])
    tables = Table.objects.filter(pk__in=ids).select_related("club", "contest__club")
    return [(table.public_id, table.title) for table in tables.order_by("-pk")]


def last_sittings(player: Player, token: str) -> list[Sitting]:
    """The latest session of each of the player's seats at a table."""
    bankrolls = player.bankrolls.filter(table__token=token)
    latest = (player.sittings.filter(bankroll=one).order_by("pk").last() for one in bankrolls)
    return [sitting for sitting in latest if sitting]


def accuracy_over_time(history: History) -> AccuracyChart | None:
    latest = history.sittings.select_related("report").order_by("-pk")[:SESSIONS_CHARTED]
    reports = [sitting.report for sitting in latest if hasattr(sitting, "report")]
    return accuracy_chart([report for report in reversed(reports) if report.decisions])


def session_chart(sitting: Sitting) -> Chart | None:
    plays = sitting.plays.filter(sitting_number__in=samples(sitting.rounds))
    points = [(0, sitting.starting_chips), *sorted(plays.values_list("sitting_number", "balance"))]
    return chart([Series(_("Chips"), points)], rounds=sitting.rounds)


def companions(sitting: Sitting) -> list[Words]:
    together = Sitting.objects.filter(
        Q(ended_at=None) | Q(ended_at__gte=sitting.started_at),
        bankroll=OuterRef("pk"),
        started_at__lte=sitting.ended_at or timezone.now(),
        rounds__gt=0,
    )
    others = Bankroll.objects.filter(table=sitting.bankroll.table_id).exclude(
        pk=sitting.bankroll_id
    )
    return [bankroll.shown_name for bankroll in others.filter(Exists(together)).order_by("pk")]


def newest_first(count: int, page: int) -> tuple[int, int]:
    last = count - (page - 1) * PAGE
    return max(last - PAGE + 1, 1), max(last, 0)


def session_rounds(sitting: Sitting, page: int, coach: Solution | None) -> Page[RoundRow]:
    span = newest_first(sitting.rounds, page)
    plays = sitting.plays.filter(sitting_number__range=span).select_related("round")
    rows = [
        round_row(play.round, [play], named=False, coach=coach)
        for play in plays.prefetch_related("mistake_set").order_by("-sitting_number")
    ]
    return Page(rows, page, span[0] > 1)


def settled_count(table: Table) -> int:
    return table.round.number - (not table.round.settled_at) if table.round else 0


def table_rounds(table: Table, page: int) -> Page[RoundRow]:
    span = newest_first(settled_count(table), page)
    plays = Prefetch("plays", Play.objects.select_related("bankroll").order_by("place"))
    rounds = table.rounds.filter(number__range=span).prefetch_related(plays).order_by("-number")
    return Page([round_row(r, list(r.plays.all()), named=True) for r in rounds], page, span[0] > 1)


def table_standings(table: Table) -> tuple[list[Bankroll], Chart | None]:
    standings = list(table.bankrolls.filter(rounds__gt=0).order_by("-net", "pk"))
    regulars = sorted(standings, key=lambda bankroll: -bankroll.rounds)[:MOST_LINES]
    if not regulars:
        return [], None
    wanted = Q()
    for bankroll in regulars:
        wanted |= Q(bankroll=bankroll, bankroll_number__in=[1, *samples(bankroll.rounds)])
    points: dict[int, list[tuple[int, int]]] = {}
    rows = Play.objects.filter(wanted).values_list("bankroll", "round__number", "bankroll_net")
    for bankroll_id, number, net in sorted(rows):
        points.setdefault(bankroll_id, [(number - 1, 0)]).append((number, net))
    series = [Series(b.shown_name, points[b.pk], b.colour) for b in standings if b.pk in points]
    rounds = max((line.points[-1][0] for line in series), default=0)
    return standings, chart(series, rounds=rounds)


def moves_of(row: Round, played: state.Round, place: int) -> list[tuple[int, str]]:
    """A seat's moves in words, each with the number of its hand."""
    events = (event for event in played.events if event.move)
    return [
        (event.hand, _made(str(MOVE_NAMES[event.move]), by))
        for event, by in zip(events, row.movers, strict=True)
        if event.seat == place and event.move
    ]


def _made(move: str, by: str) -> str:
    match by:
        case Mover.CLOCK:
            return _("%(move)s (by the clock)") % {"move": move}
        case Mover.LEAVING:
            return _("%(move)s (on leaving)") % {"move": move}
        case Mover.HOST:
            return _("%(move)s (by the host)") % {"move": move}
        case Mover.OTHER:
            return _("%(move)s (by another player)") % {"move": move}
    return move


def round_row(
    row: Round, plays: list[Play], *, named: bool, coach: Solution | None = None
) -> RoundRow:
    played = row.replayed()
    seats = [
        SeatRow(
            play,
            played.seats[play.place],
            [words for hand, words in moves_of(row, played, play.place)],
            [] if named else results(played.seats[play.place], played.dealer),
            mistakes_in(coach, play) if coach else [],
        )
        for play in plays
    ]
    return RoundRow(row, played.dealer, seats)
