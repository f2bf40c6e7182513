import re

from playwright.sync_api import expect

from tables.clubs import next_game
from tables.models import Message, Setup
from tables.play.services import chat

from ..cast import all_bet, gather
from .driving import PHONE, button, field, press, shows, streaming

# Clicks a button in the very instant that it appears, as a quick second tap would.
POUNCE = """(id) => new MutationObserver((_, watcher) => {
  if (!document.getElementById(id)) return;
  document.getElementById(id).click();
  watcher.disconnect();
}).observe(document.body, { childList: true, subtree: true })"""

# Notes what a player could see, each time the page changes.
WATCH = """() => {
  window.seen = [];
  new MutationObserver(() => seen.push({
    cards: document.querySelectorAll("#dealer .card:not(.card--waiting, .card--down)").length,
    chips: document.querySelectorAll(".flying").length,
    spoilers: /you win|wins 10|Win \\+10|1,010|\\+10/.test(document.body.textContent),
  })).observe(document.body, { childList: true, subtree: true, attributes: true });
}"""

COUNT_TONES = """() => {
  window.tones = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
}"""

NOTE_SIGNALS = """() => {
  window.signals = [];
  navigator.vibrate = () => signals.push("buzz");
  const { setValueAtTime } = AudioParam.prototype, { start } = OscillatorNode.prototype;
  AudioParam.prototype.setValueAtTime = function (value, when) {
    this.first = value;
    return setValueAtTime.call(this, value, when);
  };
  OscillatorNode.prototype.start = function (when) {
    signals.push(`${this.type} ${this.frequency.first}`);
    start.call(this, when);
  };
}"""

# Later than the guard on any new button, and sooner than a person reads a new name.
TAP_SOON_AFTER = """(words) => new MutationObserver((_, watcher) => {
  const prompt = document.querySelector(".prompt").textContent.replace(/\\p{Cf}/gu, "");
  if (!prompt.includes(words)) return;
  watcher.disconnect();
  setTimeout(() => (window.tapped = stand.ariaDisabled ? "held" : "played"), 600);
}).observe(dock, { childList: true, subtree: true })"""


def test_a_double_click_on_hit_draws_one_card(browsers, deck):
    deck("2 9 3 9 2 2")
    (ann,) = gather("Ann")
    ann.bet()
    page = browsers.of(ann)
    button(page, "Hit").dblclick()
    press(page, "Stand")
    shows(page, "7 loses to 18")


def test_a_tap_never_lands_on_a_button_that_has_just_appeared(browsers, deck):
    deck("2 9 3 9 2")
    (ann,) = gather("Ann")
    page = browsers.of(ann, **PHONE)
    page.evaluate(POUNCE, "stand")
    press(page, "Place bet")
    press(page, "Hit")
    shows(page, "Your turn: 7")


def test_chips_build_a_bet(browsers):
    page = browsers.of(gather("Ann")[0], **PHONE)
    taps = {
        "Add 25": "25",
        "Add 100": "125",
        "×2": "250",
        "Add 500": "500",
        "Clear": "",
        "Same": "5",
    }
    for name, amount in taps.items():
        press(page, name)
        expect(field(page, "Bet")).to_have_value(amount)


def test_a_round_is_played_by_keyboard_and_told_once_to_a_screen_reader(browsers, deck):
    deck("Th 9s 4d 9h 5c")
    page = browsers.of(gather("Sam")[0])
    for key, name in [("2", "Add 25"), ("b", "Place bet"), ("h", "Hit")]:
        expect(button(page, name)).to_be_enabled()
        page.keyboard.press(key)
    shows(page, "Your turn: 19")
    expect(page).to_have_title(re.compile("^Your turn"))
    expect(button(page, "Stand")).to_be_enabled()
    page.keyboard.press("s")
    expect(button(page, "Place bet")).to_be_focused()
    expect(page.locator("#announcer p")).to_have_text(
        [
            "The dealer shows the nine of spades",
            "Sam has the ten of hearts and the four of diamonds: 14",
            "Your turn: 14",
            "Sam draws the five of clubs: 19",
            "Your turn: 19",
            "Sam stands on 19",
            "The dealer turns the nine of hearts: 18",
            "19 beats 18: Sam wins 25",
            "Place your bet",
        ]
    )


def test_the_result_waits_for_the_dealers_last_card(browsers, deck, settings):
    settings.PACE = 0.3
    deck("T 2 T 3 4 5 3")
    (ann,) = gather("Ann")
    ann.bet()
    page = browsers.of(ann)
    press(page, "Sound")
    page.evaluate(WATCH)
    press(page, "Stand")
    shows(page, "20 beats 17: you win 10")
    seen = page.evaluate("seen")
    assert {moment["cards"] for moment in seen} >= {2, 3, 4, 5}
    assert {moment["cards"] for moment in seen if moment["spoilers"]} == {5}
    assert {moment["cards"] for moment in seen if moment["chips"]} == {5}


