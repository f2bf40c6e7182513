"""Solved rule sets and win chances. Each is worked out once, in the background, and no request
waits for one."""

import logging
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from tables.engine.rules import Rules
from tables.models import Preset
from tables.odds.indices import Indices, from_solutions, tilted_shoes
from tables.odds.solver import Solution, solve

from .chance_jobs import Job, Jobs, Urgency, answer
from .process import SolverProcess

log = logging.getLogger(__name__)

KEPT = 32  # of each kind, at under a megabyte each
MOST_QUEUED = 8
PAUSES = (5, 15, 60)  # seconds, after each failure in a row

Found = TypeVar("Found", Solution, Indices)
T = TypeVar("T")


class _Cache(Generic[Found]):
    """What was solved lately, and the rules that wait their turn."""

    def __init__(self) -> None:
        self.solved: OrderedDict[Rules, Found] = OrderedDict()
        self.queue: deque[Rules] = deque()

    def keep(self, found: Found) -> None:
        self.solved[found.rules] = found
        self.solved.move_to_end(found.rules)
        if len(self.solved) > KEPT:
            self.solved.popitem(last=False)


class Solver:
    """Tables have a cache of their own, so that people trying out rules never push theirs off."""

    def __init__(self) -> None:
        self.for_play, self.for_browsing = _Cache[Solution](), _Cache[Solution]()
        self.presets, self.for_counting = _Cache[Solution](), _Cache[Indices]()
        self.jobs = Jobs()
        self.most_urgent_first: list[_Cache[Any] | Urgency] = [
            self.for_play,
            Urgency.BOT,
            Urgency.LIVE,
            Urgency.STORED,
            self.for_browsing,
            Urgency.VISITOR,
            self.for_counting,
            self.presets,  # which no one is waiting for
        ]
        self.begun: dict[Rules, list[Solution]] = {}  # towards the indices that are next
        self.process = SolverProcess()
        self.changed = threading.Condition()
        self.busy = False
        self.failures = 0

    def get(self, rules: Rules, *, for_play: bool = False, wait: float = 0) -> Solution | None:
        """None if it is not ready in time. It has then been asked for, unless the queue is full."""
        rules = _essentials(rules)
        cache = self.for_play if for_play else self.for_browsing
        with self.changed:
            if not self._find(rules):
                self._ask(rules, cache)
                self.changed.wait_for(lambda: rules not in cache.queue, wait)
            if found := self._find(rules):
                cache.keep(found)
            return found

    def indices(self, rules: Rules, wait: float = 0) -> Indices | None:
        """As `get`. They take several solves, and give way to any other between each."""
        rules, cache = replace(rules, penetration=0, side_bets=()), self.for_counting
        with self.changed:
            if rules not in cache.solved:
                self._ask(rules, cache)
                self.changed.wait_for(lambda: rules not in cache.queue, wait)
            if found := cache.solved.get(rules):
                cache.keep(found)
            return found

    def work_out(
        self,
        urgency: Urgency,
        work: Callable[..., T],
        rules: Rules,
        *args: Hashable,
        topic: Hashable = None,
        then: Callable[[], object] | None = None,
        wait: float = 0,
    ) -> T | None:
        """What the pure function `work(game, *args)` gives, or None if that is not known yet.

        It has then been asked for, in the place of any that waits under the same `topic`, and the
        solver's thread will call `then` once it is known. Work that fails stays unknown, unless
        it was to be stored: that raises ValueError, so that it holds up nothing behind it.
        """
        job = Job(work, _essentials(rules), args)
        with self.changed:
            if job not in self.jobs.answers:
                self.jobs.add(urgency, job, topic, then)
                self._wake()
                self.changed.wait_for(lambda: not self.jobs.is_waiting(job), wait)
            found = self.jobs.answers.get(job)
        if found and found.fault and urgency is Urgency.STORED:
            raise ValueError(found.fault)
        return found.value if found else None

    def prepare_presets(self) -> None:
        """Solve them in the background, at both levels. One that is asked for jumps the queue."""
        easy = [_essentials(Rules.from_json(preset.rules)) for preset in Preset.offered()]
        both = [*easy, *(rules.hard() for rules in easy)]
        with self.changed:
            self.presets.queue = deque(both[:KEPT])
            self._wake()

    def stop(self) -> None:
        with self.changed:
            for cache in (self.for_play, self.for_browsing, self.for_counting, self.presets):
                cache.queue.clear()
            for queue in self.jobs.waiting.values():
                queue.clear()
        self.process.stop()

    def _find(self, rules: Rules) -> Solution | None:
        caches = self.for_play, self.for_browsing, self.presets
        return next((cache.solved[rules] for cache in caches if rules in cache.solved), None)

    def _ask(self, rules: Rules, cache: _Cache[Any]) -> None:
        if rules not in cache.queue and len(cache.queue) < MOST_QUEUED:
            cache.queue.append(rules)
        self._wake()

    def _wake(self) -> None:
        if not self.busy:
            self.busy = True
            threading.Thread(target=self._work, name="Solver", daemon=True).start()

    def _work(self) -> None:
        while threading.main_thread().is_alive():
            with self.changed:
                step = self._next_step()
                self.changed.notify_all()  # some jobs may have been dropped as too late
                if not step:
                    self.busy = False
                    return
            step()

    def _next_step(self) -> Callable[[], None] | None:
        for each in self.most_urgent_first:
            if isinstance(each, Urgency):
                if job := self.jobs.next(each):
                    return partial(self._do, job)
            elif each.queue:
                return partial(self._solve, each.queue[0], each)
        return None

    def _do(self, job: Job) -> None:
        try:
            found, fault = self.process.run(answer, job), None
        except Exception as error:
            found, fault = None, error
        with self.changed:
            stopped = not self.jobs.is_waiting(job)
            callbacks = self.jobs.finish(job, found)
            self.changed.notify_all()
        if found and found.fault:
            log.error("Could not work out %s: %s", job, found.fault)
        for then in callbacks:
            try:
                then()
            except Exception:
                log.exception("Could not pass on a win chance")
        if not stopped:
            self._rest_after(fault, job.rules)

    def _solve(self, rules: Rules, cache: _Cache[Any]) -> None:
        try:
            found, fault = self._solve_once(rules, cache), None
        except Exception as error:
            found, fault = None, error
        with self.changed:
            stopped, unfinished = rules not in cache.queue, not (found or fault)
            if stopped or unfinished:
                return
            cache.queue.remove(rules)
            if found:
                cache.keep(found)
            self.changed.notify_all()
        self._rest_after(fault, rules)

    def _rest_after(self, fault: Exception | None, rules: Rules) -> None:
        self.failures = self.failures + 1 if fault else 0
        if fault and threading.main_thread().is_alive():  # or else the program is ending
            log.error("Could not solve %s: %r", rules.to_json(), fault)
            time.sleep(PAUSES[min(self.failures, len(PAUSES)) - 1])

    def _solve_once(self, rules: Rules, cache: _Cache[Any]) -> Solution | Indices | None:
        """One solve at most, so that a table never waits behind more. None if more is to do."""
        if cache is not self.for_counting:
            return self._find(rules) or self.process.run(solve, rules)
        solved, shoes = self.begun.pop(rules, []), tilted_shoes(rules)
        if len(solved) == len(shoes):
            return self.process.run(from_solutions, rules, solved)
        self.begun = {rules: [*solved, self.process.run(solve, rules, shoes[len(solved)])]}
        return None


def _essentials(rules: Rules) -> Rules:
    return replace(rules, penetration=0, insurance=False, side_bets=())  # none changes a solution


solver = Solver()
work_out = solver.work_out
solution = solver.get
indices_for = solver.indices
