"""The front page's form, and the pages beside it, measured on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tables.clubs import next_game
from tables.contests.challenges import services as challenges
from tables.models import Setup, Table

from ..cast import play_out, settle, start_match
from .driving import FAULTS, PHONE, button, choose, field, press, unfold
from .test_languages import LOCALES, NARROW

UNFOLD_ALL = "document.querySelectorAll('details').forEach((one) => one.open = true)"


@pytest.mark.parametrize("script", [True, False])
def test_the_options_show_only_what_applies_and_a_preset_resets_the_stakes(browsers, script):
    page = browsers.open(**PHONE, java_script_enabled=script)
    field(page, "Your name").fill("Ann")
    unfold(page, "Options", "House rules")
    options = page.locator(".options")

    def on_show():
        assert options.bounding_box()["height"] < 2000
        names = "Rounds|Seats|Time for each turn|Hints|Open for|Starting chips|Coins|Show win"
        return re.findall(f"^({names})", options.inner_text(), re.M)

    assert on_show() == ["Rounds", "Seats", "Time for each turn", "Hints", "Show win"]
    choose(page, "Challenge")
    assert on_show() == ["Rounds", "Open for"]
    choose(page, "Tournament")
    choose(page, "Hard")
    assert on_show() == ["Rounds", "Time for each turn", "Show win"]
    choose(page, "Easy")
    choose(page, "Open table")
    assert on_show() == ["Coins", "Seats", "Time for each turn", "Hints", "Starting chips"]
    field(page, "Starting chips").fill("2000")
    press(page, "Create table")
    page.wait_for_url("**/t/**")

    page.goto("/")
    unfold(page, "Options")
    expect(field(page, "Starting chips")).to_have_value("2000")
    choose(page, "Coins")
    choose(page, "Match")
    assert "50 chips" not in options.inner_text()
    choose(page, "Open table")
    assert "50 chips" in options.inner_text()
    press(page, "Create table")
    page.wait_for_url("**/t/**")
    assert [table.starting_chips for table in Table.objects.order_by("pk")] == [2000, 50]


def test_both_ways_in_fit_a_phones_first_screen_in_every_language(browsers):
    page = browsers.open(**PHONE)
    for language in LOCALES:
        page.set_extra_http_headers({"Accept-Language": language})
        page.reload()
        expect(page.locator(".button.for-match")).to_be_in_viewport(ratio=1)


def test_rules_that_the_game_has_settled_are_not_asked(browsers):
    page = browsers.open(**PHONE)
    unfold(page, "Options", "House rules")
    hints, ties = page.get_by_label("Hints", exact=True), page.get_by_label("Dealer wins ties")
    expect(hints.locator(":checked")).to_have_text("Off (usual)")
    choose(page, "Open table")
    expect(hints.locator(":checked")).to_have_text("On (usual)")
    choose(page, "Hard")
    choose(page, "Spanish")
    for settled in (hints, ties, page.get_by_label("Other wins pay")):
        expect(settled).to_be_hidden()
    choose(page, "Easy")
    ties.select_option("Yes")
    expect(page.get_by_text("your house rules")).to_be_visible()
    expect(button(page, "Create table")).to_be_visible()


def test_a_long_name_pushes_no_column_out_of_the_clubs_record(browsers, deck):
    ann, *others = people = start_match(["W" * 24, "Wolfeschlegelsteinhausen", "Cy", "Di"])
    for _ in range(3):
        settle(deck, (ann, "win"), *((other, "push") for other in others))
    club = f"/t/{ann.token}/club/"
    challenge = ann.call(next_game.play_next, setup=Setup(format="challenge", rounds=3))
    for person in people[:2]:
        play_out(person.enter(challenge))
    challenges.close(challenge.token, player=ann.player)
    outside = """(_, right = (e) => e.getBoundingClientRect().right) =>
      [...document.querySelectorAll(".record :is(td, th), .member bdi")]
      .filter((e) => right(e) > right(e.closest("table").parentNode) + 1)
      .map((e) => e.textContent)"""
    page = browsers.open(club, key=ann.key, **NARROW)
    expect(page.locator(".record small").first).to_be_visible()
    for language in ("en", *LOCALES):
        page.set_extra_http_headers({"Accept-Language": language})
        page.reload()
        page.evaluate(UNFOLD_ALL)
        assert page.locator("html").get_attribute("lang")[:2] == language[:2]
        assert page.evaluate(outside) + page.evaluate(FAULTS) == [], language
