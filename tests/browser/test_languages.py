"""Every translation, on the narrowest screen."""

from itertools import groupby
from operator import itemgetter

from playwright.sync_api import expect

from tables.coach import questions
from tables.coach import services as grading
from tables.contests.matches import services as matches
from tables.models import Table

from ..cast import all_bet, finish_review, gather, settle, start_challenge
from ..words.test_translations import TYPED
from .driving import FAULTS, PHONE, all_at_once, at_rest, press, shows, streaming, unfold

LOCALES = ["en", "de-DE", "es", "fr", "pt-BR", "zh-CN"]
NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
OPEN_FOLDS = "document.querySelectorAll('details').forEach((one) => one.open = true)"


def look(page, name, faults):
    at_rest(page)
    if found := page.evaluate(FAULTS):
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
    for locale, page in pages.items():
        page.locator("#bet").fill("100")
        for drawer in ("panel", "menu"):
            page.evaluate(f"{OPEN_FOLDS}; document.getElementById('{drawer}').showPopover()")
            look(page, (locale, drawer), faults)
        page.keyboard.press("Escape")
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
    finish_review(ann)
    at(".ending .titles")

    def visit(path, locales):
        for locale in locales:
            pages[locale].goto(path)
            pages[locale].evaluate(OPEN_FOLDS)
            look(pages[locale], (locale, path), faults)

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
        visit(path, LOCALES[1:])  # test_look.py measures these in English

    # An open table, which she joins, and where she then shares her phone with Gus.
    (bob,) = gather("Bob", starting_chips=10_000, max_bet=10_000, rebuys=False, clock_seconds=None)
    ann.token = bob.token
    visit(f"/t/{ann.token}/", LOCALES)
    ann.sit().sit("Gus")
    at("#place-bet")
    for locale, page in pages.items():
        page.locator("#bet").fill("10,000")
        look(page, (locale, "a large bet"), faults)
    deck("T 8 8 9 9 8 9 9")
    with all_at_once():
        all_bet(bob, ann, amount=5_000)
        ann.bet(10_000)
    at(".pad--named #split")
    with all_at_once():
        bob.move("stand")
        ann.move("stand", "stand")
    at("#new-game")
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
