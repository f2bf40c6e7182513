"""Where a place does not follow from the chips beside it, the page says why."""

import re

import pytest

from tables.contests.challenges import services
from tables.models import Contest, SiteLimits
from tables.play.services import operator

from ..cast import Person, finish_review, play_alone, settle, start_challenge, start_match
from ..play.test_clocks import wait
from ..visitors import browser_of, table_page, words
from .pages import clubs_challenge, get

pytestmark = pytest.mark.usefixtures("committed", "audited", "solved", "clock")


def missing(page, *parts):
    return [part for part in parts if part not in words(page)]


@pytest.fixture
def tied(deck):
    """Three are level on 1,010, and Dee has 1,000."""
    ann, bob, cy, dee = people = start_match("Ann Bob Cy Dee")
    settle(deck, (ann, "win"), (bob, "win"), (cy, "win"), (dee, "push"))
    for _ in range(2):
        settle(deck, *((person, "push") for person in people))
    return people


def test_in_a_play_off_no_one_who_is_left_out_is_ahead(deck, tied):
    ann, bob, cy, dee = tied
    settle(deck, (ann, "lose", 50), (bob, "lose", 50), (cy, "lose", 100))
    standings = "Ann Play-off 960 Bob Play-off 960 Cy Play-off 910 Dee 1,000"
    for person, bar in [
        (ann, "1st tied"),
        (cy, "3rd not in the play-off"),
        (dee, "4th not in the play-off"),
        (Person("Eve", ann.token), "The lead is shared"),
    ]:
        assert missing(table_page(person), "Play-off 2 of 3", bar, standings) == []


def test_the_result_says_who_won_the_play_off_and_from_what_tie(deck, tied):
    ann, bob, cy, dee = tied
    settle(deck, (ann, "lose", 100), (bob, "lose", 50), (cy, "lose", 200))
    url = Contest.objects.get().result_url
    told = ["Bob wins the play-off", "were tied on 1,010 after round 3", "Bob Play-off 1st 960"]
    for page in (browser_of().get(url), table_page(dee)):
        assert missing(page, *told) == []
        assert (" ahead" in words(page), "took the lead" in words(page)) == (False, False)
    finish_review(bob)
    assert "Turning point: play-off round 1" in words(browser_of().get(f"{url}review/"))
    assert "Bob 960 Play-off" in words(browser_of(ann).get(f"/t/{ann.token}/club/"))


def test_no_round_that_the_winner_lost_decided_it(deck):
    ann, bob = start_match()
    for _ in range(3):
        settle(deck, (ann, "lose", 50), (bob, "lose", 60))
    finish_review(ann)
    story = words(browser_of().get(Contest.objects.get().result_url))
    assert ("It turned when Bob" in story, "decided it" in story) == (True, False)


def test_no_round_decides_a_game_with_no_rival(deck):
    challenge, ann = start_challenge("Ann")
    play_alone(deck, ann, "lose lose lose")
    services.close(challenge.token, player=ann.player)
    assert "decided it" not in words(get(ann, challenge))


def test_out_unfinished_dropped_and_forfeited_are_said_wherever_places_are(deck, clock):
    SiteLimits.objects.update(starting_chips=100)
    challenge, *people = clubs_challenge("Ann Bob Cy Dee Eve")
    ann, bob, cy, dee, eve = (person.enter(challenge) for person in people)
    play_alone(deck, ann, "lose push push")
    play_alone(deck, bob, "lose", 100)
    play_alone(deck, cy, "win win")
    play_alone(deck, dee, "win")
    play_alone(deck, eve, "win")
    operator.ban(player=eve.player, banned=True)
    services.lock(challenge.token, player=ann.player, locked=True, racing=True)
    wait(clock, 120)
    services.drop(challenge.token, player=ann.player, bankroll_id=dee.bankroll.pk)
    notes = ["Bob Out 0", "Dee Dropped 110", "Eve Forfeited 110"]
    assert missing(get(None, challenge, "screen/"), *notes) == []
    assert missing(get(ann, challenge), *notes, "Cy 2 rounds played 120") == []
    services.close(challenge.token, player=ann.player)
    wait(clock, 300)
    challenge.refresh_from_db()
    assert missing(get(ann, challenge), *notes, "Cy Unfinished 120") == []
    below = ["Dee 110 Dropped", "Eve 110 Forfeited"]
    for page in (get(None, challenge, "screen/"), browser_of().get(challenge.result_url)):
        assert missing(page, "Bob Out 2nd", "Cy Unfinished 3rd", *below) == []
    record = browser_of(ann).get(f"{challenge.get_absolute_url()}club/", follow=True)
    assert missing(record, "Bob 0 Out", "Cy 120 Unfinished", *below) == []
    for person, note in ((cy, "3rd place · Unfinished"), (dee, "4th place · Dropped")):
        assert note in words(browser_of(person).get("/history/"))


def test_the_leader_is_not_behind_someone_who_has_played_fewer_rounds(deck):
    challenge, ann, bob, cy = start_challenge("Ann Bob Cy")
    play_alone(deck, ann, "lose push")
    play_alone(deck, bob, "win", 100)
    assert "behind" not in words(get(ann, challenge, "board/?upto=2"))
    play_alone(deck, cy, "lose lose")
    assert "1st 10 ahead" in words(get(ann, challenge, "board/?upto=2"))


def test_the_big_screen_says_whom_the_race_is_waiting_for(deck):
    challenge, ann, bob, cy = start_challenge("Ann Bob Cy")
    play_alone(deck, ann, "win win win")
    services.lock(challenge.token, player=ann.player, locked=True, racing=True)

    def awaited():
        page = get(None, challenge, "screen/")
        line = re.search("Waiting for.*</p>", page.text.partition("<h1>")[2])[0]
        return [name for name in ("Ann", "Bob", "Cy") if name in line]

    assert awaited() == ["Bob", "Cy"]
    play_alone(deck, bob, "lose lose")
    assert awaited() == ["Cy"]
    play_alone(deck, cy, "lose lose lose")
    assert awaited() == ["Bob"]
