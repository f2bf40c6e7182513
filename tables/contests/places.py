"""How entrants are placed. A bet never counts until it is settled."""

from collections.abc import Iterable
from typing import NamedTuple

from tables.engine.money import chips
from tables.models import Bankroll, Contest, Entrant
from tables.play.score import Note, Place

Fate = Entrant.Fate


class Entry(NamedTuple):
    bankroll: Bankroll
    chips: int
    fate: str = ""


def is_out(contest: Contest, held: int) -> bool:
    return held < chips(contest.terms.min_bet)


def ranked(contest: Contest, entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
    """Best first. Equals share a place."""

    def merit(entry: Entry) -> tuple[int, ...]:
        reached, still_in = entry.bankroll.last_round, not is_out(contest, entry.chips)
        if entry.fate == Fate.FORFEITED:
            return (0,)
        if entry.fate:
            return 1, reached, entry.chips
        play_offs = max(reached - contest.length, 0)
        return 2, play_offs, still_in, entry.chips if still_in else reached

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
