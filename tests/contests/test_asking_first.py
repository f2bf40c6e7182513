"""A challenge's host is told what a button will do, before it does it."""

import pytest

from tables.contests.challenges import services
from tables.models import Contest, Entrant

from ..cast import play_alone, start_challenge
from ..visitors import browser_of, form_on, words
from .pages import clubs_challenge, get, press

pytestmark = pytest.mark.usefixtures("committed", "audited", "solved", "clock")

LOCK, RACE, CLOSE = "Lock to newcomers", "Lock and show the race", "Close challenge"


def state():
    one = Contest.objects.get()
    return one.locked, one.racing, one.is_closed, bool(one.ended_at)


def agree(person, question, button):
    url, fields = form_on(question, button)
    return browser_of(person).post(url, fields, follow=True)


@pytest.mark.parametrize(
    ("button", "rounds", "says", "then"),
    [
        (LOCK, 1, "end as soon as everyone who entered has finished", (True, False, False, False)),
        (LOCK, 3, "will end now", (True, False, True, True)),
        (RACE, 1, "cannot be unlocked", (True, True, False, False)),
        (RACE, 3, "will end now", (True, True, True, True)),
        (CLOSE, 1, "five more minutes", (False, False, True, False)),
        (CLOSE, 3, "will end now", (False, False, True, True)),
    ],
)
def test_it_says_what_follows_and_waits_for_a_yes(deck, button, rounds, says, then):
    challenge, ann = start_challenge("Ann")
    play_alone(deck, ann, "push " * rounds)
    question = press(ann, challenge, button)
    assert (says in words(question), any(state())) == (True, False)
    agree(ann, question, button)
    assert state() == then


def test_a_host_who_has_not_entered_is_warned_that_the_race_shuts_them_out():
    challenge, ann, bob = clubs_challenge()
    bob.enter(challenge)
    assert "You have not entered" in words(press(ann, challenge, RACE))
    assert "You have not entered" not in words(press(ann.enter(challenge), challenge, RACE))


def test_a_drop_names_whom_it_drops(clock):
    challenge, ann, bob = start_challenge()
    services.lock(challenge.token, player=ann.player, locked=True, racing=True)
    clock.shift(120)
    question = press(ann, challenge, "Drop Bob")
    assert "below everyone who finishes" in words(question)
    assert ("Bob" in words(question), bob.table.closed) == (True, False)
    agree(ann, question, "Drop from the race")
    assert Entrant.objects.get(fate="dropped").bankroll == bob.bankroll


def test_unlocking_and_a_post_without_ask_act_at_once():
    challenge, ann = start_challenge("Ann")
    at = challenge.get_absolute_url()
    browser_of(ann).post(f"{at}lock/", {"on": ""})
    assert state() == (True, False, False, False)
    press(ann, challenge, "Unlock")
    browser_of(ann).post(f"{at}close/")
    assert state() == (False, False, True, False)


@pytest.mark.parametrize("button", [LOCK, CLOSE])
def test_no_one_but_the_host_is_asked(button):
    challenge, ann, bob = start_challenge()
    url, fields = form_on(get(ann, challenge), button)
    assert browser_of(bob).post(url, fields)["X-Refusal"] == "not_host"
