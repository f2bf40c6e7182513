"""How many heats there are, who plays in which, and how many go through."""

import secrets
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

T = TypeVar("T")

MOST_THROUGH = 3
MINUTES_A_ROUND, MINUTES_BETWEEN = 0.5, 5  # a guess, for a table of people who are also talking


class Plan(NamedTuple):
    heats: int
    through: int  # from each


def most_players(seats: int) -> int:
    """Any more, and the final could not seat one from each heat."""
    return seats * seats


def plan_for(players: int, seats: int) -> Plan | None:
    """None if they fit at one table."""
    if players <= seats:
        return None
    usual = 2 if players <= 14 else 3 if players <= 21 else ceil(players / 5)
    heats = min(max(usual, ceil(players / seats)), seats)
    return Plan(heats, min(seats // heats, MOST_THROUGH))


def drawn(players: Sequence[T], heats: int) -> list[list[T]]:
    shuffled = secrets.SystemRandom().sample(players, len(players))
    return [shuffled[first::heats] for first in range(heats)]


def minutes_for(rounds: int) -> int:
    """Of the heats and the final together, to the nearest five."""
    return 5 * round((2 * rounds * MINUTES_A_ROUND + MINUTES_BETWEEN) / 5)
