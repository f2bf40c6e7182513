"""Someone acts: find their seat, and note that they are here."""

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.models import Player, Seat
from tables.play.access import Bar
from tables.play.game import Game

from .checks import allow


def present(game: Game, player: Player | None) -> list[Seat]:
    """The seats of a player who has just done something, and so is neither idle nor away."""
    if game.table.closed_at or game.has_expired:
        raise Stale(_("This table has closed."), code="closed")
    if player and player.banned:
        allow(Bar.BANNED)
    mine = game.seats_of(player.pk if player else None)
    if not player or not mine:
        raise Stale(_("You are not sitting at this table."), code="not_seated")
    game.table.acted_at = game.now
    for seat in mine:
        seat.acted_at = seat.seen_at = game.now
        seat.away = False
    return mine


def own_seat(game: Game, player: Player | None, seat_id: str) -> Seat:
    for seat in present(game, player):
        if str(seat.pk) == seat_id:
            return seat
    raise Refusal(_("That is not your seat."), code="not_your_seat")


def deciding(game: Game, player: Player | None, decision: str) -> Seat:
    """The seat whose pending decision this token names."""
    seat = own_seat(game, player, decision.partition("-")[0])
    if seat.token != decision:
        raise Stale
    seat.timeouts = 0
    return seat


def host(game: Game, player: Player | None) -> None:
    if present(game, player)[0].player_id != game.table.host_id or not game.host_seat:
        raise Refusal(_("Only the host can do that."), code="not_host")
