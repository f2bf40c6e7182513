"""How a contest stands, or how it ended. It never counts a bet until that is settled."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tables.engine.money import chips
from tables.models import Bankroll, Result

from .format import Contest, Entry, highest_bet, places, stage

if TYPE_CHECKING:
    from tables.play.game import Game


class Place(NamedTuple):
    place: int | None  # none, in a result that is not decided
    name: str
    chips: int
    colour: int
    player_id: int
    out: bool = False
    forfeited: bool = False

    @classmethod
    def of(cls, place: int | None, bankroll: Bankroll, held: int, out: bool) -> Place:
        who = bankroll.colour, bankroll.player_id
        return cls(place, bankroll.shown_name, held, *who, out, bankroll.forfeited)


class Score(NamedTuple):
    started: bool
    round: int  # in play, or else next
    length: int
    places: tuple[Place, ...]
    next_limit: int  # whole chips, if the limit rises after this round
    playing_on: bool

    @property
    def play_off(self) -> int:
        return max(self.round - self.length, 0)


class Ending(NamedTuple):
    public_id: str
    decided: bool
    rounds: int
    places: tuple[Place, ...]

    @property
    def winners(self) -> list[Place]:
        return [line for line in self.places if line.place == 1]


def score_of(game: Game) -> Score | None:
    table, way = game.table, game.format
    if not isinstance(way, Contest) or not table.length:
        return None
    number, lowest = way.round_number(game), chips(table.min_bet)
    entries = (Entry(seat.bankroll, seat.sitting.final_chips) for seat in game.seats)
    now, then = (
        highest_bet(stage(n, table.length), table.min_bet, table.max_bet)
        for n in (number, number + 1)
    )
    return Score(
        started=table.started_at is not None,
        round=number,
        length=table.length,
        places=tuple(
            Place.of(n, entry.bankroll, entry.chips, entry.chips < lowest)
            for n, entry in places(table, entries)
        ),
        next_limit=then if then > now else 0,
        playing_on=table.playing_on,
    )


def ending_of(result: Result) -> Ending:
    lines = (
        Place.of(row.place, row.bankroll, row.chips, row.chips < chips(row.bankroll.table.min_bet))
        for row in result.placings.select_related("bankroll__table")
    )
    return Ending(result.public_id, result.decided, result.rounds, tuple(lines))
