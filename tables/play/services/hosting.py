"""What the host can do. None of it undoes a dealt bet or a result."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.clubs.next_game import move_on
from tables.common import rates
from tables.common.refusals import Refusal, Stale
from tables.engine.moves import passive_move
from tables.models import Mover, Player, Seat, SiteLimits, Sitting
from tables.models.notices import Notice
from tables.play.game import Game
from tables.play.steps import acting, checks, closing, dealing, feed, seats
from tables.words.numbers import figure

from .changes import table_service
from .clock import TIMEOUTS_TO_SIT_OUT
from .opening import Setup

PATIENCE = timedelta(seconds=30)


@table_service
def remove(game: Game, *, player: Player | None, seat_id: str) -> None:
    """`seat_id` may be a watcher's: see `checks.other_person`."""
    acting.host(game, player)
    if bot := next((s for s in game.seats if s.is_bot and str(s.pk) == seat_id), None):
        if game.format.keeps_seats(game):
            checks.not_in_a_contest(game)
        seats.release(game, bot, Sitting.Ending.REMOVED)
        return
    player_id = checks.other_person(game, seat_id)
    game.table.watchers.filter(player=player_id).update(away=True, queued_at=None)
    for seat in _penalise(game, player_id, removed=True):
        seats.step_out(game, seat, Sitting.Ending.REMOVED)


@table_service
def lift_removal(game: Game, *, player: Player | None, player_id: int) -> None:
    acting.host(game, player)
    if checks.access(game, player_id).known.removed:
        _penalise(game, player_id, removed=False)
        feed.tell(game, Notice.LET_BACK)


@table_service
def mute(game: Game, *, player: Player | None, seat_id: str, muted: bool) -> None:
    acting.host(game, player)
    _penalise(game, checks.other_person(game, seat_id), muted=muted)


def _penalise(game: Game, player_id: int, **flags: bool) -> list[Seat]:
    """Mark everyone on the player's device. Returns their seats."""
    table = game.table
    for rows in (table.bankrolls, table.carryovers, table.watchers):
        rows.filter(player=player_id).update(**flags)
    table.feed_version += 1
    theirs = [seat for seat in game.seats if seat.player_id == player_id]
    for seat in theirs:
        vars(seat.bankroll).update(flags)
    return theirs


@table_service
def add_seat(game: Game, *, player: Player | None, seats_wanted: int) -> None:
    """The form says how many it wants in all, so that a repeat adds none."""
    acting.host(game, player)
    if game.format.keeps_seats(game):
        checks.not_in_a_contest(game)
    if seats_wanted != game.table.seat_count + 1:
        raise Stale
    if seats_wanted > (most := SiteLimits.current().max_seats):
        limit = ngettext(
            "This site allows %(count)s seat.", "This site allows %(count)s seats.", most
        ) % {"count": figure(most)}
        raise Refusal(limit, code="most_seats")
    game.table.seat_count = seats_wanted
    feed.tell(game, Notice.SEAT_ADDED)


@table_service
def lock(game: Game, *, player: Player | None, locked: bool) -> None:
    acting.host(game, player)
    if game.table.locked != locked:
        game.table.locked = locked
        if rates.allows(rates.PASSINGS, f"{game.table.pk}:lock"):
            feed.tell(game, Notice.LOCKED if locked else Notice.UNLOCKED)


@table_service
def deal_now(game: Game, *, player: Player | None) -> None:
    _may_move_on(game, player, game.awaited)
    if not any(seat.bet for seat in game.seats):
        raise Stale(_("There is no bet to deal to."), code="no_bet")
    if game.now < game.table.reveal_until:
        raise Refusal(
            _("The last round is still being shown. Try again in a moment."), code="still_showing"
        )
    _pass_over(game, game.awaited)
    dealing.deal(game)


@table_service
def stand_for(game: Game, *, player: Player | None, decision: str) -> None:
    late = [seat for seat in game.awaited if seat.token == decision]
    by = _may_move_on(game, player, late)
    if not game.in_play or not late:
        raise Stale
    (seat,) = late
    if not seat.away and game.now - game.table.awaited_since < PATIENCE:
        raise Refusal(
            _("%(name)s is still here. You can stand for them once they have taken 30 seconds.")
            % {"name": seat.bankroll.shown_name},
            code="still_here",
        )
    _pass_over(game, late)
    dealing.move(game, seat, passive_move(game.in_play), by)


def _may_move_on(game: Game, player: Player | None, late: list[Seat]) -> Mover:
    """The host may for anyone, and anyone at the table may for those who are disconnected
    or overdue. That includes the host."""
    mover = acting.present(game, player)[0]
    checks.not_in_a_contest(game)
    if mover.player_id == game.table.host_id:
        return Mover.HOST
    if not late or not all(seat.away or game.is_overdue(seat) for seat in late):
        raise Refusal(
            _(
                "Only the host can do that, unless the player is disconnected "
                "or has done nothing for a minute at a table with no clock."
            ),
            code="not_host",
        )
    return Mover.OTHER


def _pass_over(game: Game, late: list[Seat]) -> None:
    """As with the clock, so that the others need not do this every round."""
    for seat in late:
        if seat.away:
            seat.timeouts += 1
        elif game.is_overdue(seat):  # or the others would have a minute to wait next time too
            seat.timeouts = TIMEOUTS_TO_SIT_OUT
        elif game.now - max(game.table.awaited_since, seat.acted_at) >= PATIENCE:
            seat.timeouts += 1
        seat.sitting_out |= seat.timeouts >= TIMEOUTS_TO_SIT_OUT


@table_service
def close(game: Game, *, player: Player | None) -> None:
    acting.host(game, player)
    closing.shut(game)


@table_service
def bring_everyone(game: Game, *, player: Player, setup: Setup) -> None:
    acting.host(game, player)
    move_on(game, host=player, setup=setup)
