from playwright.sync_api import expect

from ..cast import gather
from .driving import PHONE, bet, button, choose, field, press, shows, streaming


def test_two_friends_play_round_after_round_from_one_link(browsers, deck):
    deck("T 5 9 9 6 9 T", "A T 6 K 6 T 8")
    ann = browsers.open()
    field(ann, "Your name").fill("Ann")
    choose(ann, "Open table")
    press(ann, "Create table")
    shows(ann, "Only this computer can open this link", "#invite")

    bob = browsers.open(field(ann, "Invite link").input_value(), **PHONE)
    field(bob, "Your name").fill("Bob")
    press(bob, "Sit down")
    shows(ann, "Bob", ".seats")
    streaming(ann)

    bet(ann, " $25 ")
    shows(ann, "Waiting for Bob to bet")
    bet(bob, 10)
    shows(bob, "Waiting for Ann")
    expect(button(bob, "Hit")).to_have_count(0)
    press(ann, "Stand")
    press(bob, "Double")
    shows(ann, "19 beats 18: you win 25")
    shows(bob, "21 beats 18: you win 20")
    expect(ann.get_by_role("group", name="Bob")).to_contain_text("1,020")

    expect(field(ann, "Bet")).to_have_value("25")
    press(ann, "Place bet")
    press(bob, "Place bet")
    press(bob, "Hit")
    shows(ann, "Blackjack: you win 37.50")
    shows(bob, "Bust with 24: you lose 10")

    press(bob, "Leave table")
    expect(bob.locator(".figures").first).to_contain_text("Final chips1,010")
    shows(ann, "Bob left the table", "#feed")


def test_a_bad_bet_keeps_what_was_typed_and_says_what_is_allowed(browsers):
    (ann,) = gather("Ann")
    page = browsers.of(ann)
    bet(page, "7.5")
    expect(field(page, "Bet")).to_have_accessible_description(
        "Use whole chips, with no decimal point. Bet a whole number from 5 to 500."
    )
    expect(field(page, "Bet")).to_have_value("7.5")


def test_a_round_can_be_played_without_javascript(browsers, deck):
    deck("T T 9 9 8 9")
    ann, bob = gather()
    page = browsers.of(ann, java_script_enabled=False)
    bet(page, "lots")
    shows(page, "That is not a number.")
    expect(field(page, "Bet")).to_have_value("lots")
    bet(page, 25)
    shows(page, "Waiting for Bob")
    bob.bet()
    press(page, "Stand")  # the page refreshes by itself while it waits
    shows(page, "Waiting for Bob")
    bob.move("stand")
    shows(page, "19 beats 18: you win 25")


def test_a_drawer_opens_and_no_dead_button_shows_without_javascript(browsers):
    page = browsers.of(gather("Ann")[0], java_script_enabled=False, **PHONE)
    press(page, "Menu")
    expect(page.get_by_role("link", name="Big screen")).to_be_visible()
    expect(button(page, "Sound")).to_have_count(0)
    press(page, "Standings and chat")
    expect(field(page, "Message")).to_be_visible()
    page.keyboard.press("Escape")
    expect(field(page, "Message")).to_have_count(0)
