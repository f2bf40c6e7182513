"""Who is here. Presence is a last-seen time with a minute's grace, since a host who is pasting
the link into a chat app has not left."""

import time
from collections import deque
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from tables.common.transactions import writing
from tables.models import Membership, Seat, Sitting, Table, Usage, Watcher
from tables.play.game import FORMATS, Act, Game
from tables.play.members import REFRESH
from tables.play.snapshot import Snapshot
from tables.play.steps import flow, seats
from tables.play.steps.rewinding import SKEW

from .changes import table_service
from .clock import LONG_AGO

AWAY = timedelta(minutes=1)
IDLE = timedelta(minutes=30)
IDLE_AFTER_AN_OUTAGE = timedelta(minutes=5)  # at the least
VISIT = 10  # seconds for which a table counts as in use: a hidden tab asks every five
# They were unseated at once, unless the site stopped half way.
_BARRED = Q(bankroll__player__banned=True) | Q(bankroll__player__deleted=True)
_visits: deque[tuple[float, str]] = deque(maxlen=1000)  # when, and to which table


def note_visit(snapshot: Snapshot, player_id: int | None) -> Snapshot:
    table = snapshot.public
    _visits.append((time.monotonic(), table.token))
    if not player_id:
        return snapshot
    mine = table.seats_of(player_id)
    watching = [watcher.id for watcher in table.watchers if watcher.player_id == player_id]
    if any(seat.view.away for seat in mine):
        return _come_back(table.token, player_id=player_id)
    if mine or watching:
        period = int(timezone.now().timestamp()) // REFRESH.seconds
        _mark_once(table.token, tuple(seat.id for seat in mine), tuple(watching), period)
    elif _may_come_back(player_id).filter(table__token=table.token).exists():
        return _come_back(table.token, player_id=player_id)
    return snapshot


def lately_visited() -> set[str]:
    """In this process. It is how a page with no stream shows that its table is in use."""
    since = time.monotonic() - VISIT
    return {token for when, token in _visits.copy() if when > since}


def _may_come_back(player_id: int) -> QuerySet[Watcher]:
    barred_from = Membership.objects.filter(player=player_id, removed=True).values("club")
    gone = Watcher.objects.filter(player=player_id, away=True, player__banned=False)
    return gone.exclude(table__club__in=barred_from)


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


def tables_with_absentees(
    among: QuerySet[Table] | None = None, *, up_since: datetime = LONG_AGO
) -> list[str]:
    """And those with times in the future, as when the clock has been put back."""
    now, tables = timezone.now(), Table.objects.all() if among is None else among
    found = dict(tables.values_list("pk", "token"))
    seated = Seat.objects.filter(table__in=found, leaving="", bankroll__bot=False)
    people = seated.filter(absent=False)
    may_idle = [name for name, way in FORMATS.items() if Act.FREE_IDLE_SEATS not in way.rules_out]
    idle = Q(acted_at__lte=_idle_since(now, up_since), table__format__in=may_idle)
    gone = Q(away=False, seen_at__lte=_away_since(now, up_since))
    lost_host = Q(
        away=True,
        seen_at__lte=now - flow.HOST_AWAY,
        bankroll__player=F("table__host"),
        table__in=people.filter(away=False).values("table"),  # there is someone to take over
    )
    ahead = Q(table__changed_at__gt=now + SKEW)
    absentees = seated.filter(_BARRED | ahead | Q(idle | gone | lost_host, absent=False))
    watchers = Watcher.objects.filter(
        _has_gone(now, up_since) | Q(seen_at__gt=now + SKEW), table__in=found, away=False
    )
    ids = {*absentees.values_list("table", flat=True), *watchers.values_list("table", flat=True)}
    return sorted(found[pk] for pk in ids)


@table_service
def note_absences(game: Game, *, up_since: datetime = LONG_AGO) -> None:
    """`up_since` is the end of the last outage, in which no one was away or idle: the site was."""
    seen = dict(game.table.seats.values_list("pk", "seen_at"))  # see `mark_seen`
    barred = set(game.table.seats.filter(_BARRED).values_list("pk", flat=True))
    for seat in [seat for seat in game.seats if seat.pk in barred and not seat.leaving]:
        seats.forfeit(game, seat, Sitting.Ending.REMOVED)
    for seat in game.people:
        last_seen = seen[seat.pk] if seat.away else max(seen[seat.pk], up_since)
        seat.seen_at = min(last_seen, game.now)
        seat.away = game.now - seat.seen_at >= AWAY
        if seat.acted_at <= _idle_since(game.now, up_since) and game.allows(Act.FREE_IDLE_SEATS):
            seats.release(game, seat, Sitting.Ending.IDLE)
    watchers = game.table.watchers.filter(away=False)
    watchers.filter(seen_at__gt=game.now + SKEW).update(seen_at=game.now)
    game.table.feed_version += watchers.filter(_has_gone(game.now, up_since)).update(away=True)


def _away_since(now: datetime, up_since: datetime) -> datetime:
    """Whoever was last seen by then is away."""
    return now - AWAY if now - up_since >= AWAY else LONG_AGO


def _idle_since(now: datetime, up_since: datetime) -> datetime:
    """Whoever last acted by then is idle."""
    return now - IDLE if now - up_since >= IDLE_AFTER_AN_OUTAGE else LONG_AGO


def _has_gone(now: datetime, up_since: datetime) -> Q:
    return Q(seen_at__lte=_away_since(now, up_since)) | Q(player__banned=True)


def mark_seen(*, seat_ids: list[int], watcher_ids: Sequence[int] = ()) -> None:
    """The one write that changes no table's version: no one sees the time itself."""
    with writing():
        for model, ids in ((Seat, seat_ids), (Watcher, watcher_ids)):
            # A locked row is being written by its table, and waiting for it could deadlock.
            free = model.objects.filter(pk__in=ids).select_for_update(skip_locked=True)
            seen = model.objects.filter(pk__in=list(free.values_list("pk", flat=True)))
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
