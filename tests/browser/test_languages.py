"""Every translation, on the narrowest screen."""

from itertools import groupby
from operator import itemgetter

from playwright.sync_api import expect

from tables.coach import questions
from tables.coach import services as grading
from tables.contests.matches import services as matches
from tables.models import Table

from ..cast import all_bet, gather, settle, start_challenge
from ..words.test_translations import TYPED
from .driving import PHONE, all_at_once, at_rest, press, shows, streaming, unfold
from .test_look import FAULTS

LOCALES = ["de-DE", "es", "fr", "pt-BR", "zh-CN"]
NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
CUT_OFF = """() => {
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("scrolls sideways");
  const ours = ":not(svg *, bdi, input, select, .unseen, .name)";
  for (const e of document.body.querySelectorAll(ours)) {
    const scrolls = /auto|scroll/.test(getComputedStyle(e).overflowX);
    const hasWords = [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (hasWords && !scrolls && e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 1)
      faults.push(e.textContent.trim());
  }
  for (const button of document.querySelectorAll(".pad button, .answers button, .placards button"))
    for (const node of [...button.childNodes].filter((node) => node.nodeType === 3))
      for (const word of node.data.matchAll(/\\p{Script=Latin}+/gu)) {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        if (range.getClientRects().length > 1) faults.push(`${word[0]} is broken`);
      }
  const hint = document.querySelector(".hint-slot");
  if (hint && hint.scrollHeight > hint.clientHeight + 1) faults.push("the hint is cut off");
  return faults;
}"""


def look(page, name, faults):
    at_rest(page)
    found = page.evaluate(CUT_OFF)
    if page.locator("#dock").is_visible():
        found += page.evaluate(FAULTS)
    if found:
        faults[name] = found


def test_the_fullest_screens_fit(browsers, deck, monkeypatch):
    """One match, which Ann has open in every language at once."""
    names = "Ann Bob Chidi Dagny Eun-ji Femi Gus"
    people = gather(names, format="match", rounds=3, seats=7, hints=True, clock_seconds=120)
    ann, faults = people[0], {}
    pages = {locale: browsers.of(ann, locale=locale, **NARROW) for locale in LOCALES}

    def at(control):
        for locale, page in pages.items():
            expect(page.locator(control).first).to_be_visible()
            look(page, (locale, control), faults)

    at("#dock button")
    ann.call(matches.start)
    Table.objects.update(first_seat=1)
    at("#place-bet")
    deck("8 A T 9 5 T 7  A  8 9 Q 9 6 6 A  6  T T")
    with all_at_once():
        all_bet(*people)
    at("#insure")
    with all_at_once():
        for person in people:
            person.move("decline")
    at("#split")
    for page in pages.values():
        page.keyboard.press("?")
    at(".advice")
    with all_at_once():
        ann.move("surrender")
        while mover := next((person for person in people if person.seat.moves), None):
            mover.move("stand")
    at(".results")
    deck("T T T T T T 8  6  6 6 6 6 6 6 8  T  T 2 T T T  T")
    with all_at_once():
        all_bet(*people)
    at(".pad--plan")
    moves = ["hit", "hit hit", "stand", "hit", "hit", "stand"]
    with all_at_once():
        for person, made in zip(people[1:], moves, strict=True):
            person.move(*made.split())
    at(".seat--mine .plate--turn")
    ann.move("stand")
    at("#dealer:has(.busted)")
    with all_at_once():
        settle(deck, (ann, "win"), *((person, "lose") for person in people[1:]))
    at(".ending .titles")

    grading.grade_some()
    every_move = questions.question(ann.row.rules, ["Ts", "8h", "8d"])
    monkeypatch.setattr(questions, "fresh_question", lambda rules: every_move)
    challenge, _ = start_challenge("Ann")
    for path in [
        *("/", "/practice/", "/practice/hard/", "/strategy/", "/trainer/", "/rules/", "/history/"),
        *("/daily/", "/account/register/", challenge.get_absolute_url()),
        *(f"/t/{ann.token}/{part}/" for part in ("club", "history", "shoes")),
        ann.player.sittings.get().get_absolute_url(),
        ann.row.round.get_absolute_url(),
    ]:
        for locale, page in pages.items():
            page.goto(path)
            page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")
            look(page, (locale, path), faults)
    assert not faults, str(faults)


def test_the_switch_changes_every_tab_and_no_one_elses(browsers):
    ann, bob = gather()
    hers, his = browsers.of(ann, locale="de-DE"), browsers.of(bob)
    other_tab = hers.context.new_page()
    other_tab.goto(hers.url)
    streaming(other_tab)
    shows(hers, "Einsatz")
    unfold(hers, "Sprache")
    press(hers, "Français")
    shows(hers, "Mise")
    other_tab.locator("#place-bet").click()
    expect(other_tab.locator("html")).to_have_attribute("lang", "fr")
    shows(other_tab, "Reprendre")
    shows(his, "Place your bet")


def test_the_page_reads_amounts_as_the_server_does(browsers):
    read = "async (text) => (await import('/static/js/table/amounts.js')).wholeNumber(text)"
    page = browsers.open("/rules/")
    for language, cases in groupby(sorted(TYPED, key=itemgetter(0)), itemgetter(0)):
        page.context.add_cookies([{"name": "django_language", "value": language, "url": page.url}])
        page.reload()
        for _, typed, number in cases:
            assert page.evaluate(read, typed) == number, typed
