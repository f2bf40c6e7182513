"""Who is here. Presence is a last-seen time with a minute's grace, since a host who is pasting
the link into a chat app has not left."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.formats import FORMATS
from tables.game.snapshot import Snapshot
from tables.game.state import Game
from tables.models import Seat, Sitting, Usage, Watcher

from .changes import table_service
from .steps import flow, seats
from .transactions import writing

REFRESH = timedelta(seconds=15)
AWAY = timedelta(minutes=1)
IDLE = timedelta(minutes=30)
# They were unseated at once, unless the site stopped half way.
_BARRED = Q(bankroll__player__banned=True) | Q(bankroll__player__deleted=True)


def note_visit(table: Snapshot, player_id: int | None) -> Snapshot:
    if not player_id:
        return table
    mine = table.seats_of(player_id)
    watching = [watcher.id for watcher in table.watchers if watcher.player_id == player_id]
    if any(seat.view.away for seat in mine):
        return _come_back(table.token, player_id=player_id)
    if mine or watching:
        period = int(timezone.now().timestamp()) // REFRESH.seconds
        _mark_once(table.token, tuple(seat.id for seat in mine), tuple(watching), period)
    elif _may_come_back(player_id).filter(table__token=table.token).exists():
        return _come_back(table.token, player_id=player_id)
    return table


def _may_come_back(player_id: int) -> QuerySet[Watcher]:
    return Watcher.objects.filter(player=player_id, away=True, removed=False, player__banned=False)


@lru_cache(maxsize=4096)
def _mark_once(token: str, seats: tuple[int, ...], watchers: tuple[int, ...], period: int) -> None:
    """A page that polls need not write each time."""
    mark_seen(seat_ids=list(seats), watcher_ids=list(watchers))


def probe() -> None:
    """Raise DatabaseError unless the database takes a write."""
    with writing():
        Usage.objects.update_or_create(
            key="probe", defaults={"ends": int(timezone.now().timestamp()), "used": 0}
        )


def tables_with_absentees() -> list[str]:
    now = timezone.now()
    seated = Seat.objects.filter(leaving="", bankroll__player__bot=False)
    people = seated.filter(absent=False)
    may_idle = [name for name, way in FORMATS.items() if not way.is_contest]
    idle = Q(acted_at__lte=now - IDLE, table__format__in=may_idle)
    absent = people.filter(Q(away=False, seen_at__lte=now - AWAY) | idle)
    tokens = set((absent | seated.filter(_BARRED)).values_list("table__token", flat=True))
    tokens.update(_gone_watchers(now).values_list("table__token", flat=True))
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
    for seat in [seat for seat in game.seats if seat.pk in barred and not seat.leaving]:
        seats.forfeit(game, seat, Sitting.Ending.REMOVED)
    for seat in game.people:
        seat.seen_at = seen[seat.pk]
        seat.away = game.now - seat.seen_at >= AWAY
        if game.now - seat.acted_at >= IDLE and not game.format.is_contest:
            seats.release(game, seat, Sitting.Ending.IDLE)
    game.table.feed_version += _gone_watchers(game.now).filter(table=game.table).update(away=True)


def _gone_watchers(now: datetime) -> QuerySet[Watcher]:
    return Watcher.objects.filter(Q(seen_at__lte=now - AWAY) | Q(player__banned=True), away=False)


def mark_seen(*, seat_ids: list[int], watcher_ids: Sequence[int] = ()) -> None:
    """The one write that changes no table's version: no one sees the time itself."""
    with writing():
        for model, ids in ((Seat, seat_ids), (Watcher, watcher_ids)):
            # A locked row is being written by its table, and waiting for it could deadlock.
            free = model._base_manager.filter(pk__in=ids).select_for_update(skip_locked=True)
            seen = model._base_manager.filter(pk__in=list(free.values_list("pk", flat=True)))
            seen.update(seen_at=timezone.now())


@table_service
def _come_back(game: Game, *, player_id: int) -> None:
    table, mine = game.table, game.seats_of(player_id)
    for seat in mine:
        seat.seen_at, seat.away = game.now, False
    watching = _may_come_back(player_id).filter(table=table)
    if not mine and watching.update(away=False, seen_at=game.now):
        table.queued = not table.closed_at and table.watchers.exclude(queued_at=None).exists()
        table.feed_version += 1


def occupied_tables() -> list[str]:
    """Entrants' tables aside, which have no clock."""
    seats = Seat.objects.filter(table__challenge=None)
    return list(seats.values_list("table__token", flat=True).distinct())


@table_service
def resume(game: Game) -> None:
    """After an outage no one has been slow, away or idle: the site was."""
    game.table.awaited = "outage"
    for seat in game.people:
        if not seat.away:
            seat.seen_at = game.now
        seat.acted_at = max(seat.acted_at, game.now - IDLE + flow.HOST_AWAY)
