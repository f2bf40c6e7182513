"""Questions that end in a refusal. They change nothing."""

import re

from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.common.transactions import lock_players
from tables.models import Player, Seat, SiteLimits
from tables.play.access import Access, Bar, known_at
from tables.play.game import Act, Game


def other_seat(game: Game, seat_id: str) -> Seat:
    for seat in game.seats:
        if str(seat.pk) == seat_id and seat.player_id != game.table.host_id:
            return seat
    raise Stale(_("That player is no longer in that seat."), code="seat_changed")


def other_person(game: Game, chosen: str) -> int:
    """The player in the seat with this id, or for "w12", the watcher with id 12."""
    if found := re.fullmatch(r"w([0-9]{1,18})", chosen):
        watcher = game.table.watchers.exclude(player=game.table.host_id).filter(pk=found[1]).first()
        if watcher:
            return watcher.player_id
    return other_seat(game, chosen).player_id


def allowed(game: Game, act: Act) -> None:
    if not game.allows(act):
        raise _not_in_a_contest()


def seats_may_change(game: Game) -> None:
    if game.format.keeps_seats(game):
        raise _not_in_a_contest()


def _not_in_a_contest() -> Refusal:
    return Refusal(_("That cannot be done in a match or a challenge."), code="contest")


def not_banned(player: Player) -> None:
    allow(Access(gone=player.deleted, banned=player.banned).to_return())


def allow(bar: Bar | None) -> None:
    if bar:
        raise Refusal(bar.label, code=bar.value)


def access(game: Game, player_id: int) -> Access:
    """As it stands in this transaction. A ban, deletion or merge now waits for the commit."""
    player = lock_players([player_id, *(seat.player_id for seat in game.seats)]).get(player_id)
    return Access(
        known=known_at(game.table.pk, game.table.club_id, [player_id])[player_id],
        gone=not player or player.deleted,
        banned=bool(player and player.banned),
        closed=game.table.closed_at is not None,
        locked=game.table.locked,
        late=game.format.is_too_late(game),
        chat=SiteLimits.current().chat,
    )
