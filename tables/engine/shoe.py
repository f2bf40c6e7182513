"""A shoe's order follows from its seeds alone. docs/fairness.md specifies every byte."""

import hashlib
import hmac
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from .cards import RANKS, Card, pack_of
from .rules import Rules

VERSION = 1
VERSION_WITH_A_PACK = 2  # for any pack but the full one
PLAYER_SEED = re.compile(r"[0-9a-f]{32,64}")


def version_for(ranks: str) -> int:
    return VERSION if ranks == RANKS else VERSION_WITH_A_PACK


def pack_if_named(ranks: str) -> dict[str, str]:
    """What a proof, and its committed text, say of the pack."""
    return {} if ranks == RANKS else {"pack": ranks}


@dataclass(frozen=True, slots=True)
class Seeds:
    table: str  # its public id
    number: int
    decks: int
    server_seed: str
    player_seeds: tuple[str, ...] = ()
    ranks: str = RANKS

    @property
    def version(self) -> int:
        return version_for(self.ranks)

    @property
    def committed(self) -> str:
        shoe = self.table, self.number, self.decks, *pack_if_named(self.ranks).values()
        return ":".join(map(str, ("blackjack", self.version, *shoe, self.server_seed)))

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.committed.encode()).hexdigest()

    def words(self, label: str) -> Iterator[int]:
        """An endless run of 32-bit numbers. Each label gives a different one."""
        key, players = self.committed.encode(), ",".join(sorted(self.player_seeds))
        for block in count():
            digest = hmac.digest(key, f"{players}:{label}:{block}".encode(), "sha256")
            yield from struct.unpack(">8I", digest)


def below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of `bound` would favour the small results.
    limit = 2**32 - 2**32 % bound
    while (word := next(words)) >= limit:
        pass
    return word % bound


def shuffled(cards: Sequence[Card], words: Iterator[int]) -> tuple[Card, ...]:
    result = list(cards)
    for last in range(len(result) - 1, 0, -1):
        other = below(last + 1, words)
        result[last], result[other] = result[other], result[last]
    return tuple(result)


@lru_cache(maxsize=512)
def order(seeds: Seeds) -> tuple[Card, ...]:
    return shuffled(pack_of(seeds.ranks) * seeds.decks, seeds.words("shoe"))


@dataclass(frozen=True, slots=True)
class Shoe:
    """The supply for a round that starts `offset` cards in: the rest, the discards, new packs."""

    seeds: Seeds
    offset: int = 0

    def __getitem__(self, index: int, /) -> Card:
        cards = order(self.seeds)
        if self.offset + index < len(cards):
            return cards[self.offset + index]
        if index < len(cards):
            discards = shuffled(cards[: self.offset], self.seeds.words("discards"))
            return discards[self.offset + index - len(cards)]
        pack = pack_of(self.seeds.ranks)
        opened, place = divmod(index - len(cards), len(pack))
        return shuffled(pack, self.seeds.words(f"pack{opened}"))[place]


def is_spent(rules: Rules, dealt: int) -> bool:
    """Whether a shoe is shuffled after a round that leaves `dealt` of its cards used."""
    return dealt >= rules.penetration * rules.decks * len(rules.pack)
