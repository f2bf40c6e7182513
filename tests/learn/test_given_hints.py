"""Before a match, its host can give one person hints."""

import re

import pytest

from tables.clubs import next_game
from tables.contests.matches import services as matches
from tables.contests.story import story_of
from tables.models import Setup, Table

from ..cast import Person, all_bet, gather, grade_all, settle
from ..visitors import act, browser_of, press, table_page, words

pytestmark = pytest.mark.usefixtures("db", "solved")


def start(host):
    host.call(matches.start)
    Table.objects.filter(token=host.token).update(first_seat=1)


def with_hints_for_bob(**setup):
    ann, bob = gather(format="match", chances=False, **setup)
    press(ann, "Give hints to Bob")
    return ann, bob


def may_ask(person):
    said = words(browser_of(person).get(f"/t/{person.token}/hint/"))
    has_a_button = 'id="ask-hint"' in table_page(person).text
    assert has_a_button != ("Hints are off" in said)
    return has_a_button


def test_only_they_can_ask_and_everyone_sees_who_they_are(deck):
    ann, bob = with_hints_for_bob()
    assert "With hints: Bob." in words(table_page(bob))
    assert "Bob 1,000 chips Has hints" in words(browser_of().get(f"/t/{ann.token}/screen/"))
    start(ann)
    assert (may_ask(ann), may_ask(bob)) == (False, True)
    deck("T T 9 7 7 9")
    all_bet(ann, bob)
    assert not may_ask(ann)
    ann.move("stand")
    assert may_ask(bob)


def test_the_host_alone_gives_and_stops_them_and_only_before_the_start():
    ann, bob = with_hints_for_bob()
    seat = bob.seat.id
    assert act(bob, "give-hints", seat=seat, off="")["X-Refusal"] == "not_host"
    assert act(ann, "give-hints", seat="x", on="")["X-Refusal"] == "seat_changed"
    press(ann, "Stop hints for Bob")
    start(ann)
    assert act(ann, "give-hints", seat=seat, on="")["X-Refusal"] == "hints_settled"
    assert not may_ask(bob)


@pytest.mark.parametrize(
    "setup", [{}, {"format": "match", "level": "hard"}, {"format": "match", "hints": True}]
)
def test_they_are_not_offered_where_everyone_or_no_one_must_have_them(setup):
    ann, bob = gather(**setup)
    assert "Give hints" not in words(table_page(ann))
    assert act(ann, "give-hints", seat=bob.seat.id, on="")["X-Refusal"] == "hints_settled"


def test_on_a_shared_device_they_go_with_the_person(deck):
    (phone,) = gather("Ann", format="match", chances=False)
    press(phone.sit("Bob"), "Give hints to Bob")
    start(phone)
    deck("T T 9 7 7 9")
    all_bet(phone, phone)
    assert not may_ask(phone)
    phone.move("stand")
    assert may_ask(phone)


def test_they_outlast_a_log_in():
    ann, bob = with_hints_for_bob()
    start(ann)
    elsewhere = Person("Robert", bob.token)
    link = re.search(r"/carry/\w+/", browser_of(elsewhere).post("/carry/").text)[0]
    browser_of(bob).post(link)
    assert may_ask(elsewhere)


def test_the_result_names_them_and_best_play_goes_to_someone_else(deck):
    ann, bob = with_hints_for_bob(rounds=3)
    start(ann)
    for _ in range(3):
        settle(deck, (ann, "lose"), (bob, "win"))
    grade_all()
    assert "With hints: Bob." in words(table_page(ann))
    assert [one.name for one in story_of(ann.row.contest).titles.best_play.holders] == ["Ann"]

    bob.token = ann.token = ann.call(next_game.play_next).token
    assert "Stop hints for Bob" in words(table_page(ann))
    hard = Setup(format="match", level="hard")
    bob.token = ann.call(next_game.bring_everyone, setup=hard).token
    assert not bob.seat.view.hinted
