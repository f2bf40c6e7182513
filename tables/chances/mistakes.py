"""What one seat got wrong in one round of a match, and how much win chance that gave up."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.engine.record import Record
from tables.odds.positions import before_each_move

from .match import Standing
from .outlook import Game
from .verdicts import ROUNDS_JUDGED, Verdict, chance_per_chip, judge_bet, judge_move


class Decisions(NamedTuple):
    """Those that the player made themselves."""

    standing: Standing
    record: Record
    seat: int
    bet: bool
    moves: tuple[int, ...]  # their positions in the record
    against_the_chart: tuple[tuple[int, int], ...]  # some of those, each with its cost in chips


class Found(NamedTuple):
    move: int | None  # None: the bet
    given_up: float
    verdict: Verdict | None = None  # None: it is a mistake by the chart


def find_mistakes(game: Game, made: Decisions) -> list[Found]:
    standing, seat = made.standing, made.seat
    if len(standing.chips) <= standing.match.places:  # all go through, whatever they do
        return []
    found = []
    if made.bet:
        bet = made.record.bets[seat].amount
        verdict = judge_bet(game, standing, seat, bet)
        if bet not in verdict.right:
            found.append(Found(None, verdict.given_up(bet), verdict))
    if standing.rounds_left <= ROUNDS_JUDGED:
        found += _in_the_last_rounds(game, made)
    elif made.against_the_chart:
        rate = chance_per_chip(game, standing, seat)
        found += [Found(number, rate * cost) for number, cost in made.against_the_chart]
    return found


def _in_the_last_rounds(game: Game, made: Decisions) -> Iterator[Found]:
    is_last, rounds = made.standing.rounds_left == 1, list(before_each_move(made.record))
    for number in made.moves if is_last else dict(made.against_the_chart):
        _, move = made.record.moves[number]
        verdict = judge_move(game, made.standing, rounds[number], made.seat, move)
        if move not in verdict.right:
            yield Found(number, verdict.given_up(move), verdict if is_last else None)
