"""Questions that end in a refusal. They change nothing."""

from tables.game.access import Access, Bar, known_at
from tables.game.state import Game
from tables.models import Player, Seat, SiteLimits
from tables.phrases import _

from ..refusals import Refusal, Stale
from ..transactions import lock_players


def other_seat(game: Game, seat_id: str) -> Seat:
    for seat in game.seats:
        if str(seat.pk) == seat_id and seat.player_id != game.table.host_id:
            return seat
    raise Stale(_("That player is no longer in that seat."), code="seat_changed")


def not_banned(player: Player) -> None:
    allow(Access(gone=player.deleted, banned=player.banned).to_return())


def allow(bar: Bar | None) -> None:
    if bar:
        raise Refusal(bar.label, code=bar.value)


def access(game: Game, player_id: int) -> Access:
    """As it stands in this transaction. A ban, deletion or merge now waits for the commit."""
    player = lock_players([player_id, *(seat.player_id for seat in game.seats)]).get(player_id)
    return Access(
        known=known_at(game.table.public_id, [player_id])[player_id],
        gone=not player or player.deleted,
        banned=bool(player and player.banned),
        closed=game.table.closed_at is not None,
        locked=not game.format.takes_newcomers(game),
        chat=SiteLimits.current().chat,
    )
