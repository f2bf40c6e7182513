"""The Hi-Lo count."""

from typing import NamedTuple

from tables.engine.cards import PACK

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
