from collections.abc import Sequence
from typing import NamedTuple

from tables.engine.cards import RANKS, Card, Total


class Bonus(NamedTuple):
    """Why a 21 is paid as soon as it is made, and at what odds."""

    made_of: str
    odds: str


class Standard:
    """The hooks, with the plain game's answers."""

    ranks = RANKS  # of a pack, which has each in four suits
    pays_21_at_once = False
    doubles_on_any_cards = False
    rescues = False
    plays_split_aces = False
    has_free_stakes = False
    dealer_pushes_on: int | None = None  # a total over 21 that does not lose

    def bonus(self, cards: Sequence[Card], *, doubled: bool) -> Bonus | None:
        """For a 21 that is not a natural."""
        return None

    def doubles_free(self, total: Total) -> bool:
        return False

    def splits_free(self, value: int) -> bool:
        return False
