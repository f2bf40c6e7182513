"""A challenge whose host lets everyone go together."""

import pytest

from tables.common.refusals import Refusal
from tables.contests.challenges import services
from tables.models import Round

from ..cast import Person, play_alone, start_challenge
from ..play.test_clocks import wait
from ..visitors import browser_of, table_page, words
from .pages import get, press, press_twice

pytestmark = pytest.mark.usefixtures("committed", "audited", "solved", "clock")

GO, HELD = "Go: start everyone", "Waiting for the host to say go"


def test_no_bet_is_taken_until_the_host_starts_everyone(deck):
    challenge, ann, bob = start_challenge(held=True)
    for person in (ann, bob):
        with pytest.raises(Refusal):
            person.bet()
    assert HELD in words(table_page(bob))
    assert HELD in words(get(None, challenge, "screen/"))
    assert GO not in words(get(bob, challenge))
    assert browser_of(bob).post(f"{challenge.get_absolute_url()}start/")["X-Refusal"] == "not_host"
    assert Round.objects.count() == 0
    version = bob.table.version
    assert "Round 1 of 3" in words(press_twice(ann, challenge, GO))
    assert (bob.table.version > version, HELD in words(table_page(bob))) == (True, False)
    for person in (ann, bob, Person("Cy").enter(challenge)):
        play_alone(deck, person, "win")
        assert person.chips == 1010


def test_a_host_who_enters_stays_by_the_button():
    challenge, ann, _ = start_challenge(held=True)
    page = browser_of(ann).post(f"{challenge.get_absolute_url()}enter/", {"name": "A"}, follow=True)
    assert GO in words(page)


def test_the_closing_time_does_not_move(clock):
    challenge, ann, bob = start_challenge(held=True, hours=1)
    closes_at, ends_at = challenge.closes_at, bob.row.ends_at
    wait(clock, 1800)
    press(ann, challenge, GO)
    challenge.refresh_from_db()
    assert (challenge.closes_at, bob.row.ends_at) == (closes_at, ends_at)


def test_no_one_has_stalled_for_the_time_that_they_were_held(clock):
    challenge, ann, bob = start_challenge(held=True)
    services.lock(challenge.token, player=ann.player, locked=True, racing=True)
    for seconds, then in ((600, lambda: press(ann, challenge, GO)), (119, lambda: None)):
        wait(clock, seconds)
        assert "stalled" not in words(get(ann, challenge))
        with pytest.raises(Refusal):
            services.drop(challenge.token, player=ann.player, bankroll_id=bob.bankroll.pk)
        then()
    wait(clock, 1)
    assert "Bob has stalled" in words(get(ann, challenge))


def test_closed_while_held_it_ends_at_once_with_no_winner():
    challenge, ann, bob = start_challenge(held=True)
    assert "end now, with no winner" in words(press(ann, challenge, "Close challenge"))
    assert "no winner" in words(press_twice(ann, challenge, "Close challenge"))
    services.start(challenge.token, player=ann.player)
    challenge.refresh_from_db()
    assert (challenge.started_at, challenge.decided, bob.table.closed) == (None, False, True)


def test_one_that_is_never_started_ends_in_its_own_time(clock):
    challenge, *_ = start_challenge(held=True, hours=1)
    wait(clock, 3600 + 300)
    assert "no winner" in words(get(None, challenge))
