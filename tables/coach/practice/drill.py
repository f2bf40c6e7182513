from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Generic, NamedTuple, TypeVar

from tables.coach.advice import Advice
from tables.engine.rules import Rules
from tables.words import Words

Asked = TypeVar("Asked")


class Judged(NamedTuple):
    right: bool
    headline: str
    reason: str  # short enough to remember
    advice: Advice | None = None


class Drill(ABC, Generic[Asked]):
    """One thing to learn, under one set of rules. It is a list of facts, each of which can be
    asked in many ways. The same chance gives the same question, so none is stored."""

    name: str
    title: Words
    template: str  # in templates/practice/
    run_needed = 1  # right answers in a row, for a fact to be known
    is_a_step = True

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def game(self) -> str:
        """Progress is shared by all rules that give the same text."""
        return str(replace(self.rules, penetration=0, insurance=False).to_json())

    @property
    def applies(self) -> bool:
        return True

    @property
    def ready(self) -> bool:
        """False while the solver is still at work. Nothing below may be asked for until then."""
        return True

    @property
    @abstractmethod
    def lesson(self) -> Sequence[Words]: ...

    @property
    @abstractmethod
    def facts(self) -> list[str]: ...

    @abstractmethod
    def ask(self, fact: str, chance: Random) -> Asked: ...

    @abstractmethod
    def judge(self, asked: Asked, answer: str) -> Judged | None:
        """None, for what is no answer to the question."""
