"""Helps a test through the last-round puzzles."""

from tables.coach.solutions import solver

PUZZLES = "/practice/last-round/"


def solver_catches_up():
    with solver.changed:
        assert solver.changed.wait_for(lambda: not any(solver.jobs.waiting.values()), 120)


def first_puzzle(browser):
    """No page waits for the solver, so a test must."""
    browser.get(PUZZLES)
    solver_catches_up()
    return browser.get(PUZZLES)
