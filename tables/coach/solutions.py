"""Solved rule sets. Each is solved once, in the background. No request waits for one."""

import logging
import threading
import time
from collections import OrderedDict, deque
from dataclasses import replace
from typing import Any, Generic, TypeVar

from tables.engine.rules import Rules
from tables.models import Preset
from tables.odds.indices import Indices, from_solutions, tilted_shoes
from tables.odds.solver import Solution, solve

from .process import SolverProcess

log = logging.getLogger(__name__)

PATIENCE = 15  # seconds, that start-up waits for the presets
KEPT = 32  # of each kind, at under a megabyte each
MOST_QUEUED = 8
PAUSES = (5, 15, 60)  # seconds, after each failure in a row

Found = TypeVar("Found", Solution, Indices)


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
        self.for_counting = _Cache[Indices]()
        # The most urgent first.
        self.caches: list[_Cache[Any]] = [self.for_play, self.for_browsing, self.for_counting]
        self.begun: dict[Rules, list[Solution]] = {}  # towards the indices that are next
        self.process = SolverProcess()
        self.changed = threading.Condition()
        self.busy = False
        self.failures = 0

    def get(self, rules: Rules, *, for_play: bool = False, wait: float = 0) -> Solution | None:
        """None if it is not ready in time. It has then been asked for, unless the queue is full."""
        rules = replace(rules, penetration=0, insurance=False)  # neither changes a solution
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
        rules, cache = replace(rules, penetration=0), self.for_counting
        with self.changed:
            if rules not in cache.solved:
                self._ask(rules, cache)
                self.changed.wait_for(lambda: rules not in cache.queue, wait)
            if found := cache.solved.get(rules):
                cache.keep(found)
            return found

    def prepare_presets(self, wait: float = 0) -> None:
        """The hard level follows in the background."""
        offered = [Rules.from_json(preset.rules) for preset in Preset.objects.filter(retired=False)]
        until = time.monotonic() + wait
        for rules in offered:
            self.get(rules, for_play=True, wait=until - time.monotonic())
        for rules in offered:
            self.get(rules.hard())

    def stop(self) -> None:
        with self.changed:
            for cache in self.caches:
                cache.queue.clear()
        self.process.stop()

    def _find(self, rules: Rules) -> Solution | None:
        return self.for_play.solved.get(rules) or self.for_browsing.solved.get(rules)

    def _ask(self, rules: Rules, cache: _Cache[Any]) -> None:
        if rules not in cache.queue and len(cache.queue) < MOST_QUEUED:
            cache.queue.append(rules)
        if not self.busy:
            self.busy = True
            threading.Thread(target=self._work, name="Solver", daemon=True).start()

    def _work(self) -> None:
        while True:
            with self.changed:
                cache = next((cache for cache in self.caches if cache.queue), None)
                if not cache:
                    self.busy = False
                    return
                rules = cache.queue[0]
            try:
                found, fault = self._solve_once(rules, cache), None
            except Exception as error:
                found, fault = None, error
            if not threading.main_thread().is_alive():  # the program is ending
                return
            with self.changed:
                stopped, unfinished = rules not in cache.queue, not (found or fault)
                if stopped or unfinished:
                    continue
                cache.queue.remove(rules)
                if found:
                    cache.keep(found)
                self.changed.notify_all()
            self.failures = self.failures + 1 if fault else 0
            if fault:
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


solver = Solver()
solution = solver.get
indices_for = solver.indices
