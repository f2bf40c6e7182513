import os
import time

from tables.odds.solver import Solution


def stand_in(rules):
    """Runs in the solver's process. The number of decks says how it behaves."""
    print("a stray line")
    if rules.decks == 7:
        time.sleep(3600)
    if rules.decks == 8:
        os._exit(1)
    return Solution(rules, os.getpid(), *[None] * 6)


def share(game, seats):
    return game.rules.decks / seats
