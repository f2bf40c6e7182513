import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from .cards import Card, Total, pack_of
from .errors import EngineError, RulesError
from .money import CHIP, at_odds
from .side_bets import PayTables, pay_tables
from .variants import VARIANTS
from .variants.standard import Standard

MAX_SEATS = 7
MAX_PENETRATION = 0.85
RANGES = {"decks": range(1, 9), "max_hands": range(1, 5), "max_cards": range(3, 22)}
CHOICES = {
    "natural_pays": ("3:2", "6:5", "1:1"),
    "win_pays": ("1:1", "3:2"),
    "double": ("any", "9-11", "10-11", "none"),
    "variant": tuple(VARIANTS),
}
_VARIANTS_NEED = {"hole_card": True, "win_pays": "1:1", "max_cards": None}
_DOUBLE_ON = {"9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}


@dataclass(frozen=True, slots=True)
class Rules:
    decks: int = 6
    penetration: float = 0.75
    dealer_hits_soft_17: bool = False
    hole_card: bool = True
    natural_pays: str = "3:2"
    win_pays: str = "1:1"
    natural_always_wins: bool = False
    dealer_wins_ties: bool = False
    double: str = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    surrender: bool = True
    insurance: bool = True
    max_cards: int | None = None
    variant: str = "standard"
    side_bets: PayTables = ()  # may be given as in JSON

    def __post_init__(self) -> None:
        object.__setattr__(self, "side_bets", pay_tables(self.side_bets))
        for key in KEYS:
            _check(key, getattr(self, key))
        for key, needed in _VARIANTS_NEED.items():
            if self.variant != "standard" and getattr(self, key) != needed:
                raise RulesError(key, f'must be {json.dumps(needed)} in "{self.variant}"')
        if at_odds(CHIP, self.natural_pays) < at_odds(CHIP, self.win_pays):
            raise RulesError("natural_pays", f"must not be less than win_pays ({self.win_pays})")
        if self.surrender and not self.hole_card:
            raise RulesError("surrender", "must be false when hole_card is false")

    @classmethod
    def from_json(cls, data: object) -> "Rules":
        if not isinstance(data, Mapping):
            raise EngineError('rules must be a JSON object, such as {"decks": 2}')
        for key in data:
            if key not in _FIELDS:
                raise RulesError(str(key)[:40], f"is unknown; the rules are {', '.join(_FIELDS)}")
        return cls(**data)

    def to_json(self) -> dict[str, Any]:
        """Only what differs from the defaults, which are part of the record format."""
        changed = {k: getattr(self, k) for k in KEYS if getattr(self, k) != getattr(DEFAULTS, k)}
        if self.side_bets:
            changed["side_bets"] = {key: list(pays) for key, pays in self.side_bets}
        return changed

    @property
    def hooks(self) -> Standard:
        return VARIANTS[self.variant]

    @property
    def pack(self) -> tuple[Card, ...]:
        return pack_of(self.hooks.ranks)

    @property
    def pays_naturals_at_once(self) -> bool:
        return self.natural_always_wins or self.hooks.pays_21_at_once

    def hard(self) -> "Rules":
        """These rules at the hard level."""
        return replace(self, dealer_hits_soft_17=True, dealer_wins_ties=True)

    def doubles_on(self, total: Total) -> bool:
        return self.double == "any" or (not total.soft and total.points in _DOUBLE_ON[self.double])

    def dealer_draws_on(self, total: Total) -> bool:
        return total.points < 17 or (self.dealer_hits_soft_17 and total == (17, True))


def _check(key: str, value: Any) -> None:
    if key in RANGES:
        span, optional = RANGES[key], key == "max_cards"
        valid = (type(value) is int and value in span) or (optional and value is None)
        allowed = f"{'null or ' if optional else ''}a whole number from {span[0]} to {span[-1]}"
    elif key in CHOICES:
        valid = value in CHOICES[key]
        allowed = "one of " + ", ".join(f'"{choice}"' for choice in CHOICES[key])
    elif key == "penetration":
        valid = type(value) in (int, float) and 0 <= value <= MAX_PENETRATION
        allowed = f"a number from 0 to {MAX_PENETRATION}"
    else:
        valid, allowed = type(value) is bool, "true or false"
    if not valid:
        raise RulesError(key, f"must be {allowed}, not {json.dumps(value, default=str)[:40]}")


_FIELDS = tuple(field.name for field in fields(Rules))
KEYS = tuple(key for key in _FIELDS if key != "side_bets")  # those that say how a hand is played
DEFAULTS = Rules()
