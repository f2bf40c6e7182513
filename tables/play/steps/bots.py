"""Bots play the chart."""

from datetime import timedelta

from tables.coach.solutions import solution
from tables.common.refusals import Stale
from tables.engine.cards import total_of_values
from tables.engine.state import Move
from tables.models import Mover, Seat
from tables.odds.decisions import answer_to_offer
from tables.odds.positions import position_of
from tables.play.game import Game

from . import dealing

GIVE_UP = timedelta(seconds=30)


def take_turn(game: Game, seat: Seat) -> None:
    patient = game.now - game.table.awaited_since <= GIVE_UP
    if patient and not solution(game.table.rules, for_play=True):
        raise Stale
    dealing.move(game, seat, choice(game, seat), Mover.BOT)


def choice(game: Game, seat: Seat) -> Move:
    """Until the rules are solved there is no chart, and it draws to 17 as a dealer does."""
    assert game.in_play
    assert seat.place is not None
    position = position_of(game.in_play, seat.place)
    if Move.DECLINE in position.legal:  # this needs no chart
        return answer_to_offer(game.table.rules, position)
    if solved := solution(game.table.rules, for_play=True):  # only looks: it never waits
        return solved.chart_move(position)
    draws = Move.HIT in position.legal and total_of_values(position.cards).points < 17
    return Move.HIT if draws else Move.STAND
