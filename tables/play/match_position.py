"""A match as the win chance takes it, read from what every watcher can see."""

from typing import NamedTuple

from tables.chances.match import Standing
from tables.engine.state import Move, Phase, Round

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


def _face_up(table: View) -> Round:
    last = table.events[-1]
    # No event marks the offer of insurance.
    asked = {seat.place for seat in table.seats if Move.DECLINE in seat.moves}
    seats = tuple(seat._replace(asked=place in asked) for place, seat in enumerate(last.seats))
    phase = Phase.TURNS if table.turn else Phase.INSURANCE
    return Round(table.rules, seats, last.dealer, phase=phase, turn=table.turn)
