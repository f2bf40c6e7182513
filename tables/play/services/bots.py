from django.utils.translation import gettext as _

from tables.common.refusals import Stale
from tables.models import Player
from tables.play.game import Game
from tables.play.steps import acting, checks, seats

from .changes import table_service

NAMES = ("Ace", "Deuce", "Trey", "Jack", "Queenie", "King")


@table_service
def fill_seats(game: Game, *, player: Player | None, position: int | None = None) -> None:
    """Every empty seat, or just one."""
    acting.host(game, player)
    checks.seats_may_change(game)
    if not (free := [n for n in game.free_positions if position in (None, n)]):
        raise Stale(_("There is no empty seat."), code="full")
    _seat(game, free)


@table_service
def seat_some(game: Game, *, count: int) -> None:
    if free := game.free_positions[:count]:
        _seat(game, free)


def _seat(game: Game, positions: list[int]) -> None:
    owner = Player.objects.filter(bot=True, bankrolls__table=game.table).first()
    owner = owner or Player.objects.create(name="Bots", bot=True)
    seated = {seat.bankroll.name for seat in game.seats if seat.is_bot}
    names = (name for name in NAMES if name not in seated)
    for position, name in zip(positions, names, strict=False):
        seats.take(game, owner, name, position)
