from tables.models import Player, SiteLimits
from tables.selectors.game import Game

from . import rates
from .changes import table_service
from .refusals import Refusal
from .steps import checks, feed


@table_service
def say(game: Game, *, player: Player | None, text: str) -> None:
    seat = checks.present(game, player)[0]
    if not SiteLimits.current().chat:
        raise Refusal("The site's operator has turned chat off.")
    if game.table.bankrolls.filter(player=seat.player_id, muted=True).exists():
        raise Refusal("The host has muted you at this table.")
    rates.spend(rates.CHAT, seat.player_id)
    feed.post(game, text, seat.bankroll, notice=False)
