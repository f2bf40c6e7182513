"""A challenge's cards, and its proof. docs/fairness.md specifies both."""

import hashlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import proof, shoe
from .cards import RANKS
from .errors import EngineError
from .proof import BadProof
from .record import Record

KIND = "challenge"


class Seeds(NamedTuple):
    challenge: str  # its public id
    length: int
    decks: int
    server_seed: str
    ranks: str = RANKS

    @property
    def committed(self) -> dict[str, Any]:
        """The parts of the committed text, in order."""
        return {
            "version": shoe.version_for(self.ranks),
            "challenge": self.challenge,
            "length": self.length,
            "decks": self.decks,
            **shoe.pack_if_named(self.ranks),
            "server_seed": self.server_seed,
        }

    @property
    def commitment(self) -> str:
        text = ":".join(map(str, ("blackjack-challenge", *self.committed.values())))
        return hashlib.sha256(text.encode()).hexdigest()

    def for_round(self, number: int) -> shoe.Seeds:
        return shoe.Seeds(self.challenge, number, self.decks, self.server_seed, ranks=self.ranks)


def write(seeds: Seeds, entries: Iterable[list[dict[str, Any]]]) -> dict[str, Any]:
    return {
        "kind": KIND,
        **seeds.committed,
        "commitment": seeds.commitment,
        "entries": [{"rounds": rounds} for rounds in entries],
    }


def is_one(data: object) -> bool:
    return isinstance(data, dict) and data.get("kind") == KIND


def check(data: dict[str, Any]) -> tuple[Seeds, int]:
    """Its seeds and how many rounds it covers. Raises BadProof at the first thing that is wrong."""
    get = data.get
    entries = get("entries")
    listed = isinstance(entries, list) and all(
        isinstance(entry, dict) and isinstance(entry.get("rounds"), list) for entry in entries
    )
    proof.check_shapes(
        data,
        {
            "challenge": (proof.is_public_id(get("challenge")), "a challenge's public id"),
            "length": (type(get("length")) is int, "a whole number"),
            "entries": (listed, 'a list of objects, each with its "rounds"'),
        },
    )
    seeds = Seeds(
        data["challenge"], data["length"], data["decks"], data["server_seed"], proof.ranks_of(data)
    )
    if seeds.commitment != data["commitment"]:
        raise BadProof("the commitment does not match the server seed, challenge, length and decks")
    rules = set()
    for index, entry in enumerate(data["entries"], 1):
        for number, played in enumerate(entry["rounds"], 1):
            try:
                record = Record.from_json(played)
                rules.add(record.rules)
                if played.get("round") != number or number > seeds.length:
                    raise BadProof("it is missing, or out of place")
                if len(rules) > 1 or record.rules.decks != seeds.decks:
                    raise BadProof("its rules are not those of the challenge")
                proof.check_pack(record.rules, seeds.ranks)
                proof.check_round(record, shoe.Shoe(seeds.for_round(number)), played.get("expect"))
            except EngineError as error:
                raise BadProof(f"entry {index}, round {number}: {error}") from None
    return seeds, sum(len(entry["rounds"]) for entry in data["entries"])
