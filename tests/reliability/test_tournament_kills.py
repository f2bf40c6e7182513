"""A tournament on two real servers that share a database, and are killed at every stage."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx

from tables.accounts import services as accounts
from tables.accounts.selectors import COOKIE
from tables.common.refusals import Refusal
from tables.contests.tournaments import advancing
from tables.models import Contest, Round, SiteLimits, Table
from tables.play.services import operator, playing
from tables.upkeep import audit

from ..contests.tournaments import Night
from ..remote import Remote
from ..servers import ProcessServer, on_the_test_database, until
from .test_races import together


def follow_the_link(remote, night, stop):
    """As a phone with no JavaScript does."""
    while not stop.is_set():
        with suppress(httpx.TransportError):
            there = remote.http.get(f"{night.url}table/").headers.get("location", "")
            if there.startswith("/t/"):
                remote.table = there
                remote.take_my_turn()
        time.sleep(0.3)


def test_one_draw_one_final_and_one_result_wherever_the_server_dies(transactional_db, tmp_path):
    SiteLimits.objects.update(shortest_clock=2, max_seats=4)
    night, stop = Night(8, rounds=2, quick=True, clock_seconds=2), threading.Event()
    *awake, _sleeper, leaver, banned, deleted = night.people
    with ExitStack() as stack:
        folders = [tmp_path / "one", tmp_path / "two"]
        servers = [
            stack.enter_context(ProcessServer(folder, **on_the_test_database(folder)))
            for folder in folders
        ]
        pool = stack.enter_context(ThreadPoolExecutor(len(awake) + 2))
        stack.callback(stop.set)

        def remote_of(person, server):
            remote = Remote(server.url)
            remote.http.cookies[COOKIE] = person.key
            return remote

        def start_on_both_and_kill(victim):
            hosts = [remote_of(night.host, server) for server in servers]
            taps = [pool.submit(host.post, f"{night.url}start/") for host in hosts]
            taps[1 - victim].result()
            servers[victim].stop(signal.SIGKILL)
            servers[victim].start()

        phones = [
            pool.submit(follow_the_link, remote_of(person, servers[n % 2]), night, stop)
            for n, person in enumerate(awake)
        ]
        start_on_both_and_kill(0)
        until(Round.objects.exists)
        servers[1].stop(signal.SIGKILL)
        night.follow()
        with suppress(Refusal):  # their heat may have ended
            leaver.leave()
        operator.ban(player=banned.player, banned=True)
        accounts.delete(player=deleted.player)
        servers[1].start()
        until(lambda: night.stage == "interval")
        start_on_both_and_kill(1)
        until(lambda: night.row.ended_at)
    for phone in phones:
        phone.result()
    assert sorted(Table.objects.values_list("heat", flat=True)) == [0, 1, 2]
    places = night.ending.places
    assert (len(places), places[0].place) == (8, 1)
    assert [line.note for line in places[-2:]] == ["forfeited"] * 2
    assert list(audit.faults()) == []


def test_two_heats_that_end_in_the_same_instant_make_one_final(transactional_db, deck):
    SiteLimits.objects.update(max_seats=2)
    night = Night(4, rounds=1)
    together(night.start, night.start)
    last_moves = []
    for heat in night.heats:
        first, second = night.at(heat)
        deck("T T 9 9 7 9")
        first.bet()
        second.bet()
        first.move("stand")
        last_moves.append(lambda who=second: who.decide(playing.move, move="stand"))
    together(*last_moves)
    assert night.stage == "interval"
    Contest.objects.update(final_at=night.row.created_at)
    together(night.start, night.start, *[lambda: advancing.advance(night.row)] * 2)
    assert sorted(Table.objects.values_list("heat", flat=True)) == [0, 1, 2]
    assert len(night.at(night.final)) == 2
    assert list(audit.faults(shuffles=False)) == []
