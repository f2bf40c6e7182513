"""A card is its rank and then its suit, as in a round record: "As", "Td"."""

from collections.abc import Sequence
from typing import NamedTuple

Card = str

RANKS = "A23456789TJQK"
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
ACE = 1
VALUES = {card: min(RANKS.index(card[0]) + 1, 10) for card in PACK}

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()


def card_name(card: Card) -> str:
    return f"{_RANK_NAMES[RANKS.index(card[0])]} of {SUITS[card[1]]}"


class Total(NamedTuple):
    points: int
    soft: bool

    def __str__(self) -> str:
        return f"soft {self.points}" if self.soft and self.points < 21 else str(self.points)


def total_of_values(values: Sequence[int]) -> Total:
    hard = sum(values)
    return Total(hard + 10, True) if hard <= 11 and ACE in values else Total(hard, False)


def total(cards: Sequence[Card]) -> Total:
    return total_of_values([VALUES[card] for card in cards])
