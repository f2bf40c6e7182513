"""Stands in for the solver's process, so that a test sees a page with its answers in."""

from functools import cache

from tables.chances.outlook import Game
from tables.coach.solutions import solution


@cache
def _answer(work, rules, *position):
    return work(_game(rules), *position)


@cache
def _game(rules):
    return Game(solution(rules, for_play=True, wait=120))


class SolverAtOnce:
    """Does the real work in this process, unless it is `busy`."""

    def __init__(self):
        self.asked, self.busy = [], False

    def __call__(self, urgency, work, rules, *position, **options):
        self.asked.append((work, position))
        return None if self.busy else _answer(work, rules, *position)
