import pytest
from playwright.sync_api import expect

from tables.models import Progress

from .driving import PHONE, button, field, press, shows, unfold
from .test_look import violations


def test_a_double_tap_answers_once_and_leaves_the_verdict_to_be_read(browsers):
    page = browsers.open("/practice/", **PHONE)
    found = violations(page)
    page.get_by_role("link", name="Start").click()
    expect(button(page, "Stand")).to_be_in_viewport(ratio=1)
    row = button(page, "Stand").bounding_box()["y"]
    button(page, "Stand").dblclick(delay=80)
    shows(page, "Stand is", "#judged")
    assert page.locator("#next").bounding_box()["y"] == pytest.approx(row, abs=1)
    assert Progress.objects.get().answers == 1
    assert found + violations(page) == []


def test_the_counting_drills_work_by_keyboard_with_reduced_motion(browsers):
    page = browsers.open("/practice/deck/", reduced_motion="reduce")
    button(page, "Deal").focus()
    count = 0
    for _ in range(52):
        page.keyboard.press("Space")
        if field(page, "Running count").is_visible():
            break
        rank = page.locator("#flash use").get_attribute("href")[6]
        count += (rank in "23456") - (rank in "TJQKA")
    page.keyboard.type(f"{count}\n")
    shows(page, "is right", "#judged")
    shows(page, "That took", "#drill")
    found = violations(page)

    page.goto("/practice/running/")
    page.clock.install()
    page.get_by_label("Speed").select_option("Slow")
    press(page, "Deal")
    page.clock.run_for(30_000)
    expect(field(page, "Running count")).to_be_hidden()
    page.clock.run_for(10_000)
    expect(field(page, "Running count")).to_be_focused()
    page.clock.resume()

    page.goto("/practice/true/")
    field(page, "True count").press_sequentially("99\n")
    shows(page, "not +99", "#judged")
    expect(page.locator("#next")).to_be_focused()
    assert found + violations(page) == []


def test_progress_appears_by_itself_once_the_rules_are_solved_again(browsers, monkeypatch):
    with monkeypatch.context() as restarted:
        restarted.setattr("tables.coach.practice.drill.solution", lambda rules: None)
        page = browsers.open("/practice/")
        shows(page, "Working it out", "#step-hard")
        unfold(page, "Rules")
    shows(page, "0 of 100", "#step-hard")
    expect(page.get_by_role("heading", name="Your chart")).to_be_visible()
    expect(button(page, "Practise these rules")).to_be_visible()


def test_the_trainer_is_played_by_its_keys(browsers, solved):
    page = browsers.open("/trainer/")
    page.keyboard.press("s")
    shows(page, "of 1 right", "#score")
    expect(page.locator("#next")).to_be_focused()
    expect(page.locator("#next")).to_be_enabled()
    page.keyboard.press("n")
    button(page, "Stand").dblclick(delay=80)
    shows(page, "Stand is", "#judged")
    shows(page, "of 2 right", "#score")
    assert violations(page) == []


def test_a_puzzle_arrives_by_itself_and_a_typed_bet_is_judged_once(browsers):
    page = browsers.open("/practice/last-round/", **PHONE)
    expect(button(page, "Check")).to_be_in_viewport(ratio=1, timeout=60_000)
    found = violations(page)
    field(page, "Or type a bet").fill(" $25 ")
    button(page, "Check").dblclick(delay=80)
    shows(page, "Bet 25 is a mistake", "#judged")
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)
    assert Progress.objects.get().answers == 1
    assert found + violations(page) == []
