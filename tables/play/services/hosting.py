"""What the host can do. None of it undoes a dealt bet or a result."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.common import rates
from tables.common.refusals import Refusal, Stale
from tables.engine.moves import passive_move
from tables.models import Membership, Mover, Player, Seat, SiteLimits, Sitting
from tables.models.notices import Notice
from tables.play.game import Act, Game
from tables.play.steps import acting, checks, closing, dealing, feed, seats
from tables.words.numbers import figure

from .changes import table_service
from .clock import TIMEOUTS_TO_SIT_OUT

PATIENCE = timedelta(seconds=30)


@table_service
def remove(game: Game, *, player: Player | None, seat_id: str) -> None:
    """`seat_id` may be a watcher's: see `checks.other_person`."""
    acting.host(game, player)
    if bot := next((s for s in game.seats if s.is_bot and str(s.pk) == seat_id), None):
        checks.seats_may_change(game)
        seats.release(game, bot, Sitting.Ending.REMOVED)
        return
    player_id = checks.other_person(game, seat_id)
    game.table.watchers.filter(player=player_id).update(away=True, queued_at=None)
    _penalise(game, player_id, removed=True)
    for seat in [seat for seat in game.seats if seat.player_id == player_id]:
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
    player_id = checks.other_person(game, seat_id)
    _penalise(game, player_id, muted=muted)
    game.muted = game.muted | {player_id} if muted else game.muted - {player_id}


def _penalise(game: Game, player_id: int, **flags: bool) -> None:
    Membership.objects.filter(club=game.table.club_id or 0, player=player_id).update(**flags)
    game.table.feed_version += 1


@table_service
def free_seat(game: Game, *, player: Player | None, seat_id: str) -> None:
    """Of someone who is not here. Unlike a removal, it bars no one."""
    acting.host(game, player)
    checks.seats_may_change(game)
    if not (seat := checks.other_seat(game, seat_id)).away:
        here = _("%(name)s is here now.") % {"name": seat.bankroll.shown_name}
        raise Stale(here, code="still_here")
    feed.tell(game, Notice.FREED, seat.bankroll)
    seats.release(game, seat, Sitting.Ending.FREED)


@table_service
def add_seat(game: Game, *, player: Player | None, seats_wanted: int) -> None:
    """The form says how many it wants in all, so that a repeat adds none."""
    acting.host(game, player)
    checks.seats_may_change(game)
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
def show_chances(game: Game, *, player: Player | None, on: bool) -> None:
    acting.host(game, player)
    game.table.chances = on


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
    checks.allowed(game, Act.MOVE_ON)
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