def test_sounds_are_off_until_switched_on_and_the_choice_is_kept(browsers, deck):
    deck("2 9 3 9 2 2")
    (ann,) = gather("Ann")
    ann.bet()
    page = browsers.of(ann)

    def tones_for_a_hit(total):
        page.evaluate(COUNT_TONES)
        press(page, "Hit")
        shows(page, f"Your turn: {total}")
        return page.evaluate("tones")

    assert tones_for_a_hit(7) == 0
    press(page, "Sound")
    page.reload()
    assert tones_for_a_hit(9) > 0


def test_a_bust_and_a_blackjack_are_heard_on_a_phone_and_the_big_screen(browsers, deck):
    deck("T A 9 6 K 9 T")
    ann, bob = gather()
    phone, screen = browsers.of(bob, **PHONE), browsers.open(f"/t/{ann.token}/screen/")
    hers = browsers.of(ann, **PHONE)
    for page in (phone, screen, hers):
        page.evaluate(NOTE_SIGNALS)
        if page is not screen:
            press(page, "Menu")
        press(page, "Sound")
        page.keyboard.press("Escape")
    all_bet(ann, bob)
    shows(hers, "Your turn")
    ann.move("hit")
    for page in (hers, screen):
        page.wait_for_function("() => signals.includes('sawtooth 220')")
    shows(phone, "Blackjack: you win")
    for page in (phone, screen):
        assert page.evaluate("signals").count("triangle 1568") == 1
    assert "sawtooth 220" not in phone.evaluate("signals")
    assert [page.evaluate("signals").count("buzz") for page in (phone, screen, hers)] == [0, 0, 1]


def test_a_tap_on_its_way_never_plays_the_next_hand_on_a_shared_device(browsers, deck):
    deck("T T 6 9 9 T 5 9")
    cy, pair = gather("Cy Ann", clock_seconds=None)
    all_bet(cy, pair.sit("Bob"), pair)
    page = browsers.of(pair, **PHONE)
    press(page, "Bob")
    expect(button(page, "Plan to stand for Bob")).to_be_enabled()
    press(page, "Ann")
    press(page, "Plan to hit for Ann")
    press(page, "Withdraw")
    expect(button(page, "Withdraw")).to_have_count(0)
    cy.move("stand")
    shows(page, "Ann's turn: 20")
    page.evaluate(TAP_SOON_AFTER, "Bob's turn")
    pair.move("stand")
    assert page.wait_for_function("() => window.tapped").json_value() == "held"


def test_a_removed_line_leaves_the_commentary(browsers):
    ann, bob = gather()
    page = browsers.of(ann)
    streaming(page)
    for text in ("rude", "kind"):
        bob.call(chat.say, text=text)
    shows(page, "Bob: kind", "#announcer")
    Message.objects.filter(text="rude").delete()
    expect(page.locator("#announcer p")).to_have_text(["Bob: kind"])


def test_a_guest_sees_name_and_sit_down_first_and_no_qr_code(browsers):
    (ann,) = gather("Ann", format="match")
    page = browsers.open(f"/t/{ann.token}/", **PHONE)
    assert button(page, "Sit down").bounding_box()["y"] < page.locator(".felt").bounding_box()["y"]
    expect(page.locator(".qr:visible")).to_have_count(0)
    press(page, "Menu")
    page.locator("#menu").get_by_role("button", name="Invite").click()
    expect(page.locator(".drawer:visible .qr")).to_have_count(1)
    expect(page.locator("#menu")).to_be_hidden()


def test_the_invite_is_copied(browsers):
    page = browsers.of(gather("Ann")[0], permissions=["clipboard-read", "clipboard-write"])
    press(page, "Copy link")
    shows(page, "Copied", "#invite")
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_the_host_uses_the_panel_and_brings_everyone_along(browsers):
    ann, bob = gather()
    host, guest = browsers.of(ann, **PHONE), browsers.of(bob)
    streaming(guest)
    press(host, "Menu")
    host.get_by_text("Your seat", exact=True).click()
    field(host, "Their name").fill("Kid")
    press(host, "Add a player on this device")
    shows(guest, "Kid", ".seats")
    press(host, "Continue on another device")
    host.get_by_role("link", name="Back to the table").click()
    press(host, "Menu")
    host.locator("summary", has_text="Host").click()
    press(host, "Mute Bob")
    expect(button(host, "Unmute Bob")).to_be_visible()
    shows(guest, "The host has muted you", "#talk")
    moved = ann.call(next_game.bring_everyone, setup=Setup())
    guest.get_by_role("link", name="Go to the next game").click()
    expect(guest).to_have_url(moved.get_absolute_url())
    expect(button(guest, "Place bet")).to_be_visible()


def test_a_hint_shows_until_the_move_is_made_and_bots_play_on(browsers, deck):
    deck("T 6 6 6 5 T T 2")
    (ann,) = gather("Ann", seats=2)
    page = browsers.of(ann)
    page.locator("summary", has_text="Host").click()
    press(page, "Fill empty seats with bots")
    shows(page, "Ace Regular", ".seats")
    press(page, "Place bet")
    press(page, "Hint")
    shows(page, "Stand. The dealer busts 42% of the time", "#hint")
    press(page, "Stand")
    expect(page.locator("#hint")).to_be_empty()
    shows(page, "Win +10", ".seats")
