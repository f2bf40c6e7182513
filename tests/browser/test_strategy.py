import re
from dataclasses import replace

from playwright.sync_api import expect

from tables.coach.solutions import indices_for, solution
from tables.engine.rules import Rules
from tables.house_rules.fields import query_for

from .driving import PHONE, press, shows, unfold

# The most lines of rules, and the longest key.
VARIANTS = [Rules(variant=name, decks=1).hard() for name in ("spanish", "free_bet")]
WORDY = Rules(decks=1, natural_always_wins=True, resplit_aces=True, max_cards=5).hard()


def test_back_reload_and_a_copied_link_show_the_rules_that_were_chosen(browsers):
    def shows_european(page):
        expect(page.get_by_role("radio", name="European")).to_be_checked()
        shows(page, "No hole card", "#chart")

    page = browsers.open("/strategy/", **PHONE)
    page.get_by_text("European").click()
    shows_european(page)
    page.get_by_role("link", name="Retry my mistakes").click()
    page.wait_for_url("**/mistakes/")
    page.go_back()
    shows_european(page)
    page.reload()
    shows_european(page)
    shows_european(browsers.open(page.url))


def test_index_plays_arrive_in_their_fold_which_stays_open_for_other_rules(browsers):
    page = browsers.open("/strategy/?decks=1&max_hands=1&insurance=false")
    rules = Rules(decks=1, max_hands=1)
    assert solution(rules, wait=120)
    unfold(page, "Index plays")
    assert indices_for(replace(rules, insurance=False), wait=120)
    expect(page.get_by_text("12 against 3", exact=True)).to_be_visible()
    assert indices_for(rules, wait=120)
    page.get_by_label("Insurance").select_option("Yes")
    expect(page.get_by_text("Take insurance")).to_be_visible()


def test_the_chart_prints_on_one_page_of_letter_and_of_a4(browsers):
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "0.5in")
    page = browsers.open("/strategy/")
    page.evaluate("() => { window.print = () => (document.title = 'Printed') }")
    press(page, "Print")
    expect(page).to_have_title("Printed")
    for rules in (Rules(), WORDY, Rules(decks=1, max_hands=1), *VARIANTS):
        assert solution(rules, wait=120)
        page.goto(f"/strategy/?{query_for(rules)}")
        unfold(page, "Index plays")
        for paper in ("Letter", "A4"):
            printed = page.pdf(format=paper, margin=margin)
            assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1, (rules, paper)
