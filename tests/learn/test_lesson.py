"""The three guided hands."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach.rulings import Ruling
from tables.coach.solutions import solution
from tables.contests.matches import services as matches
from tables.engine.moves import legal_moves
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.learn.hands import HANDS, RULES
from tables.odds.positions import position_at

from ..cast import gather, start_challenge, sweep
from ..visitors import browser_of, form_on, words


def press(browser, page, *buttons):
    for button in buttons:
        if button in ("Hit", "Stand"):
            button += {"Hit": " take a card", "Stand": " take no more"}[button]
        page = browser.get(*form_on(page, button))
    return page


def test_following_the_advice_wins_three_hands_and_ends_with_a_match(db):
    browser = browser_of()
    with CaptureQueriesContext(connection) as queries:
        page = browser.get("/learn/")
        assert "Get closer to 21 than the dealer" in words(page)
        for moves, result in (
            ("Hit Stand", "18 beats 17: you win"),
            ("Stand", "The dealer busts with 25: you win"),
            ("Hit Hit", "21 beats 19: you win"),
        ):
            page = press(browser, page, *moves.split())
            assert result in words(page)
            assert "Try it again" not in words(page)
            page = press(browser, page, "Next")
    assert "Bets are secret" in words(page)
    assert not browser.cookies
    assert [one["sql"] for one in queries if not one["sql"].startswith("SELECT")] == []


@pytest.mark.parametrize(
    ("step", "result", "comment"),
    [
        ("hand=1&moves=stand", "8 loses to 17", "no card can take you over 21"),
        ("hand=1&moves=hit-hit", "Bust with 24", "With 17 or more"),
        ("hand=2&moves=hit", "Bust with 23", "That 9 would have gone to the dealer"),
        ("hand=3&moves=stand", "16 loses to 19", "the ace would count 1"),
        ("hand=3&moves=hit-stand", "14 loses to 19", "against a 7 or higher"),
    ],
)
def test_each_other_choice_is_explained_and_can_be_tried_again(db, step, result, comment):
    browser = browser_of()
    page = browser.get(f"/learn/?{step}")
    assert f"{result}: you lose" in words(page)
    assert comment in words(page)
    assert f"Practice hand {step[5]} of 3" in words(press(browser, page, "Try it again"))


@pytest.mark.usefixtures("db", "solved")
@pytest.mark.parametrize("hand", HANDS, ids=["first", "second", "third"])
def test_the_advice_is_the_coachs_and_any_other_move_ends_the_hand(hand):
    solved, moves = solution(Rules(), for_play=True), []
    for decision in hand.decisions:
        round_ = hand.after(moves)
        legal = legal_moves(round_, 0)
        position = position_at(RULES, round_.seats[0], 0, round_.dealer.cards[0], legal)
        assert Ruling(solved, position, ()).best == decision.best
        (other,) = set(legal) - {decision.best}
        assert hand.after([*moves, other]).finished
        moves.append(Move(decision.best))
    assert hand.after(moves).finished


@pytest.mark.parametrize(
    "step", ["hand=0", "hand=5", "hand=²", "moves=double", "moves=stand-hit", "moves=fold"]
)
def test_a_step_that_does_not_exist_says_so_and_starts_again(db, step):
    said = words(browser_of().get(f"/learn/?{step}"))
    assert "no such step" in said
    assert "Practice hand 1 of 3" in said


def test_without_scripts_its_reader_stays_present_and_is_sent_back_for_the_start(db, clock):
    ann, bob = gather(format="match")
    browser, table = browser_of(bob), f"/t/{bob.token}/"
    for _ in range(2):
        clock.shift(40)
        page = press(browser, browser.get(f"{table}learn/"), "Hit")
        sweep()
    assert not bob.seat.view.away
    assert f'href="{table}">Back to the game' in page.text
    assert 'http-equiv="refresh"' in page.text
    ann.call(matches.start)
    assert browser.get(f"{table}learn/?hand=2")["Location"] == table


def test_someone_who_keeps_no_one_waiting_may_finish_it(db):
    (ann,) = gather("Ann")
    assert "Practice hand 1" in words(browser_of(ann).get(f"/t/{ann.token}/learn/"))


def test_it_leads_back_only_to_the_game_whose_address_it_is_under(db):
    challenge, _ = start_challenge("Ann")
    link = challenge.get_absolute_url()
    page = browser_of().get(f"{link}learn/?hand=4&back=//elsewhere.test/")
    assert re.findall(r'href="([^"]*)">Back to the game', page.text) == [link]
    assert browser_of().get("/c/nothing/learn/").status_code == 404
    assert browser_of().get("/t/nothing/learn/").status_code == 404
