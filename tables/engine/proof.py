"""A finished shoe's proof, and the check of one. docs/fairness.md specifies both."""

import re
from collections.abc import Iterable
from typing import Any

from .cards import RANKS
from .errors import EngineError
from .record import Record, as_printed, quoted, replay
from .rules import RANGES, Rules
from .shoe import PLAYER_SEED, VERSION, VERSION_WITH_A_PACK, Seeds, Shoe, is_spent, pack_if_named
from .variants import VARIANTS

_HEX = re.compile(r"[0-9a-f]{64}")
_OTHER_PACKS = sorted({variant.ranks for variant in VARIANTS.values()} - {RANKS})


class BadProof(EngineError):
    pass


def write(seeds: Seeds, rounds: Iterable[dict[str, Any]]) -> dict[str, Any]:
    return {
        "version": seeds.version,
        "table": seeds.table,
        "shoe": seeds.number,
        "decks": seeds.decks,
        **pack_if_named(seeds.ranks),
        "commitment": seeds.commitment,
        "server_seed": seeds.server_seed,
        "player_seeds": list(seeds.player_seeds),
        "rounds": list(rounds),
    }


def _text(value: object, pattern: re.Pattern[str]) -> bool:
    return isinstance(value, str) and bool(pattern.fullmatch(value))


def is_public_id(value: object) -> bool:
    return _text(value, re.compile(r"[a-z0-9]{1,64}"))


def check_shapes(proof: dict[str, Any], shapes: dict[str, tuple[bool, str]]) -> None:
    """`shapes` says whether each key is as it should be, and how that is. Every proof has more."""
    get = proof.get
    version = get("version") if type(get("version")) is int else None
    known = {"version": (version in (VERSION, VERSION_WITH_A_PACK), "1 or 2")}
    common = {
        "pack": (version == VERSION or get("pack") in _OTHER_PACKS, quoted(*_OTHER_PACKS)),
        "decks": (type(get("decks")) is int and get("decks") in RANGES["decks"], "from 1 to 8"),
        "commitment": (_text(get("commitment"), _HEX), "64 lower-case hex digits"),
        "server_seed": (_text(get("server_seed"), _HEX), "64 lower-case hex digits"),
    }
    for key, (valid, shape) in (known | shapes | common).items():
        if not valid:
            raise BadProof(f'"{key}" must be {shape}' if key in proof else f'"{key}" is missing')


def ranks_of(proof: dict[str, Any]) -> str:
    """Once its shapes have been checked."""
    return RANKS if proof["version"] == VERSION else str(proof["pack"])


def check_pack(rules: Rules, ranks: str) -> None:
    if rules.hooks.ranks != ranks:
        raise BadProof(f"its rules need the pack {rules.hooks.ranks}, and the proof's is {ranks}")


def _seeds(proof: Any) -> Seeds:
    if not isinstance(proof, dict):
        raise BadProof("a proof must be a JSON object")
    get = proof.get
    players = get("player_seeds")
    shapes = {
        "table": (is_public_id(get("table")), "a table's public id"),
        "shoe": (type(get("shoe")) is int, "a whole number"),
        "player_seeds": (
            isinstance(players, list) and all(_text(seed, PLAYER_SEED) for seed in players),
            "a list of seeds, each of 32 to 64 lower-case hex digits",
        ),
        "rounds": (isinstance(get("rounds"), list), "a list of round records"),
    }
    check_shapes(proof, shapes)
    parts = (proof[key] for key in ("table", "shoe", "decks", "server_seed"))
    table, number, decks, server_seed = parts
    return Seeds(table, number, decks, server_seed, tuple(proof["player_seeds"]), ranks_of(proof))


def check(proof: Any) -> tuple[Seeds, int]:
    """Its seeds and how many cards it covers. Raises BadProof at the first thing that is wrong."""
    seeds = _seeds(proof)
    if seeds.commitment != proof["commitment"]:
        raise BadProof("the commitment does not match the server seed, table, shoe and decks")
    dealt, before = 0, None
    for index, data in enumerate(proof["rounds"], 1):
        try:
            record = Record.from_json(data)
            _check_sequence(seeds, record.rules, data.get("round"), before, dealt)
            check_round(record, Shoe(seeds, dealt), data.get("expect"))
        except EngineError as error:
            raise BadProof(f"round {index} of the file: {error}") from None
        dealt, before = dealt + len(record.cards), (data["round"], record.rules)
    return seeds, dealt


def _check_sequence(
    seeds: Seeds, rules: Rules, number: object, before: tuple[int, Rules] | None, dealt: int
) -> None:
    if type(number) is not int:
        raise BadProof('"round" must be its number at the table')
    if rules.decks != seeds.decks:
        raise BadProof(f"its rules have {rules.decks} decks, and the shoe has {seeds.decks}")
    check_pack(rules, seeds.ranks)
    if before and number != before[0] + 1:
        raise BadProof(f"a round is missing or out of place: number {number} follows {before[0]}")
    if before and rules != before[1]:
        raise BadProof("its rules differ from those of the round before")
    if before and is_spent(rules, dealt):
        raise BadProof("it was dealt after the shoe should have been shuffled")


def check_round(record: Record, shoe: Shoe, expected: object) -> None:
    _check_cards(record, shoe)
    _check_payouts(record, as_printed(expected))


def _check_cards(record: Record, shoe: Shoe) -> None:
    for index, card in enumerate(record.cards):
        if card != shoe[index]:
            hint = "" if index or shoe.offset else " (was a player's seed or a round changed?)"
            raise BadProof(f"card {index + 1} is {card}, but the seeds give {shoe[index]}{hint}")


def _check_payouts(record: Record, expected: object) -> None:
    result = replay(record)
    if result.refused:
        raise BadProof(f"move {result.refused[0] + 1} is not legal")
    if not result.round.finished:
        raise BadProof("its moves stop before it ends")
    if len(result.round.cards) < len(record.cards):
        raise BadProof("it lists cards that were never dealt")
    if not isinstance(expected, dict):
        raise BadProof('"expect" must hold what was paid')
    for key, value in result.to_json().items():
        if expected.get(key) != value:
            what = "the payout" if key == "chips" else f'"{key}"'
            stated = quoted(expected.get(key))
            raise BadProof(
                f"{what} is wrong: the file has {stated}, the rules give {quoted(value)}"
            )
