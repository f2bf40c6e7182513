"""A contest's result, with what explains it."""

from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from tables.models import Contest, Entrant, Play
from tables.play.score import Note, Place
from tables.play.viewer import Viewer
from tables.words import Words

from .format import format_of
from .places import Entry, place_of

ALSO_RAN = 7


class Ending(NamedTuple):
    public_id: str
    kind: Words
    day: date  # the operator's
    decided: bool
    length: int
    places: tuple[Place, ...]
    tie: int | None  # the chips from which it was played off
    let_in: tuple[Words, ...]
    friendly: bool
    has_a_review: bool

    @property
    def winners(self) -> list[Place]:
        return [line for line in self.places if line.place == 1]

    @property
    def winner_names(self) -> list[Words]:
        return [line.name for line in self.winners]

    @property
    def was_played(self) -> bool:
        return any(line.rounds for line in self.places)

    @property
    def tied(self) -> list[Words]:
        return [line.name for line in self.places if line.rounds > self.length]

    @property
    def won_in_a_play_off(self) -> bool:
        return any(line.note == Note.PLAY_OFF for line in self.winners)


def placed(contest: Contest) -> QuerySet[Entrant]:
    """Those whom its result lists, best first."""
    return contest.entrants.exclude(chips=None).select_related("bankroll")


def places_in(contest: Contest, entrants: list[Entrant]) -> tuple[Place, ...]:
    lines = ((one.place, Entry(one.bankroll, one.chips or 0, one.fate)) for one in entrants)
    in_order = sorted(lines, key=lambda line: line[0] or -line[1].chips)
    return tuple(place_of(contest, *line) for line in in_order)


def ending_of(contest: Contest) -> Ending:
    assert contest.result_id
    entrants, tie = list(placed(contest)), None
    if tied := [one.bankroll for one in entrants if one.bankroll.last_round > contest.length]:
        tie = Play.objects.get(bankroll=tied[0], round__number=contest.length).balance
    return Ending(
        public_id=contest.result_id,
        kind=format_of(contest).title,
        day=timezone.localdate(contest.ended_at, timezone.get_default_timezone()),
        decided=contest.decided,
        length=contest.length,
        places=places_in(contest, entrants),
        tie=tie,
        let_in=tuple(one.bankroll.shown_name for one in entrants if one.let_in),
        friendly=contest.friendly,
        has_a_review=contest.decided and format_of(contest).plays_matches,
    )


class Podium(NamedTuple):
    """An ending, as one viewer wants it."""

    ending: Ending
    mine: tuple[Place, ...]
    offer_password: bool
    is_own: bool = True  # or else it is a later game's, at the club's link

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


def podium(ending: Ending, viewer: Viewer) -> Podium:
    mine = tuple(line for line in ending.places if line.player_id == viewer.player_id)
    return Podium(ending, mine, bool(mine) and viewer.guest)
