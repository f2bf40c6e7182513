"""What time does to a table. The sweeper finds the work; each job checks again under the lock."""

from django.utils import timezone

from tables.engine.moves import passive_move
from tables.game.state import Game
from tables.models import Mover, Seat, Table
from tables.models.notices import Notice

from .changes import table_service
from .refusals import Stale
from .steps import bots, dealing, feed, queue

TIMEOUTS_TO_SIT_OUT = 2
ENDED_AT_ONCE = 10


def due_tables() -> list[str]:
    now = timezone.now()
    due = Table.objects.filter(due_at__lte=now).order_by("due_at").values_list("token", flat=True)
    if not due.exists():
        return []
    # At midnight, thousands of unfinished entries may end at once. No clock should wait for them.
    return [*due.exclude(ends_at__lte=now), *due.filter(ends_at__lte=now)[:ENDED_AT_ONCE]]


@table_service
def tick(game: Game) -> None:
    table = game.table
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
    for seat in late:
        _count_timeout(game, seat)
        if round_:
            dealing.move(game, seat, passive_move(round_), Mover.CLOCK)
    if not round_:
        dealing.deal(game)


def _count_timeout(game: Game, seat: Seat) -> None:
    seat.timeouts += 1
    if seat.timeouts >= TIMEOUTS_TO_SIT_OUT and not seat.sitting_out:
        seat.sitting_out = True
        feed.tell(
            game, Notice.AUTOMATIC if game.format.is_contest else Notice.SAT_OUT, seat.bankroll
        )
    else:
        feed.tell(game, Notice.TIMED_OUT, seat.bankroll)
