"""The three bots. Each knows only what a person in its seat would."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from tables.engine.cards import ACE, total_of_values
from tables.engine.state import Move, Round
from tables.odds.positions import position_of
from tables.odds.solver import Solution

from . import betting, win_chance
from .match import Standing
from .outlook import Game

# search(work, *args) gives work(game, *args). At a table, it gives None if that is not ready.
Search = Callable[..., Any]


class Player(Protocol):
    def bet(self, standing: Standing, seat: int) -> int: ...

    def move(self, standing: Standing, round_: Round, seat: int) -> Move: ...


class Regular:
    """Bets by rules of thumb, and plays the chart.

    A table calls the class methods, which never wait. An instance is a player in the arena.
    """

    searches = False

    def __init__(self, game: Game, random: np.random.Generator) -> None:
        self.game, self.random = game, random

    def bet(self, standing: Standing, seat: int) -> int:
        return self.choose_bet(standing, seat, self.random, self._search)

    def move(self, standing: Standing, round_: Round, seat: int) -> Move:
        found = self.searched_move(standing, round_, seat, self._search)
        return found or self.usual_move(self.game.solution, round_, seat)

    def _search(self, work: Callable[..., Any], *args: object) -> Any:
        return work(self.game, *args)

    @classmethod
    def choose_bet(
        cls, standing: Standing, seat: int, random: np.random.Generator, search: Search
    ) -> int:
        return betting.bet(betting.by_thumb, standing, seat, random.random())

    @classmethod
    def searched_move(
        cls, standing: Standing, round_: Round, seat: int, search: Search
    ) -> Move | None:
        return None

    @classmethod
    def usual_move(cls, solution: Solution, round_: Round, seat: int) -> Move:
        return solution.chart_move(position_of(round_, seat))


class Rookie(Regular):
    """Bets casually, and makes a beginner's mistakes: too timid to draw, double or split."""

    @classmethod
    def choose_bet(
        cls, standing: Standing, seat: int, random: np.random.Generator, search: Search
    ) -> int:
        return betting.bet(betting.casually, standing, seat, random.random())

    @classmethod
    def usual_move(cls, solution: Solution, round_: Round, seat: int) -> Move:
        position = position_of(round_, seat)
        points, soft = total_of_values(position.cards)
        if Move.DECLINE in position.legal:
            return position.legal[0]  # insurance, or even money
        unthinkable = {Move.SURRENDER, Move.RESCUE}
        if points not in (10, 11):
            unthinkable.add(Move.DOUBLE)
        if position.cards[0] not in (ACE, 8):
            unthinkable.add(Move.SPLIT)
        legal = tuple(move for move in position.legal if move not in unthinkable)
        move = solution.chart_move(position._replace(legal=legal))
        return Move.STAND if move is Move.HIT and points >= (17 if soft else 15) else move


class Master(Regular):
    """Near the end it bets by the win chance, and in the last round it plays by it too.
    Without a search's answer, it is a Regular."""

    searches = True
    ROUNDS_SEARCHED = 3  # earlier, bets differ by less than the rollouts' noise
    WORK = 600_000
    AS_GOOD = 0.003  # it picks at random among bets this close to the best, so as not to be read

    @classmethod
    def choose_bet(
        cls, standing: Standing, seat: int, random: np.random.Generator, search: Search
    ) -> int:
        near_the_end = standing.rounds_left <= cls.ROUNDS_SEARCHED
        good: list[int] | None = search(best_bets, standing, seat) if near_the_end else None
        if not good:
            return super().choose_bet(standing, seat, random, search)
        return good[random.integers(len(good))]

    @classmethod
    def searched_move(
        cls, standing: Standing, round_: Round, seat: int, search: Search
    ) -> Move | None:
        return search(best_move, standing, round_, seat) if standing.rounds_left == 1 else None


def best_bets(game: Game, standing: Standing, seat: int) -> list[int]:
    (bets,) = win_chance.of_bets(game, standing, [seat], work=Master.WORK, sensible=seat)
    return [bet for bet, chance in bets.items() if chance >= max(bets.values()) - Master.AS_GOOD]


def best_move(game: Game, standing: Standing, round_: Round, seat: int) -> Move:
    chances = win_chance.of_moves(game, standing, round_, seat)
    # Where nothing can change the result, play as people expect.
    chances[Master.usual_move(game.solution, round_, seat)] += 1e-6
    return max(chances, key=chances.__getitem__)


BOTS: dict[str, type[Regular]] = {"rookie": Rookie, "regular": Regular, "master": Master}
