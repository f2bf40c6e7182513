"""The Hi-Lo count."""

from typing import NamedTuple

from tables.engine.rules import Rules
from tables.odds.indices import starting_count
from tables.words.numbers import figure

Seen = tuple[int, ...]  # face up since the shuffle: how many aces, twos and so on


def first_count(rules: Rules) -> int:
    """The running count of a new shoe."""
    return starting_count(rules) * rules.decks


def _unseen(seen: Seen, rules: Rules) -> int:
    return rules.decks * len(rules.pack) - sum(seen)


def has_run_out(seen: Seen, rules: Rules) -> bool:
    """Whether at most a hole card is unseen, so that any more cards come from the discards."""
    return _unseen(seen, rules) <= 1


class HiLo(NamedTuple):
    running: int
    true: float | None  # none once the shoe has run out: there are no decks to divide by

    @classmethod
    def of(cls, seen: Seen, rules: Rules) -> "HiLo":
        running = first_count(rules) + sum(seen[1:6]) - seen[0] - seen[9]
        if has_run_out(seen, rules):
            return cls(running, None)
        return cls(running, running * len(rules.pack) / _unseen(seen, rules))


class Count(NamedTuple):
    """As a player reads it."""

    running: str
    true: str  # empty once the shoe has run out
    last_shoe: bool = False


def count_of(seen: Seen, rules: Rules) -> Count:
    running, true = HiLo.of(seen, rules)
    if true is None:
        return Count(signed_count(running), "")
    return Count(signed_count(running), figure(true, "+.1f") if running else "0")


def signed_count(count: float) -> str:
    return figure(count, "+g") if count else "0"
