"""Everyone's win chance as a match goes on, from what any watcher can see.

A figure is asked for only when someone's page is drawn, and that page does not wait for it."""

from enum import StrEnum
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tables.chances import win_chance
from tables.chances.match import Standing
from tables.coach.match_advice import estimate
from tables.models import Level
from tables.play.match_position import match_position
from tables.play.score import Note, Place, Score
from tables.play.view import SeatState, View
from tables.words.numbers import percent

from .certainty import decided
from .late_answers import ask
from .prospects import contenders


class Timing(StrEnum):
    """What the figures describe."""

    BETWEEN_ROUNDS = "between"
    BEFORE_THIS_ROUND = "before"  # which is in play, and is not the last
    HAND_BY_HAND = "hands"
    WITHHELD = "withheld"  # at the hard level, while a round is in play


class Chance(NamedTuple):
    percent: int
    certain: bool = False

    @property
    def words(self) -> str:
        return percent(self.percent) if self.certain else estimate(self.percent / 100)


class Chances(NamedTuple):
    lines: tuple[tuple[Place, Chance | None], ...]  # in the standings' order
    moment: Timing
    is_a_heat: bool
    awaited: bool = False  # the solver has yet to answer


_found: WeakKeyDictionary[View, Chances] = WeakKeyDictionary()


def live_chances(table: View) -> Chances | None:
    """Of the public view. None where no chances are shown."""
    score = table.score
    if not (table.chances and score and score.match and score.started) or table.closed:
        return None
    if known := _found.get(table):
        return known
    chances = _chances(table, score)
    if not chances.awaited:
        _found[table] = chances
    return chances


def _chances(table: View, score: Score) -> Chances:
    moment = _timing(table, score)
    blank = Chances(tuple((line, None) for line in score.places), moment, table.is_a_heat)
    if moment is Timing.WITHHELD:
        return blank
    found = _hand_by_hand(table) if moment is Timing.HAND_BY_HAND else _before_the_bets(table)
    if found is None:
        return blank._replace(awaited=True)

    def chance_of(line: Place) -> Chance:
        """Whoever has no more to play already has their place."""
        placed = bool(line.place and line.place <= score.through)
        is_through = placed and line.note is not Note.FORFEITED
        return found.get(line, Chance(100 * is_through, certain=True))

    return blank._replace(lines=tuple((line, chance_of(line)) for line in score.places))


def _timing(table: View, score: Score) -> Timing:
    if not table.in_play:
        return Timing.BETWEEN_ROUNDS
    if table.level == Level.HARD:
        return Timing.WITHHELD
    return Timing.BEFORE_THIS_ROUND if score.round < score.length else Timing.HAND_BY_HAND


def _before_the_bets(table: View) -> dict[Place, Chance] | None:
    """From the standings, where only settled bets count."""
    score = table.score
    assert score
    assert score.match
    if score.round < score.length:
        lines = [line for line in score.places if not line.note]
    else:
        lines = [_line_of(score, seat) for seat in contenders(table)]
    standing = Standing(score.match, score.round, tuple(line.chips for line in lines))
    if (shares := ask(table, "chances", win_chance.before_the_bets, standing)) is None:
        return None
    return {line: Chance(round(100 * share)) for line, share in zip(lines, shares, strict=True)}


def _hand_by_hand(table: View) -> dict[Place, Chance] | None:
    position, score = match_position(table), table.score
    assert position
    assert position.round
    assert score
    # Someone who has forfeited since the deal still has cards, but cannot win.
    seats = {n: seat for n, seat in enumerate(position.seats) if seat and not seat.leaving}
    standing = position.standing._replace(chips=tuple(position.standing.chips[n] for n in seats))
    round_ = position.round._replace(seats=tuple(position.round.seats[n] for n in seats))
    if (shares := ask(table, "chances", win_chance.in_play, standing, round_)) is None:
        return None
    sure = decided(table, standing.match)
    return {
        _line_of(score, seat): Chance(round(100 * share), certain=seat.id in sure)
        for seat, share in zip(seats.values(), shares, strict=True)
    }


def _line_of(score: Score, seat: SeatState) -> Place:
    who = seat.player_id, seat.view.colour
    return next(line for line in score.places if (line.player_id, line.colour) == who)
