"""How the players stand, at a table that is played for places. Only settled bets count."""

from enum import StrEnum
from typing import NamedTuple

from tables.chances.match import Match, stage
from tables.words import Words


class Note(StrEnum):
    """Why a place may not follow from the chips beside it."""

    OUT = "out"
    UNFINISHED = "unfinished"
    DROPPED = "dropped"
    FORFEITED = "forfeited"
    PLAY_OFF = "play-off"
    HEAT = "heat"  # they went no further


class Place(NamedTuple):
    place: int | None  # none, in a result with no winner
    name: Words
    chips: int
    colour: int
    player_id: int
    note: Note | None
    rounds: int  # the number of the last that they were dealt
    heat: int = 0  # with that note


class Score(NamedTuple):
    started: bool
    round: int  # in play, or else next
    length: int
    places: tuple[Place, ...]
    next_limit: int  # whole chips, if the limit rises after this round
    playing_on: bool
    heat: int | None  # see the model `Table`
    through: int  # how many go through from it
    elsewhere: str  # the page where the rivals are, if they are at other tables
    match: Match | None  # its rules, if the rivals are all at this table
    against_bots: bool  # it counts in its one player's record against them

    @property
    def stage(self) -> int:
        """How many times the limit has risen."""
        return stage(self.round, self.length)

    @property
    def play_off(self) -> int:
        return max(self.round - self.length, 0)
