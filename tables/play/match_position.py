"""A match as the win chance takes it, read from what every watcher can see."""

from collections.abc import Container
from typing import NamedTuple

from tables.chances.match import Standing
from tables.engine.state import INSURANCE_ANSWERS, Event, Move, Phase, Round, Step

from .view import SeatState, View


class MatchPosition(NamedTuple):
    standing: Standing  # before this round's bets
    seats: tuple[SeatState | None, ...]  # in dealing order. None has left since the deal
    round: Round | None  # in play, with only its face-up cards


def match_position(table: View) -> MatchPosition | None:
    """None unless a match is under way."""
    score = table.score
    if not (score and score.match and score.started) or table.closed:
        return None
    if table.in_play:
        round_, by_place = _face_up(table), {seat.place: seat for seat in table.seats}
        held = tuple(seat.bet.chips for seat in round_.seats)
        dealt = tuple(by_place.get(place) for place in range(len(held)))
        return MatchPosition(Standing(score.match, score.round, held), dealt, round_)
    playing = [seat for seat in table.seats if seat.contending]
    first = next((n for n, seat in enumerate(playing) if seat.view.first), 0)
    order = (*playing[first:], *playing[:first])
    held = tuple(seat.view.chips for seat in order)
    return MatchPosition(Standing(score.match, score.round, held), order, None) if order else None


def before_move(table: View, number: int) -> tuple[Standing, Round]:
    """The round last dealt, as it stood before the move with this position in its record."""
    assert table.score
    assert table.score.match
    at = [n for n, event in enumerate(table.events) if event.step is Step.MOVE][number]
    before, made = table.events[at - 1], table.events[at]
    assert made.seat is not None
    if made.move in INSURANCE_ANSWERS:
        asked = {made.seat, *(place for place, seat in enumerate(made.seats) if seat.asked)}
        round_ = _round(table, before, asked, None)
    else:
        round_ = _round(table, before, set(), (made.seat, made.hand))
    held = tuple(seat.bet.chips for seat in before.seats)
    return Standing(table.score.match, table.round_number, held), round_


def _face_up(table: View) -> Round:
    asked = {seat.place for seat in table.seats if Move.DECLINE in seat.moves}
    return _round(table, table.events[-1], asked, table.turn)


def _round(
    table: View, after: Event, asked: Container[int | None], turn: tuple[int, int] | None
) -> Round:
    """No event marks the offer of insurance, so `asked` has the places that have yet to answer."""
    seats = tuple(seat._replace(asked=place in asked) for place, seat in enumerate(after.seats))
    phase = Phase.TURNS if turn else Phase.INSURANCE
    return Round(table.rules, seats, after.dealer, phase=phase, turn=turn)
