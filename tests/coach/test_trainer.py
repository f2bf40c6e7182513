"""The trainer and Retry, as a browser without JavaScript uses them."""

import html
import re

import pytest

from tables.coach import services
from tables.engine.rules import Rules
from tables.house_rules.fields import query_for
from tables.models import Mistake, Player

from ..cast import Person, gather, play_round
from ..visitors import browser_of, form_on, words

pytestmark = pytest.mark.usefixtures("db", "solved")
RETRY = "/trainer/mistakes/"


def answer(browser, page, move, **changed):
    url, fields = form_on(page, move)
    return browser.post(html.unescape(url), fields | changed)


def next_page(browser, page):
    return browser.get(html.unescape(re.search(r'id="next"\s+href="([^"]*)"', page.text)[1]))


@pytest.fixture
def ann(deck):
    """She has stood on 11, and then on 10."""
    deck("6h 6c 5d T 2", "6s 5c 4d T 2")
    (ann,) = gather("Ann")
    play_round(ann)
    play_round(ann)
    services.grade_some()
    return ann


def test_the_trainer_keeps_its_score_and_rules_and_stores_nothing(client):
    rules = Rules(insurance=False)
    page = client.get(f"/trainer/?{query_for(rules)}")
    for move, verdict in [
        ("Stand", "1 of 1 right"),
        ("Hit", "1 of 2 right"),
        ("Stand", "2 of 3 right"),
    ]:
        answer(client, page, move, cards="6c Th 9d")  # a second tap scores once
        judged = answer(client, page, move, cards="6c Th 9d")
        page = next_page(client, judged)
        assert verdict in words(judged)
        assert verdict in words(page)
    assert page.context["drill"].rules == rules
    assert not Player.objects.exists()


@pytest.mark.parametrize("posted", [{"cards": "6c Zz 8d"}, {"move": "split"}])
def test_what_is_no_answer_is_not_scored(client, posted):
    page = words(client.post("/trainer/", {"cards": "6c Th 9d", "move": "hit"} | posted))
    assert ("What is the best move?" in page, "of 1 right" in page) == (True, False)


def test_rules_that_cannot_be_played_are_explained(client):
    assert "needs a hole card" in words(client.get("/trainer/?hole_card=false", follow=True))


def test_my_mistakes_come_back_until_i_get_them_right(ann):
    browser = browser_of(ann)
    page = browser.get(RETRY)
    for total, move, verdict in [
        (11, "Hit", "a mistake"),
        (10, "Double", "right"),
        (11, "Double", "right"),
    ]:
        judged = answer(browser, page, move)
        assert f"Your hand {total} {move} is {verdict}" in words(judged)
        page = next_page(browser, judged)
    assert "No mistakes are waiting" in words(page)


def test_no_one_else_can_answer_my_mistake(ann):
    page = browser_of(ann).get(RETRY)
    assert answer(browser_of(Person("Bob")), page, "Double").status_code == 404
    assert "No mistakes are waiting" in words(answer(browser_of(), page, "Double"))
    assert not Mistake.objects.filter(learned=True).exists()


def test_a_retry_given_while_the_rules_are_solved_again_is_kept(ann, monkeypatch):
    browser = browser_of(ann)
    page = browser.get(RETRY)
    with monkeypatch.context() as restarted:
        restarted.setattr("tables.coach.practice.drill.solution", lambda rules: None)
        waiting = answer(browser, page, "Double")
    assert "Double is right" in words(answer(browser, waiting, "Check"))
    assert Mistake.objects.filter(learned=True).count() == 1
