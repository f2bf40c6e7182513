"""Work on the win chance: what waits for the solver's process, and how that process does it."""

import time
import traceback
from collections import OrderedDict
from collections.abc import Callable, Hashable
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from tables.chances.outlook import Game
from tables.engine.rules import Rules
from tables.odds.solver import solve

KEPT = 2000  # answers, of a few numbers each
TOO_LATE = 3  # seconds, after which a table has no more use for an answer


class Urgency(Enum):
    BOT = auto()
    LIVE = auto()
    STORED = auto()  # grades and reviews
    VISITOR = auto()


MOST_WAITING = {Urgency.BOT: 200, Urgency.LIVE: 200, Urgency.STORED: 200, Urgency.VISITOR: 16}


class Job(NamedTuple):
    work: Callable[..., object]
    rules: Rules
    args: tuple[Hashable, ...]


class Answer(NamedTuple):
    value: Any = None
    fault: str = ""


class Waiting(NamedTuple):
    job: Job
    since: float
    then: Callable[[], object] | None


class Jobs:
    """For one thread at a time."""

    def __init__(self) -> None:
        self.answers: OrderedDict[Job, Answer] = OrderedDict()
        self.waiting: dict[Urgency, dict[Hashable, Waiting]] = {urgency: {} for urgency in Urgency}

    def add(
        self, urgency: Urgency, job: Job, topic: Hashable, then: Callable[[], object] | None
    ) -> None:
        queue, key = self.waiting[urgency], topic or job
        if key in queue or len(queue) < MOST_WAITING[urgency]:
            # One that replaces another keeps its turn, so that a busy table is not always last.
            queue[key] = Waiting(job, time.monotonic(), then)

    def next(self, urgency: Urgency) -> Job | None:
        queue = self.waiting[urgency]
        if urgency in (Urgency.BOT, Urgency.LIVE):
            limit = time.monotonic() - TOO_LATE
            for key in [key for key, one in queue.items() if one.since < limit]:
                del queue[key]
        return next((one.job for one in queue.values()), None)

    def is_waiting(self, job: Job) -> bool:
        return any(one.job == job for queue in self.waiting.values() for one in queue.values())

    def finish(self, job: Job, answer: Answer | None) -> list[Callable[[], object]]:
        """Gives what is to be called now. With no answer, the job may be asked for again."""
        done = [
            queue.pop(key)
            for queue in self.waiting.values()
            for key, one in list(queue.items())
            if one.job == job
        ]
        if answer is None:
            return []
        self.answers[job] = answer
        if len(self.answers) > KEPT:
            self.answers.popitem(last=False)
        return [one.then for one in done if one.then]


def answer(job: Job) -> Answer:
    """Runs in the solver's process, which one impossible position must not end."""
    try:
        return Answer(job.work(_game(job.rules), *job.args))
    except Exception:
        return Answer(fault=traceback.format_exc())


@lru_cache(maxsize=16)
def _game(rules: Rules) -> Game:
    return Game(solve(rules))
