"""How entrants are placed. A bet never counts until it is settled."""

from collections.abc import Iterable
from typing import NamedTuple

from tables.chances.match import Match
from tables.models import Bankroll, Contest, Entrant
from tables.play.score import Note, Place

Fate = Entrant.Fate


class Entry(NamedTuple):
    bankroll: Bankroll
    chips: int
    fate: str = ""


def is_out(contest: Contest, held: int) -> bool:
    return Match(contest.length, contest.terms.min_bet).is_out(held)


def ranked(contest: Contest, entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
    """Best first. Equals share a place."""

    def merit(entry: Entry) -> tuple[int, ...]:
        reached = entry.bankroll.last_round
        if entry.fate == Fate.FORFEITED:
            return (0,)
        if entry.fate:
            return 1, reached, entry.chips
        return 2, *Match(contest.length, contest.terms.min_bet).merit(entry.chips, reached)

    best_first = sorted(entries, key=merit, reverse=True)
    first: dict[tuple[int, ...], int] = {}
    return [(first.setdefault(merit(entry), n), entry) for n, entry in enumerate(best_first, 1)]


def place_of(contest: Contest, place: int | None, entry: Entry) -> Place:
    one, note = entry.bankroll, None
    if entry.fate:
        note = Note(entry.fate)
    elif one.last_round > contest.length:
        note = Note.PLAY_OFF
    elif is_out(contest, entry.chips):
        note = Note.OUT
    return Place(
        place, one.shown_name, entry.chips, one.colour, one.player_id, note, one.last_round
    )


def places(contest: Contest, entries: Iterable[Entry]) -> tuple[Place, ...]:
    return tuple(place_of(contest, *line) for line in ranked(contest, entries))
