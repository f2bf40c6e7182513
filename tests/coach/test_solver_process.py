"""The solver's process may print, hang or die, and the site carries on."""

import os
import re
import subprocess
import sys
import threading
from contextlib import suppress

import psutil
import pytest

from tables.coach import chance_jobs, process, solutions
from tables.coach.chance_jobs import Urgency
from tables.engine.rules import Rules
from tables.models import Mistake, Preset
from tables.odds.indices import Indices, from_solutions, indices
from tables.odds.solver import solve

from ..cast import gather, play_round
from ..servers import ROOT, until
from ..visitors import browser_of, words
from .stand_in import share, stand_in


@pytest.fixture
def solver(monkeypatch):
    monkeypatch.setattr(solutions, "solve", stand_in)
    monkeypatch.setattr(solutions, "PAUSES", (0,))
    made = solutions.Solver()
    yield made
    made.stop()


def test_a_stray_print_does_no_harm(solver):
    assert solver.get(Rules(decks=1), wait=60).rules.decks == 1


@pytest.mark.posix
def test_under_test_it_keeps_its_priority_so_that_a_busy_machine_cannot_starve_it(solver):
    assert solver.process.run(os.getpriority, os.PRIO_PROCESS, 0) == os.nice(0)


def test_a_hung_process_is_killed_and_the_next_rules_are_solved(solver, monkeypatch):
    assert solver.get(Rules(decks=1), wait=60)
    worker = solver.process.child.pid
    with monkeypatch.context() as patch:
        patch.setattr(process, "TIME_LIMIT", 0.2)
        assert solver.get(Rules(decks=7), wait=60) is None
    assert not psutil.pid_exists(worker)
    assert solver.get(Rules(decks=2), wait=60)


def test_a_process_that_dies_is_not_started_again_until_a_pause_is_over(
    solver, monkeypatch, caplog
):
    monkeypatch.setattr(solutions, "PAUSES", (3600,))
    assert solver.get(Rules(decks=8), wait=60) is None
    until(lambda: "Could not solve" in caplog.text)
    assert not any(solver.get(Rules(decks=1), wait=0.01) for _ in range(20))
    assert solver.process.child is None


def test_a_job_that_fails_is_logged_and_the_next_is_run(solver, capfd):
    with pytest.raises(ChildProcessError, match="status"):
        solver.process.run(int, "ace")
    assert "ValueError: invalid literal" in capfd.readouterr().err
    assert solver.process.run(int, "11") == 11


def test_an_idle_process_ends_and_another_starts_when_it_is_needed(solver, monkeypatch):
    monkeypatch.setattr(process, "IDLE", 0)
    first = solver.process.run(os.getpid)
    until(lambda: not psutil.pid_exists(first))
    assert solver.process.run(os.getpid) != first


def test_killing_the_server_in_a_solve_leaves_no_process():
    program = (
        "from tables.coach.process import SolverProcess\n"
        "SolverProcess().run(exec, 'print(21, flush=True)\\nwhile True: pass')"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, stderr=subprocess.PIPE) as one:
        started = one.stderr.readline()
        children = psutil.Process(one.pid).children(recursive=True)
        one.kill()
    assert (started.strip(), len(children)) == (b"21", 1)

    def has_ended():
        with suppress(psutil.NoSuchProcess):
            return children[0].status() == psutil.STATUS_ZOMBIE
        return True

    until(has_ended)


def test_trying_out_rules_solves_each_once_and_never_evicts_a_tables(solver, monkeypatch):
    solved = []
    monkeypatch.setattr(
        solver.process, "run", lambda job, rules: solved.append(rules) or stand_in(rules)
    )
    monkeypatch.setattr(solutions, "KEPT", 2)
    assert solver.get(Rules(), for_play=True, wait=60)
    for decks in (1, 2, 3, 3):
        assert solver.get(Rules(decks=decks), wait=60)
    assert solver.get(Rules(penetration=0.5), for_play=True)
    assert [rules.decks for rules in solved] == [6, 1, 2, 3]
    assert [rules.decks for rules in solver.for_browsing.solved] == [2, 3]


