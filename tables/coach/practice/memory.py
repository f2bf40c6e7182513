"""What someone knows of a drill's facts, and so which to ask next. Time is counted in answers."""

from random import Random
from typing import NamedTuple

from tables.models import Progress

AFTER_A_MISS, AFTER_A_RECOVERY, WHEN_KNOWN = 3, 8, 40  # answers until a fact comes back


class Trace(NamedTuple):
    run: int = 0  # right answers since the last miss
    due: int = 0
    missed_with: str = ""  # the last wrong answer


class Memory:
    def __init__(self, progress: Progress, facts: list[str], run_needed: int = 1) -> None:
        self.progress, self.facts, self.run_needed = progress, facts, run_needed

    def trace(self, fact: str) -> Trace | None:
        stored = self.progress.facts.get(fact)
        return Trace(*stored) if stored else None

    def knows(self, fact: str) -> bool:
        """What has once been missed must be answered rightly twice running."""
        trace = self.trace(fact) or Trace()
        return trace.run >= max(self.run_needed, 2 if trace.missed_with else 1)

    @property
    def errors(self) -> dict[str, str]:
        """The wrong answer given to each fact that has not been learned since."""
        shaky = ((fact, self.trace(fact)) for fact in self.facts if not self.knows(fact))
        return {fact: trace.missed_with for fact, trace in shaky if trace and trace.missed_with}

    @property
    def asked(self) -> int:
        return sum(fact in self.progress.facts for fact in self.facts)

    @property
    def done(self) -> int:
        if self.run_needed > 1:
            return sum(min((self.trace(f) or Trace()).run, self.run_needed) for f in self.facts)
        return sum(map(self.knows, self.facts))

    @property
    def goal(self) -> int:
        return len(self.facts) * self.run_needed

    @property
    def mastered(self) -> bool:
        return self.done == self.goal

    def next_fact(self, chance: Random) -> str:
        """A miss that is due, or else something new, or else what has been known longest."""
        due = {fact: trace.due for fact in self.facts if (trace := self.trace(fact))}
        shaky = [fact for fact in due if not self.knows(fact)]
        overdue = [fact for fact in shaky if due[fact] <= self.progress.answers]
        new = [fact for fact in self.facts if fact not in due]
        if new and not overdue:
            return chance.choice(new)
        known = [fact for fact in due if fact not in shaky]
        return min(overdue or known or shaky, key=due.__getitem__)

    def note(self, fact: str, answer: str, right: bool) -> None:
        before, progress = self.trace(fact) or Trace(), self.progress
        progress.answers += 1
        run = before.run + 1 if right else 0
        missed_with = before.missed_with if right else answer
        wait = WHEN_KNOWN * run**2
        if missed_with and run < 2:
            wait = AFTER_A_RECOVERY if right else AFTER_A_MISS
        progress.facts[fact] = Trace(run, progress.answers + wait, missed_with)
