"""The table explains what its player has not met, and then stops."""

import re

import pytest

from tables.engine.state import Move
from tables.models import Player, SiteLimits
from tables.play.experience import FIRST_ROUNDS

from ..cast import all_bet, gather, settle, sweep
from ..visitors import browser_of, table_page, text_of, words

pytestmark = pytest.mark.usefixtures("db")


def described(person):
    """Each move's button that has a description, with that description."""
    page = table_page(person).text
    buttons = re.findall(r'<button[^>]*aria-describedby="(about-\w+)"[^>]*>(.*?)</button>', page)
    about = dict(re.findall(r'id="(about-\w+)"[^>]*>(.*?)</', page))
    return {text_of(label): text_of(about[target]) for target, label in buttons}


def has_played(person, moves_met="double surrender"):
    Player.objects.filter(pk=person.player.pk).update(rounds=50, wins=50, moves_met=moves_met)


def test_hit_and_stand_say_what_they_do_for_the_first_rounds(deck):
    (ann,) = gather("Ann")
    for page in (table_page(ann), browser_of().get(f"/t/{ann.token}/")):
        assert "closer to 21 than the dealer, not over" in words(page)
    for _ in range(FIRST_ROUNDS - 1):
        settle(deck, (ann, "push"))
    deck("T 9 7 9", "T 9 7 9")
    ann.bet()
    assert described(ann) == {"Hit": "take a card", "Stand": "take no more"}
    ann.move("stand")
    ann.bet()
    assert described(ann) == {}
    assert "not over" not in words(table_page(ann))


def test_so_do_the_buttons_that_plan_them(deck):
    people = _, bob = gather("Ann Bob")
    deck("T T 9 7 7 9")
    all_bet(*people)
    page = table_page(bob).text
    for move, saying in (("hit", "take a card"), ("stand", "take no more")):
        assert f'aria-describedby="about-{move}"' in page
        assert saying in text_of(page.split("pad--plan")[1].split("</form>")[0])


@pytest.mark.parametrize(
    ("rules", "cards", "before", "button", "saying"),
    [
        ({}, "8 9 8 9", "", "Split", "two hands, each with a bet"),
        ({}, "T A 7 9", "", "Insurance", "bet on a dealer"),
        ({}, "T A A 9", "", "Even money", "a sure, smaller win"),
        ({"variant": "spanish"}, "5 9 4 9 3", "double", "Rescue", "get half back"),
        ({"variant": "free_bet"}, "6 9 4 9", "", "Free double", "to win twice"),
        ({"variant": "free_bet"}, "8 9 8 9", "", "Free split", "two hands for one bet"),
    ],
)
def test_a_rarer_move_is_explained_once_however_late_it_comes(
    deck, rules, cards, before, button, saying
):
    (ann,) = gather("Ann", rules=rules)
    has_played(ann)
    seen = []
    for _ in range(2):
        deck(cards)
        ann.bet()
        ann.move(*before.split())
        seen.append(described(ann))
        while moves := ann.seat.moves:
            ann.move("decline" if Move.DECLINE in moves else "stand")
    assert saying in seen[0][button]
    assert seen[1] == {}


def test_a_move_that_the_clock_passed_over_is_explained_again(deck, clock):
    ann, bob = gather(clock_seconds=30)
    deck(*["T T 9 7 7 9"] * 2)
    all_bet(ann, bob)
    clock.shift(40)
    sweep()
    bob.move("stand")
    clock.shift(10)
    all_bet(ann, bob)
    assert {"Double", "Surrender"} <= set(described(ann))
    assert "Surrender: give up" not in words(table_page(bob))


def test_a_friend_who_is_handed_an_old_hands_phone_is_still_new(deck):
    (phone,) = gather("Ann")
    has_played(phone)
    phone.sit("Bob")
    deck("T T 9 7 7 9")
    all_bet(phone, phone)
    assert described(phone) == {}
    phone.move("stand")
    assert set(described(phone)) == {"Hit", "Stand", "Double", "Surrender"}


@pytest.mark.parametrize(
    ("setup", "has", "lacks"),
    [
        ({}, ["Surrender As your first", "no winner"], ["Rescue", "Bets are secret"]),
        (
            {"format": "match", "rules": {"surrender": False}},
            ["Bets are secret"],
            ["As your first"],
        ),
        ({"rules": {"variant": "spanish"}}, ["Rescue After doubling"], ["Split aces get one"]),
        ({"rules": {"double": "none", "insurance": False}}, ["No doubling"], ["Even money"]),
    ],
)
def test_help_has_the_aim_and_this_tables_moves_and_format(setup, has, lacks):
    page = table_page(gather("Ann", **setup)[0]).text
    said = text_of(re.search(r'<section id="help".*?</section>', page, re.S)[0])
    assert "Get closer to 21" in said
    assert [phrase for phrase in has + lacks if phrase in said] == has


def test_the_rules_give_a_matchs_limits_as_this_site_binds_them():
    assert "The limit is 100 for the first third of the rounds, then 250, then 500" in words(
        browser_of().get("/rules/")
    )
    SiteLimits.objects.update(highest_bet=200)
    assert "then 200, then 200" in words(browser_of().get("/rules/"))
