"""The shipped languages, as their readers meet them."""

import re
from datetime import UTC, datetime

import pytest
from django.core.exceptions import ValidationError
from django.template.base import Template
from django.utils import translation

from tables.common.fields import whole_number
from tables.common.html_cache import forget
from tables.words.numbers import percent, show, signed

from ..cast import gather, play_round
from ..remote import Remote, messages
from ..visitors import browser_of
from .test_catalogues import LANGUAGES


def language_of(page):
    return re.search(r'<html lang="(.+?)"', page.text)[1]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("de-AT,de;q=0.9,en;q=0.5", "de"),
        ("es-419", "es"),
        ("fr-CA", "fr"),
        ("pt-BR", "pt-br"),
        ("pt-PT", "pt-br"),
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("ja,fr;q=0.5", "fr"),
        ("ja", "en"),
        ("?;;q=x", "en"),
    ],
)
def test_the_browsers_language_is_the_default(db, asked, given):
    assert language_of(browser_of().get("/rules/", headers={"Accept-Language": asked})) == given


def test_the_switch_overrides_the_browser_and_returns_to_the_same_address(db):
    (ann,) = gather("Ann")
    browser, german = browser_of(ann), {"Accept-Language": "de"}
    table = f"/t/{ann.token}/"
    play_round(ann)
    replay = ann.row.round.get_absolute_url()
    for path in ("/", "/history/?page=1", table, f"{table}screen/", replay):
        assert f'name="next" value="{path}"' in browser.get(path).text
    reply = browser.post("/language/", {"language": "fr", "next": table}, headers=german)
    assert reply["Location"] == table
    assert reply.cookies["django_language"]["max-age"] > 365 * 24 * 3600
    browser.post("/language/", {"language": "../x", "next": table})
    assert language_of(browser.get(table, headers=german)) == "fr"
    assert browser.post("/language/", {"next": "https://elsewhere.test/"})["Location"] == "/"


def test_the_admin_stays_in_english(admin_client):
    assert "Log out" in admin_client.get("/admin/", headers={"Accept-Language": "de"}).text


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", "12,345.50 +1,000 −0.3%"),
        ("de", "12.345,50 +1.000 −0,3\xa0%"),
        ("fr", "12\xa0345,50 +1\xa0000 −0,3\xa0%"),
        ("zh-hans", "12345.50 +1000 −0.3%"),
    ],
)
def test_numbers_follow_the_language(language, shown):
    with translation.override(language):
        assert f"{show(1234550)} {signed(100000)} {percent(-0.33, '.1f')}" == shown


TYPED = [
    ("de", "1.000", 1000),
    ("de", " 1.000,00 € ", 1000),
    ("de", "1,000", None),
    ("de", "7,5", None),
    ("de", "1.5", None),
    ("de", "1.00.0", None),
    ("en", "1.000", None),
    ("en", "1,000", 1000),
    ("es", "25 fichas", 25),
    ("fr", "1\u202f000 jetons", 1000),
    ("pt-br", "R$ 1.000", 1000),
    ("zh-hans", "１，０００筹码", 1000),
    ("zh-hans", "1.000", None),
]


@pytest.mark.parametrize(("language", "typed", "number"), TYPED)
def test_an_amount_is_read_as_the_language_writes_it(language, typed, number):
    with translation.override(language):
        if number is None:
            with pytest.raises(ValidationError):
                whole_number(typed)
        else:
            assert whole_number(typed) == number


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_is_shown_can_be_typed_back(language):
    with translation.override(language):
        for chips in (5, 1000, 12_345, 1_000_000):
            assert whole_number(str(show(100 * chips))) == chips


def test_dates_follow_the_language_and_downloads_do_not(db, deck, clock):
    clock.move_to(datetime(2031, 3, 4, 12, tzinfo=UTC))
    deck("A 9 K 9")
    (ann,) = gather("Ann", starting_chips=5000)
    ann.bet(5)
    browser, table = browser_of(ann), f"/t/{ann.token}/"

    def read(path, language):
        return browser.get(path, headers={"Accept-Language": language}).getvalue().decode()

    session = ann.player.sittings.get().get_absolute_url()
    assert "4. März 2031" in read(session, "de")
    assert "2031年3月4日" in read(session, "zh-CN")
    assert "5.007,50" in read(table, "de")
    for path in ("/history/hands.csv", "/history/rounds.jsonl"):
        assert read(path, "de") == read(path, "en")


def test_a_language_is_rendered_only_when_someone_reads_it(db, deck, monkeypatch):
    deck("T 9 7 9")
    (ann,) = gather("Ann")
    languages, render = set(), Template._render

    def noting_the_language(template, context):
        languages.add(translation.get_language())
        return render(template, context)

    monkeypatch.setattr(Template, "_render", noting_the_language)
    forget()
    bet = {"decision": ann.seat.decision, "bet": 10}
    headers = {"Accept-Language": "fr", "HX-Request": "true"}
    assert "Tirer" in browser_of(ann).post(f"/t/{ann.token}/bet/", bet, headers=headers).text
    assert languages == {"fr"}


def test_streams_and_held_polls_follow_the_switch(server):
    ann = Remote(server.url, **{"Accept-Language": "de"}).create()
    bob = Remote(server.url, **{"Accept-Language": "de"}).join(ann.table)
    bob.http.post("/language/", data={"language": "es"})
    with ann.stream() as hers, bob.stream() as his:
        assert "Einsatz" in next(messages(hers))
        assert "Apuesta" in next(messages(his))
    assert "Apuesta" in bob.http.get(f"{ann.table}poll/?have=0&wait=1").text
    assert "Tisch" in ann.http.get("/t/nope/stream/").text
