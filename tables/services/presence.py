"""Who is here. Presence is a last-seen time with a minute's grace, since a host who is pasting
the link into a chat app has not left."""

from datetime import timedelta
from functools import lru_cache

from django.db.models import Q
from django.utils import timezone

from tables.game.snapshot import Snapshot
from tables.game.state import Game
from tables.models import Seat, Sitting, Usage

from .changes import table_service
from .steps import flow, seats
from .transactions import writing

REFRESH = timedelta(seconds=15)
AWAY = timedelta(minutes=1)
IDLE = timedelta(minutes=30)
# They were unseated at once, unless the site stopped half way.
_BARRED = Q(bankroll__player__banned=True) | Q(bankroll__player__deleted=True)


def note_visit(table: Snapshot, player_id: int | None) -> Snapshot:
    mine = table.seats_of(player_id)
    if any(seat.view.away for seat in mine):
        return _come_back(table.token, player_id=mine[0].player_id)
    if mine:
        period = int(timezone.now().timestamp()) // REFRESH.seconds
        _mark_once(table.token, tuple(seat.id for seat in mine), period)
    return table


@lru_cache(maxsize=4096)
def _mark_once(token: str, seat_ids: tuple[int, ...], period: int) -> None:
    """A page that polls need not write each time."""
    mark_seen(seat_ids=list(seat_ids))


def probe() -> None:
    """Raise DatabaseError unless the database takes a write."""
    with writing():
        Usage.objects.update_or_create(
            key="probe", defaults={"ends": int(timezone.now().timestamp()), "used": 0}
        )


def tables_with_absentees() -> list[str]:
    now = timezone.now()
    people = Seat.objects.filter(leaving="", bankroll__player__bot=False)
    absent = people.filter(Q(away=False, seen_at__lte=now - AWAY) | Q(acted_at__lte=now - IDLE))
    barred = people.filter(_BARRED)
    tokens = set((absent | barred).values_list("table__token", flat=True))
    lost_hosts = people.filter(away=True, seen_at__lte=now - flow.HOST_AWAY)
    with_an_heir = people.filter(away=False).values("table")
    for token, player, host in lost_hosts.filter(table__in=with_an_heir).values_list(
        "table__token", "bankroll__player", "table__host"
    ):
        if player == host:
            tokens.add(token)
    return sorted(tokens)


@table_service
def note_absences(game: Game) -> None:
    seen = dict(game.table.seats.values_list("pk", "seen_at"))  # see `mark_seen`
    barred = set(game.table.seats.filter(_BARRED).values_list("pk", flat=True))
    for seat in game.people:
        seat.seen_at = seen[seat.pk]
        seat.away = game.now - seat.seen_at >= AWAY
        if seat.pk in barred:
            seats.release(game, seat, Sitting.Ending.REMOVED)
        elif game.now - seat.acted_at >= IDLE:
            seats.release(game, seat, Sitting.Ending.IDLE)


def mark_seen(*, seat_ids: list[int]) -> None:
    """The one write that changes no table's version: no one sees the time itself."""
    with writing():
        # A locked seat is being written by its table, and waiting for it could deadlock.
        free = Seat.objects.filter(pk__in=seat_ids).select_for_update(skip_locked=True)
        Seat._base_manager.filter(pk__in=list(free.values_list("pk", flat=True))).update(
            seen_at=timezone.now()
        )


@table_service
def _come_back(game: Game, *, player_id: int) -> None:
    for seat in game.seats_of(player_id):
        seat.seen_at, seat.away = game.now, False


def occupied_tables() -> list[str]:
    return list(Seat.objects.values_list("table__token", flat=True).distinct())


@table_service
def resume(game: Game) -> None:
    """After an outage no one has been slow, away or idle: the site was."""
    game.table.awaited = "outage"
    for seat in game.people:
        if not seat.away:
            seat.seen_at = game.now
        seat.acted_at = max(seat.acted_at, game.now - IDLE + flow.HOST_AWAY)
