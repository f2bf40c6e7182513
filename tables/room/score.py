"""A contest's standing, as one viewer wants it."""

from typing import NamedTuple

from tables.contests.places import Ending, Place
from tables.play.snapshot import SeatState, Snapshot
from tables.play.viewer import Viewer

ALSO_RAN = 7


class ScoreBar(NamedTuple):
    round: int
    length: int
    play_off: int
    limit: int
    next_limit: int
    leader: Place | None  # none while the lead is shared
    me: Place | None
    players: int
    gap: int  # to the leader; for the leader, to the next
    challenge: str = ""  # its token: my place is then on its board

    @property
    def finished(self) -> int:
        return self.round - 1

    @property
    def last_round(self) -> bool:
        return self.round == self.length


class Podium(NamedTuple):
    ending: Ending
    mine: tuple[Place, ...] = ()
    offer_password: bool = False

    @property
    def top(self) -> list[Place]:
        return [line for line in self.ending.places if line.place and line.place <= 3][:3]

    @property
    def rest(self) -> tuple[Place, ...]:
        """Of a crowd, the next few and the viewer."""
        below = self.ending.places[len(self.top) :]
        return tuple(line for n, line in enumerate(below) if n < ALSO_RAN or line in self.mine)

    @property
    def unlisted(self) -> int:
        return len(self.ending.places) - len(self.top) - len(self.rest)


def score_bar(table: Snapshot, seat: SeatState | None) -> ScoreBar | None:
    score = table.score
    if not score or not score.started or not score.places:
        return None
    first, *others = score.places
    me = next((line for line in score.places if seat and line.name == seat.view.name), None)
    rival = others[0] if others and me in (first, None) else first
    return ScoreBar(
        round=score.round,
        length=score.length,
        play_off=score.play_off,
        limit=table.limits.max_bet,
        next_limit=score.next_limit,
        leader=None if others and others[0].place == 1 else first,
        me=me,
        players=len(score.places),
        gap=(me or first).chips - rival.chips,
        challenge=table.challenge,
    )


def podium(ending: Ending, viewer: Viewer) -> Podium:
    mine = tuple(line for line in ending.places if line.player_id == viewer.player_id)
    return Podium(ending, mine, bool(mine) and viewer.guest)
