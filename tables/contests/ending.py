"""A contest's result, with what explains it."""

from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from tables.models import Contest, Entrant
from tables.play.score import Note, Place
from tables.play.viewer import Viewer
from tables.words import Words

from .format import format_of
from .places import Entry, place_of

ALSO_RAN = 7


class Lot(NamedTuple):
    """A tie in a heat that no play-off settled."""

    heat: int
    level: tuple[Words, ...]
    through: tuple[Words, ...]


class Ending(NamedTuple):
    public_id: str
    kind: Words
    day: date  # the operator's
    decided: bool
    length: int
    places: tuple[Place, ...]
    tied: tuple[Words, ...]  # who played off for first place
    tie: int | None  # the chips from which it was played off
    let_in: tuple[Words, ...]
    hinted: tuple[Words, ...]  # whom the host gave hints
    friendly: bool
    has_a_review: bool
    lots: tuple[Lot, ...]
    called_it: tuple[Words, ...]  # who backed the winner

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
    def won_in_a_play_off(self) -> bool:
        return any(line.note == Note.PLAY_OFF for line in self.winners)


def placed(contest: Contest) -> QuerySet[Entrant]:
    """Those whom its result lists, best first."""
    return contest.entrants.exclude(chips=None).select_related("bankroll")


def places_in(contest: Contest, entrants: list[Entrant]) -> tuple[Place, ...]:
    def line(one: Entrant) -> Place:
        place = place_of(contest, one.place, Entry(one.bankroll, one.chips or 0, one.fate))
        return place._replace(note=Note.HEAT, heat=one.heat) if one.heat and not one.fate else place

    in_order = sorted(entrants, key=lambda one: (one.place or 0, one.heat, -(one.chips or 0)))
    return tuple(map(line, in_order))


def ending_of(contest: Contest) -> Ending:
    assert contest.result_id
    entrants = list(placed(contest))
    tied = [one.bankroll for one in entrants if one.bankroll.tied_on and not one.heat]
    winners = [one.came_from_id for one in entrants if one.place == 1 and one.came_from_id]
    backers = contest.attendees.filter(backs__in=winners)
    return Ending(
        public_id=contest.result_id,
        kind=format_of(contest).title,
        day=timezone.localdate(contest.ended_at, timezone.get_default_timezone()),
        decided=contest.decided,
        length=contest.length,
        places=places_in(contest, entrants),
        tied=tuple(one.shown_name for one in tied),
        tie=tied[0].tied_on[0] if tied else None,
        let_in=tuple(one.bankroll.shown_name for one in entrants if one.let_in),
        hinted=tuple(one.bankroll.shown_name for one in entrants if one.bankroll.hinted),
        friendly=contest.friendly,
        has_a_review=contest.decided and format_of(contest).plays_matches,
        lots=_lots(contest) if any(one.heat for one in entrants) else (),
        called_it=tuple(one.shown_name for one in backers),
    )


def _lots(contest: Contest) -> tuple[Lot, ...]:
    level = contest.entrants.filter(by_lot=True).select_related("bankroll").order_by("heat", "lot")
    heats = ((heat, list(rows)) for heat, rows in groupby(level, lambda one: one.heat))
    return tuple(
        Lot(
            heat,
            tuple(one.bankroll.shown_name for one in rows),
            tuple(one.bankroll.shown_name for one in rows if not one.counted),
        )
        for heat, rows in heats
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
