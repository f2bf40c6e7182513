"""What the host can do. None of it undoes a dealt bet or a result."""

from datetime import timedelta

from tables.engine.moves import passive_move
from tables.game.state import Game
from tables.models import Mover, Player, Seat, Sitting
from tables.models.names import without_number
from tables.models.notices import Notice
from tables.phrases import _

from . import rates
from .changes import table_service
from .clock import TIMEOUTS_TO_SIT_OUT
from .opening import Setup, open_table
from .refusals import Refusal, Stale
from .steps import acting, checks, closing, dealing, feed, seats
from .transactions import lock_players

PATIENCE = timedelta(seconds=30)


@table_service
def remove(game: Game, *, player: Player | None, seat_id: str) -> None:
    acting.host(game, player)
    chosen = checks.other_seat(game, seat_id)
    for seat in [chosen] if chosen.is_bot else _on_same_device(game, chosen):
        seat.bankroll.removed = not seat.is_bot
        seats.release(game, seat, Sitting.Ending.REMOVED)


@table_service
def mute(game: Game, *, player: Player | None, seat_id: str, muted: bool) -> None:
    acting.host(game, player)
    chosen = checks.other_seat(game, seat_id)
    for rows in (game.table.bankrolls, game.table.carryovers):
        rows.filter(player=chosen.player_id).update(muted=muted)
    game.table.feed_version += 1
    for seat in _on_same_device(game, chosen):
        seat.bankroll.muted = muted


def _on_same_device(game: Game, chosen: Seat) -> list[Seat]:
    return [seat for seat in game.seats if seat.player_id == chosen.player_id]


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
            _(
                "%(name)s is still here. You can stand for them once they have taken 30 seconds.",
                name=seat.bankroll.shown_name,
            ),
            code="still_here",
        )
    _pass_over(game, late)
    dealing.move(game, seat, passive_move(game.in_play), by)


def _may_move_on(game: Game, player: Player | None, late: list[Seat]) -> Mover:
    """The host may for anyone, and anyone at the table may for those who are disconnected."""
    if acting.present(game, player)[0].player_id == game.table.host_id:
        return Mover.HOST
    if not late or not all(seat.away for seat in late):
        raise Refusal(
            _("Only the host can do that, except for a player who is disconnected."),
            code="not_host",
        )
    return Mover.OTHER


def _pass_over(game: Game, late: list[Seat]) -> None:
    """As with the clock, so that the others need not do this every round."""
    for seat in late:
        seat.timeouts += seat.away
        seat.sitting_out |= seat.timeouts >= TIMEOUTS_TO_SIT_OUT


@table_service
def close(game: Game, *, player: Player | None) -> None:
    acting.host(game, player)
    closing.shut(game)


@table_service
def bring_everyone(game: Game, *, player: Player, setup: Setup) -> None:
    acting.host(game, player)
    lock_players(seat.player_id for seat in game.seats)
    guests = [(seat.bankroll.player, without_number(seat.bankroll.name)) for seat in game.people]
    closing.shut(game)
    game.table.save_changes()  # so that it no longer counts among the host's open tables
    game.table.successor = open_table(host=player, setup=setup, guests=guests, after=game.table)
