"""What the router serves, and what it refuses."""

import logging
import socket
import time

import httpx
import pytest

from blackjack_site.logs import Redacting
from tables.common import rates
from tables.common.routing import Pool
from tables.live import router, stream
from tables.live.sweeper import Sweeper

from ..remote import Remote, messages


def test_the_first_health_check_passes_although_the_first_sweep_is_slow(
    request, transactional_db, monkeypatch
):
    monkeypatch.setattr(Sweeper, "catch_up", lambda self: time.sleep(0.5))
    url = request.getfixturevalue("server").url
    assert httpx.get(f"{url}/healthz", trust_env=False).json() == {"database": True, "clocks": True}


def test_a_stream_gets_everything_then_only_changes_and_heartbeats(server, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT", 0.05)
    ann = Remote(server.url).create()
    bob = Remote(server.url).join(ann.table)
    with ann.stream() as live:
        lines = live.iter_lines()
        assert "Place bet" in next(lines)
        assert "event: ping" in lines
        bob.act("say", text="hello")
        change = next(line for line in lines if line.startswith("data: "))
    assert (change.count("data-sig"), "hello" in change) == (1, True)


def test_a_stream_checks_its_host_table_and_viewer(server):
    ann, stranger = Remote(server.url).create(), Remote(server.url)
    stranger.table = ann.table
    with stranger.stream() as live:
        assert 'name="decision"' not in next(messages(live))
    assert ann.http.get(f"{ann.table}stream/", headers={"Host": "other.example"}).status_code == 400
    assert ann.http.get("/t/none/stream/").status_code == 404


def test_streams_from_one_address_are_limited(request, transactional_db, monkeypatch):
    monkeypatch.setattr(stream, "MOST_FROM_ONE_ADDRESS", 1)
    ann = Remote(request.getfixturevalue("server").url).create()
    with ann.stream(), ann.stream() as second:
        assert second.status_code == 429  # first, since a stream that was let in would never end
        assert b"The limit is 1 streams" in second.read()


def test_requests_from_one_address_are_limited(request, transactional_db, monkeypatch):
    monkeypatch.setattr(router, "REQUESTS", 0)
    visitor = Remote(request.getfixturevalue("server").url)
    assert "requests a minute" in visitor.http.get("/").text


def test_refused_moves_count_towards_a_players_limit(server, monkeypatch):
    monkeypatch.setattr(rates, "ACTIONS", rates.Rate("actions", 3, 10**10))
    ann = Remote(server.url).create()
    assert [ann.act("move").status_code for _ in range(4)] == [200, 200, 200, 429]


def test_twenty_friends_behind_one_router_are_real_use(server):
    for _ in range(4):
        host = Remote(server.url).create()
        assert all("Place bet" in Remote(server.url).join(host.table).look() for _ in range(4))


def test_stalled_uploads_hold_up_no_one_and_are_then_refused(server, monkeypatch):
    def stall():
        line = socket.create_connection(("127.0.0.1", server.port))
        line.sendall(b"POST /t/x/bet/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nbet")
        return line

    monkeypatch.setattr(router, "UPLOAD_SECONDS", 3600)
    stalled = [stall() for _ in range(20)]
    assert "Place bet" in Remote(server.url).create().look()
    monkeypatch.setattr(router, "UPLOAD_SECONDS", 0.05)
    with stall() as line:
        assert b" 408 " in line.recv(100)
    for line in stalled:
        line.close()


def test_a_reader_who_never_reads_holds_up_no_one(server):
    ann = Remote(server.url).create()
    lines = [socket.socket() for _ in range(12)]
    for line, path in zip(lines, [ann.table, f"{ann.table}stream/"] * 6, strict=True):
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        line.connect(("127.0.0.1", server.port))
        line.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 10)
    with ann.stream() as live:
        Remote(server.url).join(ann.table, "Bob")
        assert any("Bob" in event for event in messages(live))
    for line in lines:
        line.close()


def test_a_large_body_is_refused_however_it_is_sent(server):
    http = Remote(server.url).http
    for body in (b"x" * 66_000, iter([b"x" * 33_000] * 2)):
        assert "The limit is 64 KB" in http.post("/", content=body).text


def test_logs_hold_no_invite_or_seed():
    text = f"Failed: /t/abcdefghjk/move/ /carry/0123/ {'5e' * 32}"
    line = Redacting().format(logging.makeLogRecord({"name": "tables", "msg": text}))
    assert line.endswith("Failed: /t/[hidden]/move/ /carry/[hidden]/ [hidden]")


@pytest.mark.parametrize(
    ("path", "pool"),
    [
        *((f"/t/abc/{page}", Pool.PLAY) for page in ("", "poll/", "move/", "take-back/")),
        *((f"/t/abc/{page}", Pool.PAGES) for page in ("hint/", "summary/", "nothing/")),
        ("/history/hands.csv", Pool.DOWNLOADS),
        ("/nothing.csv", Pool.PAGES),
    ],
)
def test_a_route_says_which_threads_serve_it(path, pool):
    assert router._pool_for(path) is pool
