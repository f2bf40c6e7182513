"""Accessibility, layout and weight."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tables.models import SiteLimits
from tables.services import hosting, seating

from ..cast import Person, all_bet, gather, play_round
from ..servers import ProcessServer
from .driving import DESKTOP, PHONE, Browsers, bet, button, field, press, shows, streaming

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

FAULTS = """() => {
  const faults = [];
  const box = (e) => e.getBoundingClientRect();
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => box(e).width);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const name = (e) => `${e.closest("[data-sig]")?.id} ${e.className}`;
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("scrolls sideways");
  const things = shown(`.felt :is(.cards, .total, .outcome, .plate, .spot b, .button),
    .placards p, .fair`);
  for (const [index, a] of things.entries())
    for (const b of things.slice(index + 1))
      if (meet(box(a), box(b))) faults.push(`${name(a)} overlaps ${name(b)}`);
  for (const e of shown(".plate, .dock .button"))
    if (e.scrollWidth > e.clientWidth + 1) faults.push(`${name(e)} is cut off`);
  const dock = box(document.getElementById("dock"));
  if (dock.bottom > innerHeight + 1) faults.push("the buttons are off the screen");
  for (const e of shown("#dealer .cards, .seat--focus .hand"))
    if (meet(box(e), dock) || box(e).bottom > innerHeight) faults.push(`${name(e)} is hidden`);
  return faults;
}"""


def violations(page):
    found = Axe().run(page).response["violations"]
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
        shows(page, words)
        page.wait_for_function("() => !document.querySelector('[data-outdated], [aria-disabled]')")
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
    for drawer in ("invite", "panel"):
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


def test_axe_finds_nothing_on_any_page_and_none_scrolls_sideways(browsers, deck):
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
        if page.evaluate("document.documentElement.scrollWidth") > 320:
            found.append((page.url, "scrolls sideways"))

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
        press(host, "Create table")
        streaming(host)
        guest = browsers.open(host.url, **PHONE)
        streaming(guest)
        sizes = guest.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        browsers.close()
    assert browsers.errors == []
    assert 20_000 < sum(sizes) < 150_000
    print(f"A first visit: {sum(sizes):,} bytes")
