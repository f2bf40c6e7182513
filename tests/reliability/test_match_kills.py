"""Matches on a real server that is killed again and again, on whichever database is under test."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from tables.accounts import services
from tables.accounts.selectors import COOKIE
from tables.models import Contest, Round, SiteLimits
from tables.play.services import operator
from tables.upkeep import audit

from ..cast import start_match
from ..remote import Remote
from ..servers import ProcessServer, on_the_test_database, until

MISHAPS = {
    "leaves": lambda person: person.leave(),
    "times out": lambda person: None,
    "is banned": lambda person: operator.ban(player=person.player, banned=True),
    "is deleted": lambda person: services.delete(player=person.player),
}


def keep_playing(remote, stop):
    while not stop.is_set():
        with suppress(httpx.TransportError):
            remote.take_my_turn()
        time.sleep(0.3)


def test_each_match_ends_exactly_once_whoever_drops_out(transactional_db, tmp_path):
    SiteLimits.objects.update(shortest_clock=2)
    env, stop = on_the_test_database(tmp_path / "data"), threading.Event()
    with ProcessServer(tmp_path / "data", **env) as server, ThreadPoolExecutor(8) as pool:
        games = [start_match("Ann Bob Cy", quick=True, clock_seconds=2) for _ in MISHAPS]
        playing = []
        for person in (person for game in games for person in game[:2]):
            remote = Remote(server.url)
            remote.table, remote.http.cookies[COOKIE] = f"/t/{person.token}/", person.key
            playing.append(pool.submit(keep_playing, remote, stop))
        try:
            for dealt in (3, 8):
                until(lambda dealt=dealt: Round.objects.count() >= dealt)
                server.stop(signal.SIGKILL)
                for mishap, game in zip(MISHAPS.values(), games, strict=True):
                    if dealt == 3:
                        mishap(game[2])
                server.start()
            until(lambda: not Contest.objects.filter(kind="match", ended_at=None).exists())
        finally:
            stop.set()
    for player in playing:
        player.result()
    results = Contest.objects.filter(decided=True, rounds_played__gte=3).order_by("pk")
    assert [result.entrants.exclude(place=None).count() for result in results] == [3] * 4
    assert [result.entrants.last().fate for result in results] == ["", "", "forfeited", "forfeited"]
    assert list(audit.faults()) == []
