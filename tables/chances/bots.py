"""The three bots. Each knows only what a person in its seat would."""

from typing import Protocol

import numpy as np

from tables.engine.cards import ACE, total_of_values
from tables.engine.state import Move, Round
from tables.odds.positions import position_of

from . import betting, win_chance
from .match import Standing
from .outlook import Game


class Player(Protocol):
    def bet(self, standing: Standing, seat: int) -> int: ...

    def move(self, standing: Standing, round_: Round, seat: int) -> Move: ...


class Regular:
    """Bets by rules of thumb, and plays the chart."""

    def __init__(self, game: Game, random: np.random.Generator) -> None:
        self.game, self.random = game, random

    def bet(self, standing: Standing, seat: int) -> int:
        return betting.bet(betting.by_thumb, standing, seat, self.random.random())

    def move(self, standing: Standing, round_: Round, seat: int) -> Move:
        return self.game.solution.chart_move(position_of(round_, seat))


class Rookie(Regular):
    """Bets casually, and makes a beginner's mistakes: too timid to draw, double or split."""

    def bet(self, standing: Standing, seat: int) -> int:
        return betting.bet(betting.casually, standing, seat, self.random.random())

    def move(self, standing: Standing, round_: Round, seat: int) -> Move:
        position = position_of(round_, seat)
        points, soft = total_of_values(position.cards)
        if Move.DECLINE in position.legal:
            return position.legal[0]  # insurance, or even money
        unthinkable = {Move.SURRENDER}
        if points not in (10, 11):
            unthinkable.add(Move.DOUBLE)
        if position.cards[0] not in (ACE, 8):
            unthinkable.add(Move.SPLIT)
        legal = tuple(move for move in position.legal if move not in unthinkable)
        move = self.game.solution.chart_move(position._replace(legal=legal))
        return Move.STAND if move is Move.HIT and points >= (17 if soft else 15) else move


class Master(Regular):
    """Near the end it bets by the win chance, and in the last round it plays by it too."""

    ROUNDS_SEARCHED = 3  # earlier, bets differ by less than the rollouts' noise
    WORK = 600_000
    AS_GOOD = 0.003  # it picks at random among bets this close to the best, so as not to be read

    def bet(self, standing: Standing, seat: int) -> int:
        if standing.rounds_left > self.ROUNDS_SEARCHED:
            return super().bet(standing, seat)
        (bets,) = win_chance.of_bets(self.game, standing, [seat], work=self.WORK, sensible=seat)
        good = [bet for bet, chance in bets.items() if chance >= max(bets.values()) - self.AS_GOOD]
        return good[self.random.integers(len(good))]

    def move(self, standing: Standing, round_: Round, seat: int) -> Move:
        charted = super().move(standing, round_, seat)
        if standing.rounds_left > 1:
            return charted
        chances = win_chance.of_moves(self.game, standing, round_, seat)
        chances[charted] += 1e-6  # where nothing can change the result, play as people expect
        return max(chances, key=chances.__getitem__)


BOTS: dict[str, type[Regular]] = {"rookie": Rookie, "regular": Regular, "master": Master}
