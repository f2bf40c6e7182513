from tables.game.state import Game
from tables.models import Player
from tables.phrases import _

from .changes import table_service
from .refusals import Stale
from .steps import acting, seats

NAMES = ("Ace", "Deuce", "Trey", "Jack", "Queenie", "King")


@table_service
def fill_seats(game: Game, *, player: Player | None) -> None:
    acting.host(game, player)
    if not game.free_positions:
        raise Stale(_("There is no empty seat."), code="full")
    owner = Player.objects.filter(bot=True, bankrolls__table=game.table).first()
    owner = owner or Player.objects.create(name="Bots", bot=True)
    seated = {seat.bankroll.name for seat in game.seats}
    names = (name for name in (f"{name} (bot)" for name in NAMES) if name not in seated)
    for position, name in zip(game.free_positions, names, strict=False):
        seats.take(game, owner, name, position)
