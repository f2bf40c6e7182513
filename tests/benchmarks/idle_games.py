"""A real server restarts beside 10,000 idle games. See docs/measurements.md."""

import statistics
import time
from collections import Counter
from datetime import timedelta

import httpx
import psutil
import pytest

from tables.models import Table

from ..idle_games import leave_idle
from ..remote import Remote, controls, decision
from ..servers import ProcessServer, on_the_test_database

WATCHED = 80  # seconds: well past the minute after which absences are noted


def play_beside_a_bot(ann):
    """One step of a round. Says how long the site took to answer, if there was a step to take."""
    page = ann.look()
    shown = controls(page)
    if 'id="place-bet"' in shown:
        action, fields = "bet", {"bet": 10}
    elif "button--move" in shown:
        action, fields = "move", {"move": "decline" if 'id="decline"' in shown else "stand"}
    else:
        return None
    began = time.perf_counter()
    ann.act(action, decision=decision(page), **fields)
    return time.perf_counter() - began


@pytest.mark.parametrize(
    ("games", "ago"),
    [(0, timedelta(0)), (10_000, timedelta(0)), (10_000, timedelta(days=1))],
    ids=["none", "idle", "expired"],
)
def test_a_restart(transactional_db, tmp_path, games, ago):
    server = ProcessServer(
        tmp_path / "data", unaided=True, **on_the_test_database(tmp_path / "data")
    )
    with server:
        ann = Remote(server.url).create(seats=2)
        ann.act("bots")
    leave_idle(games, ago)
    ours = Table.objects.filter(token=ann.table.split("/")[2])
    assert ours.get().seats.count() == 2
    health, answers, overdue = Counter(), [], [0.0]
    began = time.perf_counter()
    with server:
        started, process = time.perf_counter(), psutil.Process(server.process.pid)
        used = sum(process.cpu_times()[:2])
        while time.perf_counter() < started + WATCHED:
            health[httpx.get(f"{server.url}/healthz", trust_env=False).status_code] += 1
            answers += filter(None, [play_beside_a_bot(ann)])
            if due := ours.get().due_at:
                overdue.append(time.time() - due.timestamp())
            time.sleep(0.1)
        used = sum(process.cpu_times()[:2]) - used
    print(
        f"\nhealthy after {started - began:.1f} s, then {dict(health)}; "
        f"{ours.get().rounds_dealt} rounds; a bot or deal at most {max(overdue):.2f} s late; "
        f"a move {1000 * statistics.median(answers):.0f} ms, at most {1000 * max(answers):.0f}; "
        f"CPU {used / WATCHED:.0%}; {Table.objects.filter(version__gt=0).count() - 1} others tidied"
    )
    assert set(health) == {200}
    assert ours.get().rounds_dealt > 5
