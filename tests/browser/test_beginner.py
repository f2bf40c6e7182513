"""A guest who has never played, on a phone."""

from playwright.sync_api import expect

from tables.contests.matches import services as matches
from tables.models import Table

from ..cast import gather
from .driving import PHONE, bet, button, press, shows, streaming
from .test_look import violations


def test_the_lesson_and_help_lie_over_the_table_until_it_needs_its_player(browsers, deck):
    ann, bob = gather(format="match", clock_seconds=120, chances=False)
    page = browsers.of(bob, **PHONE, reduced_motion="reduce")
    lesson, never_played = (
        page.get_by_role("dialog"),
        page.get_by_role("link", name="Never played?"),
    )
    streaming(page)
    never_played.click()
    press(lesson, "Hit")
    expect(lesson).to_contain_text("so you have 18")
    assert violations(page) == []

    ann.call(matches.start)
    Table.objects.update(first_seat=1)
    expect(lesson).to_be_hidden()
    deck("T T 9 7 4 9")
    ann.bet()
    bet(page, 10)
    expect(button(page, "Plan to hit")).to_be_enabled()

    press(page, "Help")
    shows(page, "Get closer to 21", "#help")
    assert violations(page) == []
    never_played.click()
    expect(lesson).to_contain_text("so you have 18")  # where he left it
    page.keyboard.press("h")
    press(lesson, "Stand")
    expect(lesson).to_contain_text("18 beats 17")
    assert bob.seat.plan == ""

    ann.move("stand")
    expect(lesson).to_be_hidden()
    expect(button(page, "Hit")).to_have_accessible_description("take a card")
    expect(button(page, "Surrender")).to_have_accessible_description(
        "Surrender: give up, get half back."
    )
    press(page, "Stand")
    shows(page, "14 loses to 18")
