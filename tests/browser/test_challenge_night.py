"""A challenge and the front page, as a newcomer meets them."""

import json

import pytest
from playwright.sync_api import expect

from tables.clubs import next_game
from tables.contests.challenges import services
from tables.contests.daily import services as daily
from tables.models import Contest, Setup, Table

from ..cast import Person, play_round
from .driving import PHONE, bet, button, field, press, shows, unfold
from .test_look import violations

QUIET = {"reduced_motion": "reduce", **PHONE}


def three_rounds(host):
    setup = Setup(format="challenge", rounds=3)
    return next_game.first_game(host=host.player, name=host.name, setup=setup)


def entrant(challenge, name):
    return Person(name).enter(challenge)


def stand_through_a_round(page, number, amount=10):
    """Whatever the cards are."""
    shows(page, f"{number} of", "#score")
    bet(page, amount)
    over = page.locator("#to-board").or_(page.locator("#score", has_text=f"{number + 1} of"))
    asked = button(page, "No insurance").or_(button(page, "Stand"))
    asked = asked.and_(page.locator(":not([aria-disabled])"))
    expect(asked.or_(over).first).to_be_visible()
    while not over.count():
        asked.first.click()
        expect(asked.or_(over).first).to_be_visible()


def test_a_party_plays_while_the_big_screen_shows_the_race(browsers, seeded_shoes):
    host = Person("Ann")
    challenge, found = three_rounds(host), []
    link = challenge.get_absolute_url()
    television = browsers.open(f"{link}screen/", reduced_motion="reduce")
    ann = browsers.open(link, key=host.key, reduced_motion="reduce")
    bob = browsers.open(link, **QUIET)
    found += violations(bob)
    field(bob, "Your name").fill("Bob")
    button(bob, "Enter").dblclick()
    shows(bob, "Place your bet")
    cy = entrant(challenge, "Cy")
    expect(television.locator(".entrants li")).to_have_text(["Bob", "Cy"])
    found += violations(television)
    shows(ann, "Cy", "#board")
    press(ann, "Lock and show the race")
    shows(ann, "you will not be able to play", "main")
    press(ann, "Lock and show the race")

    play_round(cy, amount=20)
    stand_through_a_round(bob, 1)
    shows(bob, "After round 1", "#near-me")
    expect(bob.locator(".score-place b")).to_have_text("1st" if cy.chips <= 1000 else "2nd")
    shows(television, "After round 1 of 3 Waiting for Bob and Cy", "#race")
    found += violations(bob) + violations(television)
    stand_through_a_round(bob, 2)
    stand_through_a_round(bob, 3)
    bob.get_by_role("link", name="See how you did").click()
    shows(bob, "Cy 1 round played", "#board")
    found += violations(bob)

    play_round(cy, amount=20)
    play_round(cy, amount=20)
    for page in (ann, bob, television):
        expect(page.locator(".podium")).to_be_visible()
    shows(bob, "everyone had the cards that were fixed", "#verdict")
    found += violations(bob)
    bob.get_by_role("link", name="Compare round by round").click()
    shows(bob, "Cy bet 20", ".rounds")
    assert found + violations(bob) == []
    assert Table.objects.count() == 2


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda p: p.update(server_seed="0" * 64), "does not match the fingerprint"),
        (lambda p: p["entries"][0]["rounds"][0]["cards"].insert(0, "Xx"), "shuffled order"),
        (None, "nothing has been checked yet"),
    ],
    ids=["the seed", "a card", "a Wi-Fi portal"],
)
def test_a_tampered_proof_gets_a_warning_and_a_missing_one_does_not(browsers, tamper, words):
    challenge = three_rounds(Person("Ann"))
    bob = entrant(challenge, "Bob")
    services.lock(challenge.token, player=challenge.host, locked=True)
    for _ in range(3):
        play_round(bob)

    def alter(route):
        proof = route.fetch().json()
        route.fulfill(body=json.dumps(tamper(proof) or proof) if tamper else "<p>Log in to Wi-Fi")

    link = challenge.get_absolute_url()
    shows(browsers.open(link, before=lambda p: p.route("**/proof.json", alter)), words, "#verdict")


@pytest.fixture
def short_daily(monkeypatch):
    """Ask for it before the server, which makes today's as it starts."""
    monkeypatch.setattr(daily, "ROUNDS", 3)


def test_the_daily_challenge_is_two_taps_away_and_keeps_a_streak(short_daily, browsers):
    page = browsers.open(**QUIET)
    page.get_by_role("link", name="Today's challenge").click()
    press(page, "Enter")
    for number in (1, 2, 3):
        stand_through_a_round(page, number)
    page.get_by_role("link", name="See how you did").click()
    shows(page, "without a mistake", "main")
    assert violations(page) == []
    page.goto("/")
    shows(page, "Done for today. 1-day streak", "main")


def test_both_ways_in_fit_a_phones_first_screen_and_choices_are_remembered(browsers):
    page = browsers.open(**PHONE)
    for name in ("Play now", "Play a match", "Create match"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    field(page, "Your name").fill("Ann")
    page.get_by_role("radio", name="Challenge").check()
    unfold(page, "Options")
    page.get_by_role("radio", name="European").check()
    press(page, "Create challenge")
    shows(page, "Ann's challenge", "h1")
    assert Contest.objects.get(day=None).terms.name == "European"
    page.goto("/")
    shows(page, "European", ".options > summary")
    expect(button(page, "Create challenge")).to_be_visible()
    button(page, "Play now").dblclick()
    expect(button(page, "Place bet")).to_be_visible()
    assert Table.objects.count() == 1
