"""The site opens before any chart is solved. Whatever needs one comes later, and is right."""

import html
import re
import threading
from types import SimpleNamespace

import pytest

from tables.coach.services import grade_some
from tables.coach.solutions import Solver, solution, solver
from tables.engine.rules import Rules
from tables.models import Mistake, Play, Round
from tables.play.services import bots
from tables.room.hints import MOST_TRIES

from ..cast import gather, sweep
from ..contests.tournaments import Night
from ..remote import Remote
from ..servers import until
from ..visitors import browser_of, words


@pytest.fixture
def held(monkeypatch):
    """The solver starts afresh, and finishes nothing until `release`. So a request or a sweep that
    waited for it would never end."""
    chart, released = solution(Rules(), wait=120), threading.Event()

    def run(job, rules, *args):
        released.wait()
        return chart

    def release():
        released.set()
        assert solution(Rules(), for_play=True, wait=120)

    solver.stop()
    until(lambda: not solver.busy)
    for name, value in vars(Solver()).items():
        monkeypatch.setattr(solver, name, value)
    monkeypatch.setattr(solver.process, "run", run)
    solver.most_urgent_first = [solver.for_play, solver.for_browsing, solver.presets]  # only charts
    yield SimpleNamespace(release=release)
    solver.stop()
    released.set()
    until(lambda: not solver.busy)


def asks_again(page):
    return html.unescape(re.search(r'hx-get="([^"]*(?:hint|edge)/\?[^"]*)"', page.text)[1])


def test_a_hint_asks_again_until_the_chart_is_solved(db, held, deck):
    deck("T 6 3 T T")
    (ann,) = gather("Ann")
    ann.bet()
    browser, url, htmx = browser_of(ann), f"/t/{ann.token}/hint/", {"HX-Request": "true"}
    early = browser.get(url, headers=htmx)
    assert "The coach is thinking" in words(early)
    assert "data-best" not in early.text
    assert browser.get(url)["Refresh"] == f"1; url={asks_again(early)}"  # without JavaScript
    assert "Ask again in a moment" in words(browser.get(url, {"try": MOST_TRIES}, headers=htmx))
    held.release()
    assert 'data-best="stand"' in browser.get(asks_again(early), headers=htmx).text


def test_a_bot_waits_for_the_chart_while_the_table_and_the_sweeps_go_on(db, held, deck, clock):
    deck("T 6 6 9 5 T T 2")
    (ann,) = gather("Ann", seats=2)
    ann.call(bots.fill_seats)
    ann.bet()
    ann.move("stand")
    clock.shift(10)
    sweep()
    assert Round.objects.get().movers == ["player"]
    held.release()
    sweep()
    assert Round.objects.get().record["moves"][1:] == [[2, "double"]]


def test_a_heat_with_only_bots_waits_for_the_chart(db, held, clock, seeded_shoes):
    night = Night(1, bots=7).start()
    bots_only = next(heat for heat in night.heats if not night.at(heat))
    night.wait(clock, 20, step=5)
    assert [row.movers for row in bots_only.rounds.all()][-1] == []
    held.release()
    night.wait(clock, 10, step=1)
    bots_only.refresh_from_db()
    assert bots_only.closed_at


def test_a_round_is_graded_once_the_chart_is_solved(db, held, deck):
    deck("T 6 3 T 2 T")
    (ann,) = gather("Ann")
    ann.bet()
    ann.move("hit", "stand")
    assert grade_some() == 0
    assert not Play.objects.get().graded
    held.release()
    assert grade_some() == 1
    assert Mistake.objects.get().move == 0  # the hit on 13 against a 6


def test_the_site_opens_and_its_chart_and_house_edge_follow(held, server):
    http = Remote(server.url).http
    assert [http.get(path).status_code for path in ("/", "/healthz")] == [200, 200]
    edge, chart = http.get("/edge/"), http.get("/strategy/")
    assert "working it out" in edge.text
    assert "Working it out" in chart.text
    held.release()
    assert "House edge 0.3" in http.get(asks_again(edge)).text
    assert 'class="grids"' in http.get("/strategy/").text


def test_a_page_that_polls_awaits_its_corrections(db, held, deck):
    deck("T 6 3 T T")
    (ann,) = gather("Ann")
    ann.bet()
    browser = browser_of(ann)
    browser.post(f"/t/{ann.token}/corrections/", {"on": ""})
    ann.move("hit")
    assert "data-awaited" in browser.get(f"/t/{ann.token}/").text
    held.release()
    late = browser.get(f"/t/{ann.token}/poll/", {"have": ann.table.version, "awaits": 1})
    assert "Stand beats Hit" in words(late)
