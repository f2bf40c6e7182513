"""Solved rule sets. Each is solved once, in a process of its own at a low priority, so that
it holds neither a table's lock nor this process's interpreter."""

import json
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import OrderedDict, deque
from dataclasses import replace

from tables.engine.rules import Rules
from tables.odds.solver import Solution

log = logging.getLogger(__name__)

PATIENCE = 15  # seconds for which a page may wait
KEPT = 32  # of each kind, at under a megabyte each
MOST_QUEUED = 8
_PROGRAM = """
import json, os, pickle, sys
if hasattr(os, "nice"):
    os.nice(10)
sys.path[:] = json.loads(sys.argv[2])
from tables.odds.solver import Rules, solve
pickle.dump(solve(Rules(**json.loads(sys.argv[1]))), sys.stdout.buffer)
"""


class _Shelf:
    def __init__(self) -> None:
        self.solved: OrderedDict[Rules, Solution] = OrderedDict()
        self.queue: deque[Rules] = deque()

    def keep(self, found: Solution) -> None:
        self.solved[found.rules] = found
        self.solved.move_to_end(found.rules)
        if len(self.solved) > KEPT:
            self.solved.popitem(last=False)


class Solver:
    """Tables have a shelf of their own, so that people trying out rules never push theirs off."""

    def __init__(self) -> None:
        self.for_play, self.for_browsing = self.shelves = _Shelf(), _Shelf()
        self.changed = threading.Condition()
        self.busy = False
        self.browsers_waiting = threading.Semaphore(1)  # so that they cannot take every thread

    def get(self, rules: Rules, *, for_play: bool = False, wait: float = 0) -> Solution | None:
        """None if it is not ready in time. It has then been asked for, unless the queue is full."""
        rules = replace(rules, penetration=0, insurance=False)  # neither changes a solution
        shelf = self.for_play if for_play else self.for_browsing
        with self.changed:
            if not self._find(rules):
                self._ask(rules, shelf)
                if for_play:
                    self.changed.wait_for(lambda: rules not in shelf.queue, wait)
                elif wait and self.browsers_waiting.acquire(blocking=False):
                    self.changed.wait_for(lambda: rules not in shelf.queue, wait)
                    self.browsers_waiting.release()
            if found := self._find(rules):
                shelf.keep(found)
            return found

    def _find(self, rules: Rules) -> Solution | None:
        return self.for_play.solved.get(rules) or self.for_browsing.solved.get(rules)

    def _ask(self, rules: Rules, shelf: _Shelf) -> None:
        if rules not in shelf.queue and len(shelf.queue) < MOST_QUEUED:
            shelf.queue.append(rules)
        if not self.busy:
            self.busy = True
            threading.Thread(target=self._work, name="Solver", daemon=True).start()

    def _work(self) -> None:
        while True:
            with self.changed:
                shelf = next((shelf for shelf in self.shelves if shelf.queue), None)
                if not shelf:
                    self.busy = False
                    return
                rules = shelf.queue[0]
            found = self._find(rules) or _solve_apart(rules)
            with self.changed:
                shelf.queue.popleft()
                if found:
                    shelf.keep(found)
                self.changed.notify_all()


def _solve_apart(rules: Rules) -> Solution | None:
    command = [sys.executable, "-c", _PROGRAM, json.dumps(rules.to_json()), json.dumps(sys.path)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    try:
        done = subprocess.run(
            command, env=environment, capture_output=True, check=True, start_new_session=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        log.error("Could not solve %s: %s", rules.to_json(), getattr(error, "stderr", error))
        return None
    found: Solution = pickle.loads(done.stdout)
    return found


solution = Solver().get
