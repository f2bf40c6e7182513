"""What the drill page needs of every drill."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from tables.chances.verdicts import Choice
from tables.coach.advice import Advice, explain
from tables.coach.match_advice import MatchAdvice, choice_name
from tables.coach.questions import HandQuestion
from tables.coach.rulings import Ruling
from tables.coach.solutions import solution
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.house_rules.fields import query_for
from tables.odds.solver import Solution
from tables.words import Words

Question = TypeVar("Question")
Fields = Mapping[str, str]  # a question travels in the form's hidden fields, so none is stored


class Feedback(NamedTuple):
    right: bool
    headline: str
    reason: str = ""  # short enough to remember
    advice: Advice | MatchAdvice | None = None


def verdict_on(choice: Choice, right: bool) -> Feedback:
    headline = _("%(move)s is right") if right else _("%(move)s is a mistake")
    return Feedback(right, headline % {"move": choice_name(choice)})


class Drill(ABC, Generic[Question]):
    title: Words
    template: str  # in templates/coach/practice/
    field_names: tuple[str, ...]

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def query(self) -> str:
        """For the drill's own address."""
        return query_for(self.rules)

    @property
    def ready(self) -> bool:
        """False while the solver is still at work. Nothing below may be called until then."""
        return True

    def fields_in(self, sent: Mapping[str, Any]) -> Fields:
        return {key: sent[key] for key in self.field_names if key in sent}

    @abstractmethod
    def next_fields(self) -> Fields: ...

    @abstractmethod
    def question(self, fields: Fields) -> Question | None: ...

    @abstractmethod
    def judge(self, question: Question, answer: str) -> Feedback | None:
        """None, for what is no answer to the question."""

    @abstractmethod
    def record(self, fields: Fields, answer: str, right: bool) -> None: ...


class HandDrill(Drill[HandQuestion]):
    """Asks for the best move, and judges it as a table would."""

    @cached_property
    def _solved(self) -> Solution | None:
        return solution(self.rules)

    @property
    def solved(self) -> Solution:
        assert self._solved
        return self._solved

    @property
    def ready(self) -> bool:
        return bool(self._solved)

    def judge(self, question: HandQuestion, answer: str) -> Feedback | None:
        if answer not in question.position.legal:
            return None
        ruling, move = Ruling(self.solved, question.position, question.seen), Move(answer)
        return verdict_on(move, ruling.allows(move))._replace(advice=explain(ruling, move))
