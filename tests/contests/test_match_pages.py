import re

import pytest

from tables.models import Contest, Preset, SiteLimits, Table
from tables.play.services import hosting, playing

from ..cast import Person, finish_review, settle, start_match
from ..visitors import act, browser_of, table_page, words

pytestmark = pytest.mark.usefixtures("committed", "solved")


def create(**data):
    return browser_of().post("/", {"name": "Ann", **data}, follow=True)


@pytest.fixture
def finished(deck):
    ann, bob = people = start_match()
    settle(deck, (ann, "win", 20), (bob, "lose"))
    settle(deck, (ann, "push"), (bob, "win", 200))
    deck("T T 9 6 9 9")
    ann.bet()
    bob.bet()
    ann.move("stand")  # 16 against a nine
    bob.move("stand")
    return people


def test_the_form_makes_a_match_with_its_own_stakes_and_a_clock():
    coins = Preset.objects.get(name="Coins").pk
    page = create(
        format="match", rounds=" 7 ", title="Fridays", preset=coins, clock="none", quick="on"
    )
    table = Table.objects.get()
    assert (table.contest.length, table.starting_chips, table.clock_seconds, table.quick) == (
        7,
        1000,
        30,
        True,
    )
    assert (table.club.title, "Start match" in words(page)) == ("Fridays", True)
    assert "Fridays" in words(page)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"rounds": "2"}, "Choose from 3 to 25"),
        ({"rounds": "30"}, "Choose from 3 to 25"),
        ({"format": "league"}, "not a way to play"),
        ({"hints": "maybe"}, "Choose on or off"),
        ({"title": "x" * 41}, "can have 40 characters, and that has 41"),
    ],
)
def test_a_bad_match_is_refused_with_the_reason(data, message):
    SiteLimits.objects.update(most_rounds=25)
    assert message in words(create(**{"format": "match"} | data))


def test_the_form_offers_what_the_site_allows_and_says_so():
    assert browser_of().get("/").context["form"].lengths == ["10", "20", "30"]
    SiteLimits.objects.update(most_rounds=15, highest_bet=200)
    page = browser_of().get("/")
    assert page.context["form"].lengths == ["10", "15"]
    assert "On this site: Everyone starts with 1,000 chips" in words(page)
    assert "100, and later up to 200" in words(page)


@pytest.mark.parametrize(
    ("data", "hints"),
    [
        ({}, True),
        ({"hints": "off"}, False),
        ({"level": "hard", "hints": "on"}, False),
        ({"format": "match"}, False),
        ({"format": "match", "hints": "on"}, True),
    ],
)
def test_hints_are_a_switch_of_their_own(data, hints):
    assert ("Show the count" in words(create(**data))) is hints
    assert Table.objects.get().hints is hints


def test_a_match_gives_no_hint_unless_the_host_turned_them_on(deck):
    deck("T T 9 6 9 9")
    ann, bob = start_match()
    ann.bet()
    bob.bet()
    assert "Hints are off" in words(browser_of(ann).get(f"/t/{ann.token}/hint/"))


def test_nothing_sent_to_others_varies_with_a_sealed_bet(deck, clock):
    ann, bob, cy = people = start_match("Ann Bob Cy", rounds=10)
    settle(deck, *((person, "win") for person in people))
    paths = ["", "poll/", "history/", "results.json", "screen/", "club/", "shoes/", "summary/"]

    def everything_sent(amount):
        bob.bet(amount)
        sent = [act(cy, "bet", bet="1").text]
        for viewer in (ann, cy, Person("Eve"), None):
            browser = browser_of(viewer)
            sent += [browser.get(f"/t/{ann.token}/{path}").text for path in paths]
        sent += [
            browser_of(bob).get(f"/t/{ann.token}/{path}").text
            for path in ("screen/", "poll/?screen=1")
        ]
        assert f"Take back {amount}" in words(table_page(bob))
        bob.decide(playing.take_back)
        varies_anyway = r'(csrfmiddlewaretoken|once|stamp)" value="\w*"|data-(version|who)="[^"]*"'
        return re.sub(varies_anyway, "", "".join(sent))

    assert everything_sent(10) == everything_sent(97)


def test_each_sees_the_round_the_limit_their_place_and_the_gap(deck):
    ann, bob = start_match()
    settle(deck, (ann, "win", 20), (bob, "lose"))
    for person, standing in [
        (ann, "1st 30 ahead"),
        (bob, "2nd 30 behind"),
        (Person("Cy", ann.token), "Ann leads by 30"),
    ]:
        assert all(
            part in words(table_page(person)) for part in ("Round 2 of 3", "Limit 250", standing)
        )
    assert browser_of().get(f"/t/{ann.token}/results.json").json()["finished"] is False


def test_the_result_is_for_anyone_and_gives_strangers_no_invite(finished):
    ann, bob = finished
    url = Contest.objects.get().result_url
    assert "The coach is working out the titles" in words(browser_of().get(url))
    finish_review(ann)
    story = words(browser_of().get(url))
    for part in (
        "Bob wins",
        "Round 3 decided it",
        "Best play Ann lost the least to mistakes",
        "Biggest win Bob +200",
        "Luckiest Bob",
    ):
        assert part in story
    assert re.search(r"Luckiest Bob \d+ chips more than", story)
    assert "Add a password" not in story
    assert ann.token not in browser_of().get(url).text
    own = browser_of(ann).get(url)
    assert ("Add a password" in words(own), ann.token in own.text) == (True, True)
    assert browser_of().get(f"/t/{ann.token}/results.json").json() == {
        "finished": True,
        "places": [
            {"place": 1, "name": "Bob", "chips": "1200.00"},
            {"place": 2, "name": "Ann", "chips": "1010.00"},
        ],
    }
    assert "2nd place" in words(browser_of(ann).get("/history/"))
    assert "Bob wins" in words(table_page(bob))


def test_a_match_with_no_winner_has_no_places():
    ann, _ = start_match()
    ann.call(hosting.close)
    assert browser_of().get(f"/t/{ann.token}/results.json").json() == {
        "finished": True,
        "places": [],
    }
    assert "no winner" in words(browser_of().get(Contest.objects.get().result_url))


def test_the_admin_lists_clubs_and_matches(finished, admin_client):
    assert "Ann's club - 3 Bob" in words(admin_client.get("/admin/tables/contest/"))
    assert "Ann's club" in words(admin_client.get("/admin/tables/club/"))
