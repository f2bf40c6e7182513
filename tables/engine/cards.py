"""A card is its rank and then its suit, as in a round record: "As", "Td"."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

Card = str

RANKS = "A23456789TJQK"
SUITS = "shdc"
ACE = 1


@cache
def pack_of(ranks: str) -> tuple[Card, ...]:
    return tuple(rank + suit for suit in SUITS for rank in ranks)


PACK = pack_of(RANKS)
VALUES = {card: min(RANKS.index(card[0]) + 1, 10) for card in PACK}

_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", " \ufe0e\ufe0f")


def card_typed(text: str) -> Card | None:
    """Read "As", "AS", "a♠" or "10h"."""
    plain = unicodedata.normalize("NFKC", text).strip().translate(_SUIT_SIGNS)
    card = plain.replace("10", "T").capitalize()
    return card if card in VALUES else None


class Total(NamedTuple):
    points: int
    soft: bool


def total_of_values(values: Sequence[int]) -> Total:
    hard = sum(values)
    return Total(hard + 10, True) if hard <= 11 and ACE in values else Total(hard, False)


def total(cards: Sequence[Card]) -> Total:
    return total_of_values([VALUES[card] for card in cards])
