"""Someone who sat from a chat app's own browser, and then opens the link in another."""

import re
from urllib.parse import urlsplit

import pytest

from tables.accounts import services
from tables.play.services import hosting

from ..cast import Person, gather, start_challenge
from ..visitors import browser_of, form_on, table_page, words

pytestmark = pytest.mark.django_db
OFFER = "I have played here before"
QUESTION = "Bob is already here. Is that you?"


def join(browser, page, button, name):
    """As a browser does, with the fields that name the form from outside it."""
    url, fields = form_on(page, button)
    outside = dict.fromkeys(re.findall(r'name="(\w+)" form="join"', page.text), "")
    return browser.post(url, fields | outside | {"name": name}, follow=True)


def names(table):
    return [seat.view.name for seat in table.seats] + [one.name for one in table.watchers]


def test_only_a_stranger_is_offered_the_way_back_even_at_a_locked_or_closed_table():
    ann, bob = gather()
    ann.call(hosting.lock, locked=True)
    assert OFFER in words(browser_of().get(f"/t/{ann.token}/"))
    bob.leave()
    assert OFFER not in words(table_page(ann)) + words(table_page(bob))
    ann.call(hosting.close)
    assert OFFER in words(browser_of().get(f"/t/{ann.token}/"))


def test_a_challenge_offers_it_until_one_has_entered():
    challenge, ann = start_challenge("Ann")
    assert OFFER in words(browser_of().get(f"/c/{challenge.token}/"))
    assert OFFER not in words(browser_of(ann).get(f"/c/{challenge.token}/"))


@pytest.mark.parametrize(("seats", "button"), [(3, "Sit down"), (2, "Just watch")])
def test_a_namesake_is_asked_once_and_may_then_join(seats, button):
    ann, _ = gather(seats=seats)
    safari = browser_of()
    asked = join(safari, safari.get(f"/t/{ann.token}/"), button, "bob")
    assert QUESTION in words(asked)
    assert names(ann.table) == ["Ann", "Bob"]
    join(safari, asked, button, "bob")
    assert names(ann.table) == ["Ann", "Bob", "bob (2)"]


def test_following_the_advice_leads_to_the_same_seat():
    ann, bob = gather()
    safari, chat_app = browser_of(), browser_of(bob)
    assert QUESTION in words(join(safari, safari.get(f"/t/{ann.token}/"), "Sit down", "Bob"))
    shown = chat_app.post(*form_on(table_page(bob), "Continue on another device"), follow=True)
    link = urlsplit(re.search(r'readonly value="([^"]+)"', shown.text)[1]).path
    back = safari.post(*form_on(safari.get(link), "Continue as Bob"), follow=True)
    assert "Place bet" in words(back)
    assert names(ann.table) == ["Ann", "Bob"]


def test_an_app_with_no_address_bar_becomes_the_same_player_by_pasting_the_link():
    ann, bob = gather()
    app, key = browser_of(Person("Bob")), services.start_handover(player=bob.player)
    pasted = {"link": f" Here: https://old.example/carry/{key.upper()}/)! "}
    page = app.post("/open/", pasted, follow=True)
    assert "Place bet" in words(app.post(*form_on(page, "Continue as Bob"), follow=True))
    assert app.post("/open/", {"link": f"//evil.example/t/{ann.token}"}).url == f"/t/{ann.token}/"
    assert "not an invite" in words(app.post("/open/", {"link": "https://evil.example/"}))
