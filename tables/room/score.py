"""A contest's standing, as one viewer wants it."""

from typing import NamedTuple

from tables.play.score import Place
from tables.play.view import SeatState, View


class ScoreBar(NamedTuple):
    round: int
    length: int
    play_off: int
    limit: int
    next_limit: int
    leader: Place | None  # none while the lead is shared
    me: Place | None
    players: int
    gap: int | None  # to whomever I must finish above. None outside a play-off
    elsewhere: str  # the page that has my place, if my rivals are at other tables
    heat: int | None
    through: int

    @property
    def finished(self) -> int:
        return self.round - 1

    @property
    def last_round(self) -> bool:
        return self.round == self.length


def score_bar(table: View, seat: SeatState | None) -> ScoreBar | None:
    score = table.score
    if not score or not score.started or not score.places:
        return None
    first, *others = score.places
    me = next((line for line in score.places if seat and line.name == seat.view.name), None)
    rivals = [line for line in score.places if line is not (me or first)]
    rival = rivals[min(score.through if me else 1, len(rivals)) - 1] if rivals else first
    left_out = score.play_off and seat and not seat.contending
    return ScoreBar(
        round=score.round,
        length=score.length,
        play_off=score.play_off,
        limit=table.limits.max_bet,
        next_limit=score.next_limit,
        leader=None if others and others[0].place == 1 else first,
        me=me,
        players=len(score.places),
        gap=None if left_out else (me or first).chips - rival.chips,
        elsewhere=table.elsewhere,
        heat=score.heat,
        through=score.through,
    )
