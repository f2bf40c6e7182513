"""Win chances and a match's hints, which come later than the table that they are about."""

import re

import pytest
from playwright.sync_api import expect

from tables.room.late_answers import answered

from ..cast import all_bet, settle, start_match
from ..room.test_last_round import last_round
from .driving import PHONE, button, field, press, shows, streaming

# Notes every figure that the standings show while a card is on its way.
FIGURES_IN_MID_DEAL = """() => {
  window.figures = () => [...document.querySelectorAll(".chance")].map((c) => c.dataset.percent);
  window.inMidDeal = new Set();
  new MutationObserver(() => {
    if (document.querySelector(".card--waiting")) inMidDeal.add(figures().join());
  }).observe(document.body, { childList: true, subtree: true, attributes: true });
}"""


def test_the_big_screens_figures_wait_for_the_card_that_moves_them(
    browsers, deck, answers, settings
):
    ann, bob = last_round(deck, 1000, 1000, clock_seconds=120, chances=True)
    deck("T T 9 6 8 9 5")
    all_bet(ann, bob, amount=100)
    page = browsers.open(f"/t/{ann.token}/screen/")
    streaming(page)
    page.evaluate(FIGURES_IN_MID_DEAL)
    before = page.evaluate("figures().join()")
    settings.PACE = 0.2
    ann.move("hit")
    expect(page.locator("li", has=page.locator(".chance--up"))).to_contain_text("Ann")
    assert page.evaluate("[...inMidDeal]") == [before]


@pytest.mark.parametrize("link", ["stream", "poll"])
def test_a_late_figure_comes_by_itself(browsers, deck, answers, link):
    browsers.excuse("ERR_FAILED .*/stream/")

    def cut_the_stream(page):
        page.route("**/stream/", lambda route: route.abort())

    ann, bob = start_match(clock_seconds=120, chances=True)
    page = browsers.of(ann, before=cut_the_stream if link == "poll" else None)
    shows(page, "50%", "#standings")
    answers.busy = True
    settle(deck, (ann, "win"), (bob, "lose"), amount=100)
    shows(page, "1,100", "#standings")
    expect(page.locator(".chance")).to_have_count(0)
    answers.busy = False
    answered.send(None, token=ann.token)
    expect(page.locator(".chance")).to_have_count(2)


def test_a_bets_hint_comes_when_the_coach_has_thought_and_makes_the_bet_ready(
    browsers, deck, answers
):
    ann, _ = last_round(deck, 850, 1200, hints=True, clock_seconds=120)
    page = browsers.of(ann, **PHONE)
    field(page, "Bet").fill("11")
    answers.busy = True
    press(page, "Hint")
    shows(page, "The coach is thinking", "#hint")
    answers.busy = False
    shows(page, "Your win chance after each choice", "#hint")
    bet = re.match(r"Bet (\d+)", page.locator("#hint b").inner_text())[1]
    assert page.locator(".pad-row").first.bounding_box()["height"] < 50  # one row of buttons
    press(page, "Place bet")
    expect(button(page, f"Take back {bet}")).to_be_visible()
    expect(page.locator("#hint")).to_be_empty()
