"""Bots bet the minimum whenever a person has bet, and play the chart."""

from datetime import timedelta

from tables.engine.moves import passive_move
from tables.models import Mover, Player, Seat
from tables.odds.positions import position_of
from tables.selectors.game import Game
from tables.selectors.solutions import solution

from .changes import table_service
from .refusals import Stale
from .steps import checks, dealing, seats

NAMES = ("Ace", "Deuce", "Trey", "Jack", "Queenie", "King")
GIVE_UP = timedelta(seconds=30)


@table_service
def fill_seats(game: Game, *, player: Player | None) -> None:
    checks.host(game, player)
    if not game.free_positions:
        raise Stale("There is no empty seat.")
    owner = Player.objects.filter(bot=True, bankrolls__table=game.table).first()
    owner = owner or Player.objects.create(name="Bots", bot=True)
    seated = {seat.bankroll.name for seat in game.seats}
    names = (name for name in (f"{name} (bot)" for name in NAMES) if name not in seated)
    for position, name in zip(game.free_positions, names, strict=False):
        seats.take(game, owner, name, position)


def take_turn(game: Game, seat: Seat) -> None:
    assert game.in_play
    assert seat.place is not None
    if solved := solution(game.table.rules, for_play=True):  # only looks: it never waits
        move = solved.chart_move(position_of(game.in_play, seat.place))
    elif game.now - game.table.awaited_since > GIVE_UP:
        move = passive_move(game.in_play)
    else:
        raise Stale
    dealing.move(game, seat, move, Mover.BOT)
