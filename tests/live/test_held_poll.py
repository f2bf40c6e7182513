import threading
from concurrent.futures import ThreadPoolExecutor

from tables.accounts import services
from tables.live import stream

from ..cast import gather
from ..remote import Remote
from ..servers import until
from ..visitors import COOKIE, browser_of


def poll(server, person, **query):
    http = Remote(server.url, Cookie=f"{COOKIE}={person.key}").http
    asked = {"have": person.table.version, "wait": 1} | query
    return lambda: http.get(f"/t/{person.token}/poll/", params=asked)


def held(monkeypatch):
    """The watchers who are waiting."""
    watchers, join = [], stream.Hub.join
    monkeypatch.setattr(stream.Hub, "join", lambda *a: watchers.append(a[2]) or join(*a))
    monkeypatch.setattr(stream, "HOLD", 120)
    return watchers


def test_many_polls_wait_at_no_thread_each_and_all_hear_of_a_move(server, monkeypatch):
    (ann, bob), waiting = gather(), held(monkeypatch)
    asks = [poll(server, bob) for _ in range(12)]
    before = set(threading.enumerate())
    with ThreadPoolExecutor(12, "test") as pool:
        replies = [pool.submit(ask) for ask in asks]
        until(lambda: len(waiting) == 12)
        new = {thread.name for thread in set(threading.enumerate()) - before}
        assert {name for name in new if name.startswith(("admit", "WSGI"))} == {"admit_0"}
        assert "Place bet" in Remote(server.url).create("Cy").look()
        assert not any(reply.done() for reply in replies)
        ann.bet(25)
        bodies = {reply.result().text.partition("</data>")[2] for reply in replies}
    assert bodies == {browser_of(bob).get(f"/t/{bob.token}/poll/").text.partition("</data>")[2]}


def test_a_poll_answers_at_once_if_the_page_is_behind_and_with_204_if_nothing_happens(
    server, monkeypatch
):
    (ann,) = gather("Ann")
    held(monkeypatch)
    assert "Place bet" in poll(server, ann, have=0)().text
    assert "Place bet" in poll(server, ann, have=10**6)().text
    assert "Place bet" in poll(server, ann, who="someone else")().text
    monkeypatch.setattr(stream, "HOLD", 0.05)
    assert poll(server, ann)().status_code == 204
    assert Remote(server.url).http.get("/t/nope/poll/?wait=1").status_code == 404


def test_a_poll_whose_cookie_has_died_is_sent_nothing_private(server, monkeypatch):
    (ann, _), waiting = gather(), held(monkeypatch)
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(poll(server, ann))
        until(lambda: waiting)
        services.log_out(key=ann.key)
        assert reply.result().status_code == 204
