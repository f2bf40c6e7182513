"""The Hi-Lo count."""

from typing import NamedTuple

from tables.engine.cards import PACK
from tables.engine.money import CHIP
from tables.words.numbers import figure, signed

Seen = tuple[int, ...]  # face up since the shuffle: how many aces, twos and so on


def has_run_out(seen: Seen, decks: int) -> bool:
    """Whether at most a hole card is unseen, so that any more cards come from the discards."""
    return decks * len(PACK) - sum(seen) <= 1


class HiLo(NamedTuple):
    running: int
    true: float | None  # none once the shoe has run out: there are no decks to divide by

    @classmethod
    def of(cls, seen: Seen, decks: int) -> "HiLo":
        running = sum(seen[1:6]) - seen[0] - seen[9]
        if has_run_out(seen, decks):
            return cls(running, None)
        return cls(running, running * len(PACK) / (decks * len(PACK) - sum(seen)))


class Count(NamedTuple):
    """As a player reads it."""

    running: str
    true: str  # empty once the shoe has run out
    last_shoe: bool = False


def count_of(seen: Seen, decks: int) -> Count:
    running, true = HiLo.of(seen, decks)
    if true is None:
        return Count(signed(running * CHIP), "")
    return Count(signed(running * CHIP), figure(true, "+.1f") if running else "0")
