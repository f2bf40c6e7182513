"""The arena's bots, at a table. They are given the standings and the face-up cards, no more."""

from datetime import timedelta
from functools import partial

import numpy as np
from django.utils.crypto import salted_hmac

from tables.chances.bots import BOTS, Search
from tables.chances.match import Standing
from tables.coach.chance_jobs import Urgency
from tables.coach.solutions import solution, work_out
from tables.common.refusals import Stale
from tables.engine.state import Move
from tables.models import Mover, Seat
from tables.odds.decisions import values_from_shoe
from tables.odds.positions import position_of
from tables.odds.solver import Solution
from tables.play.game import Game

from . import dealing

GIVE_UP = timedelta(seconds=30)


def chart_for(game: Game) -> Solution | None:
    """Asks for the table's chart if it is not solved yet, and never waits under the lock."""
    return solution(game.table.rules, for_play=True)


def take_turn(game: Game, seat: Seat) -> None:
    patient = game.now - game.table.awaited_since <= GIVE_UP
    if patient and not chart_for(game):
        raise Stale  # the next sweep tries again
    dealing.move(game, seat, choice(game, seat), Mover.BOT)


def think_ahead(game: Game) -> None:
    """Start each search once its position is known. The answer is kept until the bot must act."""
    for seat in game.seats:
        if not (seat.is_bot and BOTS[seat.bankroll.bot_level].searches):
            continue
        if seat in game.awaited:
            _searched_move(game, seat)
        elif not game.in_play and seat in game.format.dealing_order(game):
            game.format.bet_for(game, seat)


def bet(game: Game, seat: Seat) -> int:
    """In a match."""
    standing, index = standing_of(game), game.format.dealing_order(game).index(seat)
    assert standing
    # Its dice go by a key that no player knows, and differ from one table to the next.
    position = repr((game.table.public_id, standing, index))
    random = np.random.default_rng(list(salted_hmac("a bot's bet", position).digest()))
    return BOTS[seat.bankroll.bot_level].choose_bet(standing, index, random, _search(game, seat))


def choice(game: Game, seat: Seat) -> Move:
    """A bot that cannot wait for the chart, because it is leaving, works out its one hand."""
    assert game.in_play
    assert seat.place is not None
    if found := _searched_move(game, seat):
        return found
    if solved := chart_for(game):
        return BOTS[seat.bankroll.bot_level].usual_move(solved, game.in_play, seat.place)
    values = values_from_shoe(game.table.rules, position_of(game.in_play, seat.place))
    return max(values, key=values.__getitem__)


def standing_of(game: Game) -> Standing | None:
    """None except in a match. A view gives the same, but none can be made in mid-change."""
    score = game.format.score(game)
    if not (score and score.match):
        return None
    if game.in_play:
        held = tuple(seat.bet.chips for seat in game.in_play.seats)
    else:
        held = tuple(seat.sitting.final_chips for seat in game.format.dealing_order(game))
    return Standing(score.match, score.round, held)


def _searched_move(game: Game, seat: Seat) -> Move | None:
    assert game.in_play
    assert seat.place is not None
    bot = BOTS[seat.bankroll.bot_level]
    if not (bot.searches and (standing := standing_of(game))):
        return None
    face_up = game.in_play._replace(hole=None, cards=(), events=())
    return bot.searched_move(standing, face_up, seat.place, _search(game, seat))


def _search(game: Game, seat: Seat) -> Search:
    ask = partial(work_out, Urgency.BOT, topic=("bot", seat.pk))
    return lambda work, *args: ask(work, game.table.rules, *args)
