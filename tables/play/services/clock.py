"""What time does to a table. The sweeper finds the work; each job checks again under the lock."""

from collections.abc import Collection
from datetime import UTC, datetime

from django.db.models import Q
from django.utils import timezone

from tables.common.refusals import Stale
from tables.engine.moves import passive_move
from tables.models import Mover, Seat, Table
from tables.models.notices import Notice
from tables.play.game import Game
from tables.play.steps import bots, dealing, feed, queue, sharing

from .changes import table_service

TIMEOUTS_TO_SIT_OUT = 2
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def due_tables(*, most: int | None = None, but_for: Collection[str] = ()) -> list[str]:
    """The latest first. A game in play fell due just now, and must not wait behind the thousands
    that expired at midnight or during an outage."""
    due = Table.objects.filter(due_at__lte=timezone.now()).exclude(token__in=but_for)
    return list(due.order_by("-due_at").values_list("token", flat=True)[:most])


def due_among(tokens: Collection[str], *, up_since: datetime) -> list[str]:
    """With those whose wait an outage has interrupted."""
    interrupted = Q(awaited_since__lt=up_since) & ~Q(awaited="")
    due = Table.objects.filter(Q(due_at__lte=timezone.now()) | interrupted, token__in=tokens)
    return list(due.values_list("token", flat=True))


@table_service
def tick(game: Game, *, up_since: datetime = LONG_AGO) -> None:
    """`up_since` is the end of the last outage, in which no one was slow: the site was."""
    table = game.table
    if table.awaited and table.awaited_since < up_since:
        table.awaited = "outage"  # any other name starts the wait afresh
        return
    if not table.due_at or table.due_at > game.now:
        raise Stale
    if game.has_a_seat_for_the_queue:
        queue.seat_the_queue(game)
    elif bot := next((seat for seat in game.awaited if seat.is_bot), None):
        bots.take_turn(game, bot)
    elif table.deadline and table.deadline <= game.now:
        _time_out(game)


def _time_out(game: Game) -> None:
    late, round_ = game.awaited, game.in_play
    to_blame = [seat for seat in late if seat.away or not sharing.is_kept_waiting(game, seat)]
    for seat in to_blame:
        _count_timeout(game, seat)
    if not round_:
        dealing.deal(game)
        return
    for seat in late:
        dealing.move(game, seat, passive_move(round_), Mover.CLOCK)


def _count_timeout(game: Game, seat: Seat) -> None:
    seat.timeouts += 1
    if seat.timeouts >= TIMEOUTS_TO_SIT_OUT and not seat.sitting_out:
        seat.sitting_out = True
        feed.tell(
            game, Notice.AUTOMATIC if game.is_automatic(seat) else Notice.SAT_OUT, seat.bankroll
        )
    else:
        feed.tell(game, Notice.TIMED_OUT, seat.bankroll)
