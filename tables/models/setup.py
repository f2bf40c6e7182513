from dataclasses import dataclass, fields
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy

from tables.engine.rules import MAX_SEATS, Rules


class Level(models.TextChoices):
    EASY = "easy", gettext_lazy("Easy")
    HARD = "hard", gettext_lazy("Hard")


@dataclass(frozen=True)
class Setup:
    """What a host chooses for a game. Amounts are whole chips."""

    format: str = "table"
    name: str = "Casino"  # of the preset, when it was chosen
    preset: str = "casino"  # its key
    house_rules: bool = False  # the rules differ from the preset's
    rules: Rules = Rules()  # noqa: RUF009 (it is frozen)
    level: str = Level.EASY
    seats: int = MAX_SEATS
    starting_chips: int = 1000
    min_bet: int = 5
    max_bet: int = 500
    rebuys: bool = True
    clock_seconds: int | None = 30
    hints: bool | None = None  # None: as is usual for the format
    quick: bool = False
    chances: bool = True  # a match shows everyone's chance of winning
    rounds: int | None = None  # of a contest
    hours: int = 24  # for which a challenge is open
    held: bool = False  # a challenge starts when its host says so
    against: str = ""  # a level of bots, in a match that counts in one person's record against them

    @property
    def rules_in_force(self) -> Rules:
        return self.rules.hard() if self.level == Level.HARD else self.rules

    def to_json(self) -> dict[str, Any]:
        chosen = {field.name: getattr(self, field.name) for field in fields(self)}
        return chosen | {"rules": self.rules.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Setup":
        chosen: dict[str, Any] = stored | {"rules": Rules.from_json(stored.get("rules", {}))}
        return cls(**chosen)
