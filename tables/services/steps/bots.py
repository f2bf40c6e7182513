"""Bots play the chart."""

from datetime import timedelta

from tables.coach.solutions import solution
from tables.engine.moves import passive_move
from tables.game.state import Game
from tables.models import Mover, Seat
from tables.odds.positions import position_of

from ..refusals import Stale
from . import dealing

GIVE_UP = timedelta(seconds=30)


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
