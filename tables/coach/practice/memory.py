"""What someone knows of a drill's facts, and so which to ask next. Time is counted in answers."""

from random import Random
from typing import NamedTuple

from tables.models import Progress

AFTER_A_MISS, AFTER_A_RECOVERY, WHEN_KNOWN = 3, 8, 40  # answers until a fact comes back


class Recall(NamedTuple):
    streak: int = 0  # right answers since the last miss
    due: int = 0
    missed_with: str = ""  # the last wrong answer


class Memory:
    def __init__(self, progress: Progress, facts: list[str], streak_needed: int) -> None:
        self.progress, self.facts, self.streak_needed = progress, facts, streak_needed

    def recall(self, fact: str) -> Recall:
        return Recall(*self.progress.facts.get(fact, ()))

    def knows(self, fact: str) -> bool:
        """What has once been missed must be answered rightly twice running."""
        recall = self.recall(fact)
        return recall.streak >= max(self.streak_needed, 2 if recall.missed_with else 1)

    @property
    def errors(self) -> dict[str, str]:
        """The wrong answer given to each fact that has not been learned since."""
        missed = {fact: self.recall(fact).missed_with for fact in self.facts}
        return {fact: answer for fact, answer in missed.items() if answer and not self.knows(fact)}

    @property
    def asked(self) -> int:
        return sum(fact in self.progress.facts for fact in self.facts)

    @property
    def done(self) -> int:
        if self.streak_needed > 1:
            return sum(min(self.recall(f).streak, self.streak_needed) for f in self.facts)
        return sum(map(self.knows, self.facts))

    @property
    def goal(self) -> int:
        return len(self.facts) * self.streak_needed

    @property
    def mastered(self) -> bool:
        return self.done == self.goal

    def next_fact(self, chance: Random | None = None) -> str:
        """A miss that is due, or else something new, or else what has been known longest.
        With no `chance`, new facts come in their order."""
        due = {fact: self.recall(fact).due for fact in self.facts if fact in self.progress.facts}
        shaky = [fact for fact in due if not self.knows(fact)]
        overdue = [fact for fact in shaky if due[fact] <= self.progress.answers]
        new = [fact for fact in self.facts if fact not in due]
        if new and not overdue:
            return chance.choice(new) if chance else new[0]
        known = [fact for fact in due if fact not in shaky]
        return min(overdue or known or shaky, key=due.__getitem__)


def remember(progress: Progress, fact: str, answer: str, right: bool) -> None:
    before = Recall(*progress.facts.get(fact, ()))
    progress.answers += 1
    streak = before.streak + 1 if right else 0
    missed_with = before.missed_with if right else answer
    wait = WHEN_KNOWN * streak**2
    if missed_with and streak < 2:
        wait = AFTER_A_RECOVERY if right else AFTER_A_MISS
    progress.facts[fact] = Recall(streak, progress.answers + wait, missed_with)
