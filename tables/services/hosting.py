"""What the host can do. None of it undoes a dealt bet or a result."""

import logging
from datetime import timedelta

from tables.engine.moves import passive_move
from tables.models import Mover, Player, Seat, Sitting
from tables.selectors.game import Game

from .changes import table_service
from .opening import Setup, open_table
from .refusals import Refusal, Stale
from .steps import checks, dealing, feed, seats

log = logging.getLogger(__name__)

PATIENCE = timedelta(seconds=30)


@table_service
def remove(game: Game, *, player: Player | None, seat_id: str) -> None:
    checks.host(game, player)
    chosen = checks.other_seat(game, seat_id)
    for seat in [chosen] if chosen.is_bot else _on_same_device(game, chosen):
        seat.bankroll.removed = not seat.is_bot
        seats.release(game, seat, Sitting.Ending.REMOVED)


@table_service
def mute(game: Game, *, player: Player | None, seat_id: str, muted: bool) -> None:
    checks.host(game, player)
    chosen = checks.other_seat(game, seat_id)
    game.table.bankrolls.filter(player=chosen.player_id).update(muted=muted)
    for seat in _on_same_device(game, chosen):
        seat.bankroll.muted = muted


def _on_same_device(game: Game, chosen: Seat) -> list[Seat]:
    return [seat for seat in game.seats if seat.player_id == chosen.player_id]


@table_service
def lock(game: Game, *, player: Player | None, locked: bool) -> None:
    checks.host(game, player)
    if game.table.locked != locked:
        game.table.locked = locked
        feed.post(game, f"The table is {'locked' if locked else 'open'} to newcomers")


@table_service
def deal_now(game: Game, *, player: Player | None) -> None:
    checks.host(game, player)
    if not any(seat.bet for seat in game.seats):
        raise Stale("There is no bet to deal to.")
    if game.now < game.table.reveal_until:
        raise Refusal("The last round is still being shown. Try again in a moment.")
    dealing.deal(game)


@table_service
def stand_for(game: Game, *, player: Player | None, decision: str) -> None:
    checks.host(game, player)
    seat = checks.other_seat(game, decision.partition("-")[0])
    if not game.in_play or seat not in game.awaited or seat.token != decision:
        raise Stale
    if not seat.away and game.now - game.table.awaited_since < PATIENCE:
        raise Refusal(
            f"{seat.bankroll.name} is still here. You can stand for them once they have taken "
            f"{PATIENCE.seconds} seconds."
        )
    dealing.move(game, seat, passive_move(game.in_play), Mover.HOST)


@table_service
def close(game: Game, *, player: Player | None) -> None:
    checks.host(game, player)
    shut(game)


@table_service
def bring_everyone(game: Game, *, player: Player, setup: Setup) -> None:
    checks.host(game, player)
    people = game.people
    shut(game)
    game.table.save_changes()  # so that it no longer counts among the host's open tables
    guests = [(seat.bankroll.player, seats.without_number(seat.bankroll.name)) for seat in people]
    game.table.successor = open_table(host=player, setup=setup, guests=guests)


def shut(game: Game) -> None:
    """Everyone leaves: hands in play stand and are settled, and undealt bets go back."""
    game.table.closed_at = game.now
    for seat in list(game.seats):
        seats.release(game, seat, Sitting.Ending.CLOSED)
    log.info("Table %s closed", game.table.public_id)
