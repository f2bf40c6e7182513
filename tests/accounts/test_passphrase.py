"""A site with a passphrase."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import OperationalError, connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils.crypto import salted_hmac

from tables.accounts import services
from tables.accounts.passphrase import middleware
from tables.accounts.passphrase.selectors import PASS, lets_in
from tables.accounts.site_cookies import marked
from tables.common import rates
from tables.models import Player, SiteLimits
from tables.models.site import bare
from tables.play.services import operator

from ..admin.test_admin import site_limits
from ..cast import gather, start_challenge
from ..common.crawling import routes
from ..remote import Remote, messages
from ..visitors import act, browser_of, form_on, words
from .test_account import SECRET

PHRASE = "Déjà vu, it's 21"
HTMX = {"HX-Request": "true"}


def ask_for(phrase):
    site = SiteLimits.current()
    site.set_passphrase(phrase)
    site.save()


def is_asked(page):
    return page.get("X-Refusal") == "passphrase"


def give(browser, path="/", typed=PHRASE):
    return browser.post(path, {"passphrase": typed}, follow=True)


@pytest.fixture
def ann(db):
    (known,) = gather("Ann")
    ask_for(PHRASE)
    return known


def test_every_route_but_a_few_asks_a_newcomer_and_makes_no_player(ann):
    challenge, _ = start_challenge("Bob")
    tokens = {"t": ann.token, "c": challenge.token}
    paths = [
        "/" + re.sub(r"^([tc])/<.*?>", lambda at: f"{at[1]}/{tokens[at[1]]}", route)
        for route in routes()
    ]
    before, let_through = Player.objects.count(), set()
    for path in (re.sub("<.*?>", "1", route) for route in paths):
        browser, typed = browser_of(), {"name": "Eve", "text": "hi"}
        replies = [
            browser.get(path),
            browser.post(path, typed),
            browser.post(path, typed, headers=HTMX),
        ]
        assert not any(re.search(r"\b(Ann|Bob)\b", words(reply)) for reply in replies)
        let_through |= {path for reply in replies if not is_asked(reply)}
    assert let_through == {
        *("/healthz", "/favicon.ico", "/manifest.webmanifest", "/rules/", "/learn/"),
        *("/about/", "/robots.txt"),
        *("/account/log-in/", "/account/log-out/", "/carry/1/", "/owner/1/", "/open/"),
    }
    assert Player.objects.count() == before
    for path in ("/admin/login/", "/static/css/base.css"):
        page = browser_of().get(path)
        assert (page.status_code, is_asked(page)) == (200, False)


@pytest.mark.parametrize("typed", [PHRASE, "  DEJA VU IT’S 21. ", "“dejavu ıts\u200b ２１”"])
def test_it_is_taken_as_people_type_it_and_leads_where_the_link_pointed(ann, typed):
    browser, link = browser_of(), f"/t/{ann.token}/?from=chat"
    for _ in range(2):  # a second tap, or Back
        assert give(browser, link, typed).redirect_chain == [(link, 302)]
    assert "Sit down" in words(browser.get(link))


@pytest.mark.parametrize("typed", ["", "...", "deja vu its 22", "\0", "x" * 999])
def test_anything_else_is_refused_with_a_reason(ann, typed):
    browser = browser_of()
    assert "field-error" in give(browser, typed=typed).text
    assert is_asked(browser.get("/"))


def test_only_wrong_guesses_are_counted_and_past_the_limit_none_is_answered(ann, clock):
    for _ in range(rates.GUESSES.most - 1):
        give(browser_of(), typed="wrong")
    assert [is_asked(give(browser_of())) for _ in range(3)] == [False] * 3
    give(browser_of(), typed="wrong")
    page = give(browser_of())
    assert page.status_code == 429
    assert "30 wrong passphrases from one address in 10 minutes" in words(page)
    clock.shift(601)
    assert not is_asked(give(browser_of()))


def test_a_post_that_it_interrupts_goes_through_once_with_all_that_was_typed(ann):
    browser, path, name = browser_of(), f"/t/{ann.token}/sit/", '"Bob" <b>'
    browser.get("/")
    page = browser.post(path, {"name": name, "once": "a"})
    page = browser.post(path, form_on(page, "Come in")[1] | {"passphrase": "wrong"})
    fields, twin = form_on(page, "Come in")[1] | {"passphrase": PHRASE}, browser_of()
    twin.cookies.update(browser.cookies)
    for tap in (browser, twin):
        assert "Place bet" in words(tap.post(path, fields, follow=True))
    assert [seat.view.name for seat in ann.table.seats] == ["Ann", name]


def test_a_change_keeps_players_in_but_not_the_banned_or_those_who_only_looked(ann):
    bob, looker, path = browser_of(), browser_of(), f"/t/{ann.token}/"
    give(bob)
    give(looker)
    bob.post(f"{path}sit/", {"name": "Bob"})
    operator.ban(player=Player.objects.get(name="Bob"), banned=True)
    for page in (bob.get(path), give(bob, path), bob.get("/daily/")):
        assert (page.status_code, "barred" in words(page)) == (403, True)
    assert not is_asked(bob.get("/history/"))
    bob.post("/account/delete/", {"sure": "on"})
    assert (bob.cookies[marked(PASS)].value, is_asked(bob.get(path))) == ("", True)
    ask_for("split eights")
    assert [is_asked(page) for page in (give(bob), looker.get(path))] == [True, True]
    act(ann, "add-player", name="Cy", holding=1)  # on a shared device
    assert len(ann.seats) == 2


def test_a_log_in_or_a_one_time_link_needs_none(ann):
    User.objects.create_user("bob", password=SECRET)
    browser, link = browser_of(), f"/t/{ann.token}/?a=1&b=2"
    log_in = re.search(r'href="(/account/log-in/[^"]*)"', browser.get(link).text)[1]
    bob = {"username": "bob", "password": SECRET}
    assert browser.post(log_in, bob, follow=True).redirect_chain == [(link, 302)]
    assert give(browser, link, "").redirect_chain == [(link, 302)]  # from a tab left open
    assert browser.post("/account/log-in/?next=//cards.example/", bob).url == "/history/"
    assert is_asked(browser.post("/account/log-out/", follow=True))
    carry = f"/carry/{services.start_handover(player=ann.player)}/"
    assert "Place bet" in words(browser.post(carry, follow=True))


def test_a_link_has_a_preview_and_a_file_is_plainly_refused(ann):
    page = browser_of().get(f"/t/{ann.token}/")
    assert (page.status_code, "og:image" in page.text) == (200, True)
    assert browser_of().get(f"/t/{ann.token}/results.json").status_code == 403


def test_a_player_costs_no_query(ann):
    with CaptureQueriesContext(connection) as queries:
        assert lets_in(ann.player.banned, {})
    assert len(queries) == 0


def test_a_database_that_is_away_is_named(db, monkeypatch):
    def away(*args):
        raise OperationalError

    monkeypatch.setattr(middleware, "lets_in", away)
    assert "cannot reach its records" in words(browser_of().get("/"))


def test_the_operator_sets_and_clears_it(admin_client):
    def save(phrase):
        limits = site_limits(passphrase=phrase)
        return words(admin_client.post("/admin/tables/sitelimits/1/change/", limits))

    assert "at least 6 letters or digits" in save("?! a-b-c ...")
    save(PHRASE)
    assert is_asked(browser_of().get("/"))
    form = admin_client.get("/admin/tables/sitelimits/1/change/")
    assert "Déjà" not in form.text
    assert not {PHRASE, bare(PHRASE)} & set(model_to_dict(SiteLimits.current()).values())
    give(looker := browser_of())
    for unchanged in (form.context["adminform"].form["passphrase"].value(), PHRASE):
        save(unchanged)
        assert [is_asked(one.get("/")) for one in (browser_of(), looker)] == [True, False]
    save("")
    assert not is_asked(browser_of().get("/"))


def test_streams_and_held_polls_ask_too_and_end_when_it_changes(server):
    ann, eve = Remote(server.url).create(), Remote(server.url)
    eve.table = ann.table
    addresses = [ann.table + end for end in ("stream/", "stream/?screen=1", "poll/?wait=1")]
    for phrase in (PHRASE, "split eights"):
        with eve.stream() as live:
            updates = messages(live)
            next(updates)
            ask_for(phrase)
            list(updates)  # which ends only when the stream does
        assert {eve.http.get(path).headers["X-Refusal"] for path in addresses} == {"passphrase"}
        eve.http.post(
            "/", data={"passphrase": phrase, "csrfmiddlewaretoken": eve.http.cookies["csrftoken"]}
        )
    for who in (ann, eve):
        assert who.http.get(f"{ann.table}poll/?wait=1&screen=1").status_code == 200


def test_one_stored_by_version_1_is_hashed_and_the_passes_that_it_gave_still_work(db):
    SiteLimits.objects.update_or_create(pk=1, defaults={"passphrase": PHRASE})
    television = browser_of()
    television.cookies[PASS] = salted_hmac("pass", bare(PHRASE), algorithm="sha256").hexdigest()
    import_module("tables.migrations.0017_hashed_passphrase").hash_it(apps, None)
    assert SiteLimits.current().passphrase != PHRASE
    assert [is_asked(page) for page in (television.get("/"), give(browser_of()))] == [False, False]
    ask_for("split eights")
    assert is_asked(television.get("/"))


def test_one_address_cannot_block_the_rest_and_many_cannot_guess_without_end(ann, clock):
    def guess(address, typed="wrong"):
        return browser_of().post("/", {"passphrase": typed}, REMOTE_ADDR=address).status_code

    assert {guess("192.0.2.1") for _ in range(rates.ALL_GUESSES.most + 1)} == {200, 429}
    assert guess("192.0.2.2", PHRASE) == 302
    answered = [guess(f"198.51.100.{n}") for n in range(rates.ALL_GUESSES.most)].count(200)
    assert answered + rates.GUESSES.most == rates.ALL_GUESSES.most
