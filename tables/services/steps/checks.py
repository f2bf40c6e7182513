"""Who may act for what."""

from collections.abc import Iterable

from tables.models import Player, Seat, SiteLimits
from tables.selectors.access import Access, Bar, known_at
from tables.selectors.game import Game

from .. import rates
from ..refusals import Refusal, Stale


def present(game: Game, player: Player | None) -> list[Seat]:
    """The seats of a player who has just done something, and so is neither idle nor away."""
    if game.table.closed_at:
        raise Stale("This table has closed.")
    if player and player.banned:
        allow(Bar.BANNED)
    mine = game.seats_of(player.pk if player else None)
    if not player or not mine:
        raise Stale("You are not sitting at this table.")
    rates.spend(rates.ACTIONS, player.pk)
    for seat in mine:
        seat.acted_at = seat.seen_at = game.now
        seat.away = False
    return mine


def own_seat(game: Game, player: Player | None, seat_id: str) -> Seat:
    for seat in present(game, player):
        if str(seat.pk) == seat_id:
            return seat
    raise Refusal("That is not your seat.")


def deciding(game: Game, player: Player | None, decision: str) -> Seat:
    """The seat whose pending decision this token names."""
    seat = own_seat(game, player, decision.partition("-")[0])
    if seat.token != decision:
        raise Stale
    seat.timeouts = 0
    return seat


def host(game: Game, player: Player | None) -> None:
    if present(game, player)[0].player_id != game.table.host_id:
        raise Refusal("Only the host can do that.")


def other_seat(game: Game, seat_id: str) -> Seat:
    for seat in game.seats:
        if str(seat.pk) == seat_id and seat.player_id != game.table.host_id:
            return seat
    raise Stale("That player is no longer in that seat.")


def not_banned(player: Player) -> None:
    allow(Access(gone=player.deleted, banned=player.banned).to_return())


def allow(bar: Bar | None) -> None:
    if bar:
        raise Refusal(bar.label)


def access(game: Game, player_id: int) -> Access:
    """As it stands in this transaction. A ban, deletion or merge now waits for the commit."""
    player = lock_players([player_id, *(seat.player_id for seat in game.seats)]).get(player_id)
    return Access(
        known=known_at(game.table.public_id, [player_id])[player_id],
        gone=not player or player.deleted,
        banned=bool(player and player.banned),
        closed=game.table.closed_at is not None,
        locked=game.table.locked,
        chat=SiteLimits.current().chat,
    )


def lock_players(ids: Iterable[int]) -> dict[int, Player]:
    """Lock at once all whom the change may touch, in order of id, which rules out deadlock."""
    players = Player.objects.select_for_update(no_key=True).filter(pk__in=list(ids))
    return {player.pk: player for player in players.order_by("pk")}
