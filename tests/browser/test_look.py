"""Accessibility, layout and weight."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tables.contests.matches import services
from tables.models import SiteLimits, Table
from tables.play.services import hosting, seating

from ..cast import Person, all_bet, finish_review, gather, play_round, settle
from ..servers import ProcessServer
from .driving import (
    DESKTOP,
    FAULTS,
    PHONE,
    Browsers,
    all_at_once,
    at_rest,
    bet,
    button,
    choose,
    field,
    press,
    shows,
    streaming,
)

SCREENS = [(320, 568), (390, 664), (390, 844), (844, 390), (820, 1100), (1440, 900)]
NAMES = [
    "Ann",
    "Wolfeschlegelsteinhausen",
    "محمد عبد الرحمن",
    "W" * 24,
    "李小龍",
    "Ann",
    "María José",
]

# Only the violations come back, since the passes are many and slow to send. No rule that is on
# needs the stylesheets fetched again, and axe looks for an @import in the wrong folder. The card
# faces are never displayed, but are most of a page's elements, so axe is spared them.
AXE = """async () => {
  const options = { resultTypes: ["violations"], preload: { assets: ["media"] } };
  const faces = [...document.querySelectorAll(".sprite[display=none]")];
  for (const sprite of faces) sprite.remove();
  const { violations } = await axe.run(options);
  document.body.append(...faces);
  return violations;
}"""


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(AXE)
    return [(page.url, v["id"], [node["html"][:150] for node in v["nodes"]]) for v in found]


def layout_faults(browsers, person):
    page, faults = browsers.of(person), {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        if found := page.evaluate(FAULTS):
            faults[width, height] = found
    page.close()
    return faults


def test_the_hard_cases_fit_every_screen(browsers, deck):
    SiteLimits.objects.update(max_seats=7)
    people = gather(NAMES, seats=7, starting_chips=2_500_000, max_bet=100_000, clock_seconds=None)
    deck("8 A T 9 5 T 8  6  8 A Q 9 6 6 8  T  8 8 3 K 2 T 9 7  A 2 2 2 A 2 A 3  K 9 3 T 2")
    all_bet(*people, amount=12_345)
    people[0].move("split", "split", "split", "double", "hit", "stand", "stand")
    assert layout_faults(browsers, people[0]) == {}
    people[0].move("stand")
    people[1].move(*["hit"] * 8)
    assert layout_faults(browsers, people[1]) == {}
    moves = ["stand", "stand", "stand", "double", "hit", "split stand stand"]
    for person, made in zip(people[1:], moves, strict=True):
        person.move(*made.split())
    assert layout_faults(browsers, people[0]) == {}


@pytest.mark.parametrize("count", [1, 2, 4, 5])
def test_an_ordinary_table_fits_every_screen(browsers, deck, count):
    deck(" ".join(["9"] * 12))
    people = gather(["Ann", "Bob", "Chidi", "Dagny", "Eun-ji"][:count], clock_seconds=None)
    assert layout_faults(browsers, people[0]) == {}
    all_bet(*people)
    assert layout_faults(browsers, people[0]) == {}


def test_two_long_split_hands_fit_every_screen(browsers, deck):
    deck("2 9 9 9 9 9  2 9 9 9 9 9  3 3 3 4 4  T 3 4")
    people = gather("Ann Bob Chidi Dagny Eun-ji", clock_seconds=None)
    all_bet(*people)
    people[0].move("split", "hit", "hit", "hit", "hit", "stand", "hit", "hit")
    assert layout_faults(browsers, people[0]) == {}


def test_millions_with_half_a_chip_fit_every_screen(browsers, deck):
    SiteLimits.objects.update(max_seats=7)
    people = gather(NAMES, seats=7, starting_chips=2_500_000, max_bet=100_000, clock_seconds=None)
    deck("A T T 9 5 T 7  A  6 6 Q 9 6 6 A  2")
    all_bet(*people, amount=99_995)
    for person in people:
        person.move("insure")
    assert layout_faults(browsers, people[0]) == {}


def covered(page, cover, things):
    return page.evaluate(
        """([cover, things]) => {
          const a = document.querySelector(cover).getBoundingClientRect();
          return [...document.querySelectorAll(things)].map((e) => e.getBoundingClientRect())
            .some((b) => a.left < b.right && b.left < a.right
              && a.top < b.bottom && b.top < a.bottom);
        }""",
        [cover, things],
    )


def test_a_match_of_seven_fits_a_phone_with_no_scrolling(browsers, deck):
    people = gather(NAMES, format="match", rounds=3, seats=7, hints=True, clock_seconds=120)
    page = browsers.of(people[0], **PHONE)

    def fits(words):
        shows(page, words)
        assert page.evaluate("document.documentElement.scrollHeight") == 664
        assert page.evaluate(FAULTS) == []

    fits("7 players are here")
    people[0].call(services.start)
    Table.objects.update(first_seat=1)
    fits("Place your bet")
    deck("8 A T 9 5 T 7  6  8 K Q 9 6 6 A  T  T")
    all_bet(*people)
    fits("Your turn")
    press(page, "Hint")
    shows(page, "Split.", "#hint")
    expect(page.locator(".hinted")).to_have_text("Split")
    assert not covered(page, ".hint-slot", "#dealer .card, .seat--mine .card")
    press(page, "Close hint")
    expect(page.locator(".hinted, .advice")).to_have_count(0)
    assert layout_faults(browsers, people[0]) == {}
    while mover := next((person for person in people if person.seat.moves), None):
        mover.move("stand")
    fits("you win")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_in_a_match_and_large_text_fits(browsers, deck, screen):
    ann, bob = gather(["Ann", "W" * 24], format="match", rounds=3, seats=3, clock_seconds=120)
    options, found = {"reduced_motion": "reduce", **screen}, []
    page = browsers.of(bob, **options)
    television = browsers.open(f"/t/{ann.token}/screen/", **options)

    def check(page, words, where="main"):
        shows(page, words, where)
        at_rest(page)
        found.extend(violations(page))
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        if page.evaluate("document.documentElement.scrollWidth") > screen["viewport"]["width"]:
            found.append((words, "scrolls sideways"))
        page.evaluate("document.documentElement.style.fontSize = ''")

    check(page, "2 players are here")
    ann.call(services.start)
    Table.objects.update(first_seat=1)
    deck("T T 9 9 9 9")
    all_bet(ann, bob)
    press(page, "Plan to stand")
    check(page, "Withdraw")
    check(television, "to play")
    press(page, "Withdraw")
    expect(button(page, "Withdraw")).to_have_count(0)
    with all_at_once():
        ann.move("stand")
        bob.move("stand")
        settle(deck, (ann, "push"), (bob, "push"))
        settle(deck, (ann, "push"), (bob, "push"))
    check(page, "Play-off 1 of 3")
    settle(deck, (ann, "lose"), (bob, "win"))
    finish_review(ann)
    check(page, "decided it")
    check(television, "decided it")
    page.get_by_role("link", name="Share result").click()
    check(page, "Anyone can open this link")
    page.get_by_role("link", name="Review").click()
    check(page, "What to do next time")
    page.goto(f"/t/{ann.token}/club/")
    check(page, "Head to head")
    assert found == []


def test_the_buttons_stay_put_between_phases(browsers, deck):
    deck("T A 6 7")
    page = browsers.of(gather("Ann")[0], **PHONE)
    rows = set()
    for name in ("Place bet", "No insurance", "Stand", "Place bet"):
        box = button(page, name).bounding_box()
        rows.add((round(box["y"]), round(box["height"])))
        press(page, name)
    assert len(rows) == 1


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_in_any_phase(browsers, deck, screen):
    deck("8 T A 8 6 9 3 T T")
    ann, bob = gather(starting_chips=35, rebuys=False, seats=3, clock_seconds=None)
    page, found = browsers.of(ann, reduced_motion="reduce", **screen), []

    def check(words):
        shows(page, words, "main")
        at_rest(page)
        found.extend(violations(page))

    found += violations(browsers.of(Person("Cy", ann.token), **screen))
    bet(page, 1)
    check("below the minimum")
    bet(page, 10)
    check("Take back")
    bob.bet()
    check("insure for 5")
    bob.move("decline")
    ann.move("insure", "split")
    press(page, "Hint")
    check("One more card")
    ann.move("stand", "stand")
    check("Waiting for Bob")
    bob.move("hit")
    check("you lose")
    ann.call(seating.sit_out, seat_id=str(ann.seat.id), out=True)
    check("sitting out")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    for drawer in ("invite", "panel", "menu"):
        page.evaluate("(id) => document.getElementById(id).showPopover()", drawer)
        found += violations(page)
    page.keyboard.press("Escape")
    deck("T 9 7 9")
    bob.leave()
    play_round(ann)
    check("Game over")
    ann.call(hosting.close)
    check("has closed")
    assert found == []


def test_axe_finds_nothing_on_any_page_and_each_fits_a_small_phone(browsers, deck):
    browsers.excuse("404 .*/t/nope/")
    deck("T T 9 6 9 9")
    ann, bob = gather(["W" * 24, "محمد"], rules={"penetration": 0})
    play_round(ann, bob)
    table = f"/t/{ann.token}/"
    paths = [
        *("/", "/rules/", "/history/", "/t/nope/", f"{table}history/", f"{table}summary/"),
        *(f"{table}next/", ann.row.round.get_absolute_url()),
        ann.player.sittings.get().get_absolute_url(),
        *(f"{table}shoes/", "/strategy/", "/trainer/", "/trainer/mistakes/"),
        *("/account/", "/account/log-in/", "/account/register/", "/account/delete/"),
    ]
    page, found = browsers.of(ann, viewport={"width": 320, "height": 568}), []

    def check():
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        found.extend(violations(page))
        found.extend((page.url, fault) for fault in page.evaluate(FAULTS))

    for path in paths:
        page.goto(path)
        check()
    page.goto("/account/")
    press(page, "Continue on another device")
    link = field(page, "One-time link").input_value()
    check()
    page.goto(link)
    check()
    assert found == []


def test_a_first_visit_to_a_table_is_under_150_kb(browser, tmp_path):
    with ProcessServer(tmp_path / "data") as server:
        browsers = Browsers(browser, server.url)
        host = browsers.open()
        field(host, "Your name").fill("Ann")
        choose(host, "Open table")
        press(host, "Create table")
        streaming(host)
        guest = browsers.open(host.url, **PHONE)
        streaming(guest)
        sizes = guest.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        browsers.close()
    assert browsers.errors == []
    assert 20_000 < sum(sizes) < 150_000
    print(f"A first visit: {sum(sizes):,} bytes")
