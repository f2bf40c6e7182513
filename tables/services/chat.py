from tables.game.state import Game
from tables.models import Player

from . import rates
from .changes import table_service
from .steps import acting, checks, feed


@table_service
def say(game: Game, *, player: Player | None, text: str, seat_id: str = "") -> None:
    """`seat_id` says who is speaking, on a shared device."""
    seat = acting.own_seat(game, player, seat_id) if seat_id else acting.present(game, player)[0]
    checks.allow(checks.access(game, seat.player_id).to_chat())
    rates.spend(rates.CHAT, seat.player_id)
    feed.post(game, text, seat.bankroll, notice=False)
