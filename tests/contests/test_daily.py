"""The daily challenge, across midnights and restores."""

import re
from datetime import date

import pytest

from tables.common.refusals import Refusal
from tables.contests.challenges import services
from tables.contests.challenges.selectors import proof_of
from tables.contests.daily import services as daily
from tables.contests.daily.selectors import habit_of
from tables.models import Contest, SiteLimits
from tables.play.privacy import is_private
from tables.upkeep import restoring

from ..cast import Person, play_alone, play_out
from ..play.test_clocks import wait
from ..visitors import browser_of, words

pytestmark = pytest.mark.usefixtures("committed", "audited")

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture(autouse=True)
def _short(monkeypatch):
    monkeypatch.setattr(daily, "ROUNDS", 3)


def streak(person):
    return habit_of(person.player.pk, daily.today()).streak


def page(person=None):
    return words(browser_of(person).get("/daily/"))


def proof(challenge):
    return proof_of(Contest.objects.get(pk=challenge.pk), None)


def test_the_day_turns_at_the_operators_midnight(clock, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    clock.move_to("2030-06-02T14:59:59+00:00")
    first = daily.todays()
    assert (first.day, daily.todays()) == (date(2030, 6, 2), first)
    wait(clock, 1)
    second = daily.todays()
    assert (second.day, second.seed == first.seed) == (date(2030, 6, 3), False)
    with pytest.raises(Refusal, match="has closed"):
        Person("Cy").enter(first)


def test_an_entry_can_be_finished_the_next_day_and_counts_for_its_own(deck, clock):
    first = daily.todays()
    ann = Person("Ann").enter(first)
    play_alone(deck, ann, "win")
    wait(clock, 4 * HOUR + 23 * HOUR)
    assert "Finish yesterday's You have 1 hour left" in page(ann)
    assert "Enter" in page(ann)
    play_alone(deck, ann, "push push")
    assert habit_of(ann.player.pk, daily.today()) == (1, 101_000, False)
    assert "Finish yesterday's" not in page(ann)
    wait(clock, HOUR - 1)
    assert (proof(first), is_private(ann.token, None)) == (None, True)
    wait(clock, 1)
    assert (bool(proof(first)), is_private(ann.token, None)) == (True, False)
    assert Contest.objects.with_result().count() == 0


def test_the_next_day_has_its_true_length_when_the_clocks_change(clock, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    clock.move_to("2030-03-30T12:00:00+00:00")
    assert daily.todays().ends_by.isoformat() == "2030-03-31T22:00:00+00:00"


def test_an_entry_whose_last_hand_was_stood_for_it_is_finished_and_one_cut_off_is_not(deck, clock):
    first = daily.todays()
    ann, bob = Person("Ann").enter(first), Person("Bob").enter(first)
    play_alone(deck, ann, "push push")
    deck("T 9 9 9")
    ann.bet()
    wait(clock, 4 * HOUR + DAY)
    assert (ann.table.closed, bob.table.closed) == (True, True)
    assert (streak(ann), streak(bob)) == (1, 0)
    shown = words(browser_of(ann).get(first.get_absolute_url()))
    assert ("You finished" in shown, "Streak 1 day" in shown) == (True, True)


def test_a_streak_waits_for_an_entry_that_can_still_be_finished(deck, clock):
    ann = Person("Ann")
    play_alone(deck, ann.enter(daily.todays()), "push push push")
    wait(clock, DAY)
    ann.enter(daily.todays())
    wait(clock, DAY)
    assert streak(ann) == 1
    wait(clock, DAY)
    assert streak(ann) == 0


@pytest.mark.parametrize(
    ("that_day", "kept"),
    [("offered", 1), ("stopped", 2), ("off", 2), ("turned off", 2), ("closed", 2)],
)
def test_only_a_day_on_which_it_was_offered_breaks_a_streak(deck, clock, that_day, kept):
    ann = Person("Ann")
    play_alone(deck, ann.enter(daily.todays()), "win push push")
    wait(clock, DAY)
    if that_day in ("offered", "turned off", "closed"):
        daily.note_whether_offered()
    if that_day in ("off", "turned off"):
        SiteLimits.objects.update_or_create(pk=1, defaults={"no_daily": True})
        daily.note_whether_offered()
        SiteLimits.objects.update(no_daily=False)
    if that_day == "closed":
        services.close_now(daily.todays())
        assert ("has closed" in page(ann), "Play today's" in page(ann)) == (True, False)
    wait(clock, DAY)
    play_alone(deck, ann.enter(daily.todays()), "lose push push")
    assert habit_of(ann.player.pk, daily.today()) == (kept, 101_000, True)


def test_after_a_restore_there_are_fresh_cards_for_all_who_had_not_finished(deck, clock):
    ann, bob = Person("Ann"), Person("Bob")
    play_alone(deck, bob.enter(daily.todays()), "push push push")
    wait(clock, DAY)
    old = daily.todays()
    play_alone(deck, ann.enter(old), "win push push")
    play_alone(deck, bob.enter(old), "push")
    restoring.end_open_challenges()
    new = daily.todays()
    assert (new.day, new.seed == old.seed, bool(proof(old))) == (old.day, False, True)
    assert "You finished with 1,010" in page(ann)
    assert ann.token == ann.enter(new).token
    assert ("Enter" in page(bob), "Play today's" in page(bob), streak(bob)) == (True, False, 1)
    play_out(bob.enter(new))
    assert (streak(ann), streak(bob)) == (1, 2)


def test_the_page_says_when_the_next_one_comes_in_the_readers_own_time(clock):
    browser = browser_of()
    browser.cookies["tz"] = "America/New_York"
    assert "The next one comes in 4 hours, at 20:00." in words(browser.get("/daily/"))


def test_the_operator_can_turn_it_off(clock):
    today = daily.todays()
    ann = Person("Ann").enter(today)
    SiteLimits.objects.update_or_create(pk=1, defaults={"no_daily": True})
    for refused in (daily.todays, lambda: Person("Bob").enter(today)):
        with pytest.raises(Refusal):
            refused()
    play_out(ann)
    assert habit_of(ann.player.pk, daily.today()).played_today


def test_it_obeys_the_limit_on_rounds_and_the_front_page_gives_its_true_length(clock, monkeypatch):
    def offered():
        return re.search(r"(\d+) rounds, the same for everyone", words(browser_of().get("/")))[1]

    monkeypatch.setattr(daily, "ROUNDS", 10)
    SiteLimits.objects.update_or_create(pk=1, defaults={"most_rounds": 4})
    assert (offered(), daily.todays().length) == ("4", 4)
    SiteLimits.objects.update(most_rounds=30)
    assert (offered(), "4 rounds, with the same cards" in page()) == ("4", True)
    wait(clock, DAY)
    assert (offered(), daily.todays().length) == ("10", 10)
