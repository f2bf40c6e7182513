"""After an outage, tables in use come first, and no sweep costs more for the idle ones."""

import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.contests import results
from tables.live import patrol
from tables.live import sweeper as sweeping
from tables.live.hub import Follower, Hub
from tables.live.sweeper import Sweeper
from tables.models import Contest, Round, Seat, Table, Watcher
from tables.play.services import bots, presence
from tables.play.viewer import Viewer
from tables.room.scene import scene

from ..cast import all_bet, gather
from ..idle_games import leave_idle
from ..visitors import table_page

pytestmark = pytest.mark.usefixtures("transactional_db")
DAY = timedelta(days=1)
FEW = 4


@pytest.fixture(autouse=True)
def _small_and_unhurried(monkeypatch):
    monkeypatch.setattr(patrol, "REST", 0)
    monkeypatch.setattr(sweeping, "give_way", lambda: None)
    monkeypatch.setattr(sweeping, "INTERVAL", 3600)  # or a slow machine would ask more often
    for module in (patrol, sweeping):
        monkeypatch.setattr(module, "AT_ONCE", FEW)


def restarted(hub=None):
    sweeper = Sweeper(hub or Hub())
    sweeper.work()
    return sweeper


def wait(sweeper, clock, seconds):
    clock.shift(seconds)
    sweeper.swept = sweeper.tried = time.time()  # or the jump would be another outage
    sweeper.done_at = dict.fromkeys(sweeper.chores, -1e9)
    sweeper.work()
    assert (sweeper.down, sweeper.failed) == (False, {})


def cost_of_a_restart(clock):
    """Queries, and on SQLite the steps that they took, which would show a scan."""
    steps = []
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    with CaptureQueriesContext(connection) as queries:
        sweeper = restarted()
        wait(sweeper, clock, 300)
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(None, 0)
    return len(queries), len(steps)


@pytest.mark.parametrize(
    "ago", [timedelta(0), DAY, -timedelta(hours=1)], ids=["lately", "long ago", "in the future"]
)
def test_sweeps_cost_no_more_with_400_idle_games_than_with_40(clock, ago):
    (ann,) = gather("Ann")
    ann.leave()
    table_page(ann)
    leave_idle(40, ago)
    few_queries, few_steps = cost_of_a_restart(clock)
    leave_idle(400, ago)
    many_queries, many_steps = cost_of_a_restart(clock)
    assert many_queries <= 1.25 * few_queries
    assert many_steps <= 1.25 * few_steps


def test_a_restart_rewrites_no_idle_game(clock):
    leave_idle(8, timedelta(hours=1))
    versions = dict(Table.objects.values_list("pk", "version"))
    wait(restarted(), clock, 59)
    assert dict(Table.objects.values_list("pk", "version")) == versions


@pytest.mark.parametrize("seen_by", ["a stream", "a page with none"])
def test_a_bot_in_use_moves_before_a_backlog_of_expiries(deck, clock, solved, seen_by):
    deck("T T 9 9 9 9")
    (ann,) = gather("Ann", seats=2)
    ann.call(bots.fill_seats)
    ann.bet()
    ann.move("stand")
    leave_idle(40)
    clock.shift(DAY)
    hub = Hub()
    if seen_by == "a stream":
        hub.join(scene(ann.token), Follower(Viewer()))
    else:
        table_page(ann)
    wait(restarted(hub), clock, 2)
    assert Round.objects.get().movers == ["player", "bot"]
    assert Table.objects.exclude(closed_at=None).count() == 2 * FEW


def test_the_backlog_is_worked_off_in_the_end(clock):
    leave_idle(20, DAY)
    sweeper = restarted()
    for _ in range(12):
        wait(sweeper, clock, 60)
    assert not Seat.objects.exists()
    assert not Watcher.objects.filter(away=False).exists()
    assert not Contest.objects.filter(ended_at=None).exists()


@pytest.mark.parametrize("outage", [20, 3600])
def test_after_an_outage_the_player_to_move_has_a_whole_clock(deck, clock, outage):
    deck("T T 9 9 8 9")
    ann, bob = gather()
    all_bet(ann, bob)
    clock.shift(outage)
    table_page(bob)
    sweeper = restarted()
    wait(sweeper, clock, 29)
    assert ann.seat.moves
    wait(sweeper, clock, 1)
    assert Round.objects.get().movers == ["clock"]


def test_a_clock_that_no_one_is_watching_does_not_run_out_in_an_outage(deck, clock):
    deck("T T 9 9 8 9")
    ann, bob = gather()
    all_bet(ann, bob)
    clock.shift(3600)
    wait(restarted(), clock, 29)
    assert ann.seat.moves


def test_after_an_outage_everyone_has_time_to_come_back(clock):
    ann, bob = gather()
    clock.shift(3600)
    sweeper = restarted()

    def only_bob_waits(seconds):
        presence.mark_seen(seat_ids=[bob.seat.id])
        wait(sweeper, clock, seconds)

    only_bob_waits(59)
    assert not ann.seat.view.away
    only_bob_waits(1)
    assert (ann.seat.view.away, ann.seat.view.host) == (True, True)
    only_bob_waits(239)
    assert ann.seats
    only_bob_waits(1)
    assert not ann.seats


def test_one_broken_contest_stops_no_clock_and_no_other_contest(clock, monkeypatch, caplog):
    leave_idle(4, DAY)
    Table.objects.update(closed_at="2030-01-01T00:00Z", due_at=None)
    broken, *sound = Contest.objects.order_by("pk")
    end = results.end_if_over
    monkeypatch.setattr(results, "end_if_over", lambda pk: 1 / 0 if pk == broken.pk else end(pk))
    assert not restarted().down
    assert set(Contest.objects.exclude(ended_at=None)) == set(sound)
    assert f"Contest {broken.public_id} failed" in caplog.text
