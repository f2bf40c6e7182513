from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random, randrange

from tables.common.fields import number_in
from tables.engine.rules import Rules
from tables.models import Player, Progress
from tables.words import Words

from . import services
from .drill import Drill, Fields, Question
from .memory import Memory


class FactDrill(Drill[Question]):
    """A list of facts to learn. Each can be asked in many ways, and a seed picks one."""

    name: str
    field_names: tuple[str, ...] = ("fact", "seed", "turn", "time")
    is_a_step = True
    streak_needed = 1  # right answers in a row, for a fact to be known

    def __init__(self, rules: Rules, player: Player | None) -> None:
        super().__init__(rules)
        self.player = player

    @property
    def game(self) -> str:
        """Progress is shared by all rules that give the same text."""
        return str(replace(self.rules, penetration=0, insurance=False, side_bets=()).to_json())

    @property
    def applies(self) -> bool:
        return True

    @property
    @abstractmethod
    def lesson(self) -> Sequence[Words]: ...

    @property
    @abstractmethod
    def facts(self) -> list[str]: ...

    @abstractmethod
    def ask(self, fact: str, chance: Random) -> Question: ...

    @cached_property
    def memory(self) -> Memory:
        rows = self.player.progress if self.player else Progress.objects.none()
        progress = rows.filter(game=self.game, drill=self.name).first() or Progress()
        return Memory(progress, self.facts, self.streak_needed)

    def next_fields(self) -> Fields:
        fact, turn = self.memory.next_fact(Random()), self.memory.progress.answers
        return {"fact": fact, "seed": str(randrange(10**9)), "turn": str(turn)}

    def question(self, fields: Fields) -> Question | None:
        fact = fields.get("fact", "")
        return self.ask(fact, Random(number_in(fields, "seed"))) if fact in self.facts else None

    def record(self, fields: Fields, answer: str, right: bool) -> None:
        assert self.player
        services.note_answer(
            player=self.player,
            drill=self.name,
            game=self.game,
            rules=self.rules,
            turn=number_in(fields, "turn"),
            fact=fields["fact"],
            answer=answer,
            right=right,
            time=number_in(fields, "time"),
        )