def test_a_tables_rules_are_solved_between_the_steps_of_any_indices(solver, monkeypatch):
    steps = []

    def run(job, rules, *args):
        steps.append(rules.decks)
        if len(steps) == 1:
            solver.get(Rules(decks=2), for_play=True)
        return Indices(rules, 3.0, [], {}) if job is from_solutions else stand_in(rules)

    monkeypatch.setattr(solver.process, "run", run)
    assert solver.indices(Rules(), wait=60).insurance == 3.0
    assert solver.indices(Rules(penetration=0.5))
    assert steps == [6, 2, 6, 6, 6, 6, 6]


def test_indices_are_asked_for_at_once_and_come_from_the_solvers_process(solver, monkeypatch):
    monkeypatch.setattr(solutions, "solve", solve)
    rules = Rules(decks=1, max_hands=1)
    assert solver.indices(rules) is None
    assert solver.indices(rules, wait=60).plays == indices(rules).plays
    assert solver.process.child


def test_the_presets_are_solved_unasked_and_give_way_to_a_table(db, solver, monkeypatch):
    solved = []

    def run(job, rules):
        solved.append(rules)
        if len(solved) == 1:
            solver.get(Rules(decks=3), for_play=True)
            solver.get(Rules(variant="spanish", resplit_aces=True), for_play=True)
        return stand_in(rules)

    monkeypatch.setattr(solver.process, "run", run)
    solver.prepare_presets()
    until(lambda: not solver.busy)
    first = [(rules.decks, rules.variant) for rules in solved[:3]]
    assert first == [(6, "standard"), (3, "standard"), (6, "spanish")]
    offered = [Rules.from_json(preset.rules) for preset in Preset.offered()]
    assert all(solver.get(rules) and solver.get(rules.hard()) for rules in offered)
    assert len(solved) == len(set(solved)) == 2 * len(offered) + 1


def test_no_page_waits_for_the_solver(db, deck, monkeypatch):
    waits = []
    monkeypatch.setattr(solutions.Solver, "_find", lambda *args: None)
    monkeypatch.setattr(solutions.Solver, "_ask", lambda *args: None)
    monkeypatch.setattr(
        threading.Condition, "wait_for", lambda self, done, wait: waits.append(wait)
    )
    deck("T 9 9 9", "T 9 9 9")
    (ann,) = gather("Ann")
    play_round(ann)
    ann.bet()
    browser, play = browser_of(ann), ann.player.plays.get()
    Mistake.objects.create(play=play, move=0, cost=1, sitting=play.sitting, player=ann.player)
    paths = ["/strategy/", "/edge/", "/trainer/mistakes/", f"/t/{ann.token}/hint/"]
    pages = [browser.get(path) for path in [*paths, play.sitting.get_absolute_url()]]
    pages.append(browser.post("/trainer/", {"cards": "6c 8h 8d", "move": "split"}))
    assert all(re.search("[Ww]orking (it )?out|is thinking", words(page)) for page in pages)
    assert set(waits) == {0}


def test_a_win_chance_is_worked_out_once_and_a_failure_costs_no_process(solver, caplog):
    told = []
    assert not solver.work_out(Urgency.VISITOR, share, Rules(), 3, then=lambda: told.append(1))
    until(lambda: told)
    worker = solver.process.child.pid
    assert solver.work_out(Urgency.LIVE, share, Rules(penetration=0.5), 3) == 2
    assert solver.work_out(Urgency.LIVE, share, Rules(), 0, wait=60) is None
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        solver.work_out(Urgency.STORED, share, Rules(), 0)
    assert solver.process.child.pid == worker


def test_bots_come_first_and_a_live_figure_that_is_replaced_or_late_is_skipped(solver, monkeypatch):
    done = []

    def run(answer, job):
        done.extend(job.args)
        if job.args == ("first",):
            for urgency in reversed(Urgency):
                solver.work_out(urgency, share, Rules(), urgency.name, topic="table")
            solver.work_out(Urgency.LIVE, share, Rules(), "newer", topic="table")
            solver.work_out(Urgency.LIVE, share, Rules(), "late", topic="another")
        if job.args == ("newer",):
            monkeypatch.setattr(chance_jobs, "TOO_LATE", 0)
        return chance_jobs.Answer(1)

    monkeypatch.setattr(chance_jobs, "TOO_LATE", 3600)
    monkeypatch.setattr(solver.process, "run", run)
    solver.work_out(Urgency.VISITOR, share, Rules(), "first")
    until(lambda: "VISITOR" in done)
    assert done == ["first", "BOT", "newer", "STORED", "VISITOR"]
