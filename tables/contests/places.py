"""How entrants are placed. A bet never counts until it is settled."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tables.chances import match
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


def as_entrant(bankroll: Bankroll, held: int, position: int = 0) -> match.Entrant:
    return match.Entrant(position, held, bankroll.last_round, bankroll.tied_on)


def ranked(contest: Contest, entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
    """Best first. Equals share a place."""

    def merit(entry: Entry) -> tuple[object, ...]:
        if entry.fate == Fate.FORFEITED:
            return (0,)
        if entry.fate:
            return 1, entry.bankroll.last_round, entry.chips
        one = as_entrant(entry.bankroll, entry.chips)
        return 2, Match(contest.length, contest.terms.min_bet).merit(one)

    return ranked_by(merit, entries)


def ranked_by(
    merit: Callable[[Entry], tuple[object, ...]], entries: Iterable[Entry]
) -> list[tuple[int, Entry]]:
    best_first = sorted(entries, key=merit, reverse=True)
    first: dict[tuple[object, ...], int] = {}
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
