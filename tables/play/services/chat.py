from tables.common import rates
from tables.models import Player
from tables.play.game import Act, Game
from tables.play.steps import acting, checks, feed

from .changes import table_service


@table_service
def say(game: Game, *, player: Player | None, text: str, seat_id: str = "") -> None:
    """`seat_id` says who is speaking, on a shared device."""
    checks.allowed(game, Act.HAVE_COMPANY)
    if (
        player
        and not game.seats_of(player.pk)
        and (watcher := game.table.watchers.filter(player=player).last())
    ):
        checks.allow(checks.access(game, player.pk).to_chat())
        rates.spend(rates.CHAT, player.pk)
        feed.post_for(game, text, watcher)
        return
    seat = acting.own_seat(game, player, seat_id) if seat_id else acting.present(game, player)[0]
    checks.allow(checks.access(game, seat.player_id).to_chat())
    rates.spend(rates.CHAT, seat.player_id)
    feed.post(game, text, seat.bankroll)
