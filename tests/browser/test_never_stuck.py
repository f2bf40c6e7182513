"""People can see what happened, whatever their screen and keyboard."""

import pytest
from django.core.exceptions import ValidationError
from playwright.sync_api import expect

from tables.common.fields import whole_number
from tables.models import Player
from tables.play.services import hosting

from ..cast import all_bet, gather, play_round
from .driving import PHONE, bet, button, choose, field, press, shows, unfold

LANDSCAPE = PHONE | {"viewport": {"width": 844, "height": 390}}
ON_TOP = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  element.style.pointerEvents = "auto";
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
AMOUNTS = [
    *(" 25 ", "$25", "25 €", "1,000", "1 000", "1'000", "1,00,000", "25.00", "25.", "25 chips"),
    *("１０００", "١٠٠٠", "۲۵", "२५", "𝟐𝟓", "\u200f25", "+5", "-10", "−10", "007"),
    *("", "ten", "50%", "7.5", "7,5", "1.000", "1e2", "2 5", "1,0000", ".", "5-", "9" * 31),
]


def test_leaving_asks_first_when_a_hand_or_the_hosts_role_is_at_stake(browsers, deck):
    deck("T T 9 9 9 9")
    ann, bob = gather()
    page, asked = browsers.of(ann, **PHONE), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    all_bet(ann, bob)
    shows(page, "Your turn")
    press(page, "Leave table")
    press(page, "Stand")
    shows(page, "Waiting for Bob")
    stakes = "Cards in play will stand as they are. Someone else will be the host."
    assert asked == [f"Leave the table? {stakes}"]


@pytest.mark.parametrize("script", [True, False])
def test_a_refused_house_rule_is_brought_into_view(browsers, script):
    page = browsers.open(**PHONE, java_script_enabled=script)
    field(page, "Your name").fill("Ann")
    choose(page, "Open table")
    unfold(page, "Options", "House rules")
    field(page, "Lowest bet").fill("600")
    press(page, "Create table")
    expect(page.get_by_text("is above the highest").first).to_be_in_viewport(ratio=1)


def test_a_refused_rule_shows_beside_its_field_on_the_strategy_page(browsers):
    page = browsers.open("/strategy/", **PHONE)
    unfold(page, "House rules")
    page.get_by_label("Dealer takes a hole card").select_option("No")
    expect(page.locator("form .field-error")).to_be_in_viewport(ratio=1)
    press(page, "Show the chart")
    expect(page.locator("form .field-error")).to_be_in_viewport(ratio=1)
    page.get_by_label("Late surrender").select_option("No")
    expect(page.locator(".field-error")).to_have_count(0)


@pytest.mark.parametrize("screen", [PHONE, LANDSCAPE], ids=["portrait", "landscape"])
def test_the_drawer_hides_no_refusal_and_no_closing_summary(browsers, screen):
    ann, bob = gather()
    page = browsers.of(bob, **screen)
    press(page, "Standings and chat")
    press(page, "Send")
    assert page.get_by_text("Type something to say.").evaluate(ON_TOP)
    ann.call(hosting.close)
    expect(page.locator("#panel")).to_be_hidden()
    assert page.locator(".summaries li").last.evaluate(ON_TOP)


def test_turning_a_tablet_with_a_drawer_open_leaves_the_table_in_view(browsers):
    page = browsers.of(gather("Ann")[0], viewport={"width": 820, "height": 1180})
    press(page, "Standings and chat")
    page.set_viewport_size({"width": 1180, "height": 820})
    bet(page, 10)
    expect(page.locator(":popover-open")).to_have_count(0)


def test_the_page_reads_an_amount_as_the_server_does(browsers):
    def on_the_server(text):
        try:
            return whole_number(text)
        except ValidationError:
            return None

    page = browsers.of(gather("Ann")[0])
    read = "async (texts) => texts.map((await import('/static/js/table/amounts.js')).wholeNumber)"
    assert page.evaluate(read, AMOUNTS) == list(map(on_the_server, AMOUNTS))
    for typed, doubled in [("７５", "150"), ("7,5", "7,5")]:
        field(page, "Bet").fill(typed)
        press(page, "×2")
        expect(field(page, "Bet")).to_have_value(doubled)


def test_keys_work_in_any_layout(browsers, deck):
    deck("2 9 3 9 2")
    (ann,) = gather("Ann")
    page = browsers.of(ann)

    def strike(key, code, name):
        expect(button(page, name)).to_be_enabled()
        page.locator("body").dispatch_event("keydown", {"key": key, "code": code})

    strike("é", "Digit2", "Add 25")  # AZERTY
    strike("и", "KeyB", "Place bet")  # Russian
    strike("o", "KeyS", "Stand")  # Dvorak: no key of ours, wherever it sits
    strike("h", "KeyJ", "Hit")
    shows(page, "Your turn: 7")
    strike("ы", "KeyS", "Stand")
    shows(page, "7 loses to 18: you lose 25")


def test_large_text_scrolls_no_page_sideways_and_breaks_no_amount(browsers):
    (ann,) = gather("Ann")
    play_round(ann)
    Player.objects.update(net=-185_067_900)
    page, wide = browsers.of(ann, **PHONE), []
    paths = [
        "/",
        "/trainer/",
        "/strategy/",
        "/rules/",
        "/account/",
        f"/t/{ann.token}/",
        "/history/",
    ]
    for path in paths:
        page.goto(path)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        if page.evaluate("document.documentElement.scrollWidth") > 390:
            wide.append(path)
    assert wide == []
    lines = """(amount) => {
      const range = new Range();
      range.selectNodeContents(amount);
      return range.getClientRects().length;
    }"""
    assert page.get_by_text("−1,850,679").evaluate(lines) == 1


def test_a_form_is_sent_if_the_site_answers_although_the_browser_says_it_is_offline(browsers):
    offline = "Object.defineProperty(navigator, 'onLine', { value: false })"
    page = browsers.open(before=lambda page: page.add_init_script(offline))
    field(page, "Your name").fill("Ann")
    choose(page, "Open table")
    press(page, "Create table")
    shows(page, "Place your bet")
