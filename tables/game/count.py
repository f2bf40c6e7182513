"""The Hi-Lo count."""

from typing import NamedTuple

from tables.engine.cards import PACK

Seen = tuple[int, ...]  # face up since the shuffle: how many aces, twos and so on


class HiLo(NamedTuple):
    running: int
    true: float

    @classmethod
    def of(cls, seen: Seen, decks: int) -> "HiLo":
        running = sum(seen[1:6]) - seen[0] - seen[9]
        unseen = max(decks * len(PACK) - sum(seen), 1)
        return cls(running, running * len(PACK) / unseen)
