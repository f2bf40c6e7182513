"""The coach's remarks at the table."""

import pytest
from playwright.sync_api import expect

from tables.play.services import coaching

from ..cast import all_bet, gather, play_round
from .driving import DESKTOP, PHONE, button, press, shows, unfold
from .test_look import covered


@pytest.mark.parametrize(
    ("screen", "players"), [(PHONE, 1), (PHONE, 7), (DESKTOP, 7)], ids=["alone", "full", "desktop"]
)
def test_remarks_cover_no_card_and_move_no_button(browsers, deck, screen, players):
    people = gather(list("ABCDEFG"[:players]), seats=7, clock_seconds=120)
    me, tens = people[0], "T " * players
    deck(*[f"{tens} 9 {tens} 9"] * 2, f"{tens} 6 7 {'9 ' * (players - 1)} T A 2")
    me.call(coaching.ask_for_the_count, on=True)
    play_round(*people)
    play_round(*people)
    all_bet(*people)
    page = browsers.of(me, reduced_motion="reduce", **screen)
    stand = button(page, "Stand").bounding_box()
    if screen is PHONE:
        press(page, "Menu")
    unfold(page, "Practice")
    press(page, "Point out my mistakes")
    expect(button(page, "Stop pointing out my mistakes")).to_be_visible()
    page.keyboard.press("Escape")

    def is_clear(words):
        shows(page, words, "#coaching")
        expect(page.locator(".remarks")).to_be_visible()
        assert not covered(page, ".remarks", ".felt .card, .placards, #dock")
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    press(page, "Hit")
    is_clear("On 17 against 6, Stand beats Hit.")
    assert button(page, "Stand").bounding_box() == stand
    for person in people:
        person.move("stand")
    is_clear("What is the running count?")
    page.keyboard.press("q")
    page.keyboard.type("-40\n")
    is_clear("not −40")
