from datetime import timedelta
from urllib.robotparser import RobotFileParser

import pytest
from axes.models import AccessAttempt
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from tables.common import rates
from tables.models import SiteProfile, Usage
from tables.upkeep import cleanup

from ..accounts.test_passphrase import ask_for
from ..cast import gather
from ..common.crawling import routes
from ..visitors import act, browser_of, table_page, words

pytestmark = pytest.mark.django_db

FORM = "/admin/tables/siteprofile/1/change/"
PROFILE = {"name": "<b>Ours</b>", "operator": "<i>Ann</i>", "contact": "a@cards.example"}
PROFILE["notice"] = "<u>Friday</u>\r\n\r\n at\0 eight "


def test_what_the_operator_types_is_shown_as_text_at_once(admin_client):
    assert "left no name or contact" in words(browser_of().get("/about/"))
    assert admin_client.post(FORM, PROFILE).status_code == 302
    home, about = (browser_of().get(path) for path in ("/", "/about/"))
    table = table_page(gather("Bob")[0])
    for page in (home, about, table):
        assert "&lt;b&gt;Ours&lt;/b&gt;</span>" in page.text
        assert not any(tag in page.text for tag in ("<b>Ours", "<i>Ann", "<u>Friday"))
    assert "Friday&lt;/u&gt;<br>at eight" in home.text
    assert "Run by <i>Ann</i> Contact a@cards.example" in words(about)
    assert browser_of().get("/manifest.webmanifest").json()["name"] == "<b>Ours</b>"


@pytest.mark.parametrize(("name", "longest"), SiteProfile.LONGEST.items())
def test_each_part_has_a_limit_in_characters(admin_client, name, longest):
    assert f"can have {longest} characters" in words(
        admin_client.post(FORM, {name: "a" * (longest + 1)})
    )
    admin_client.post(FORM, {name: "👍🏽" * longest})
    assert getattr(SiteProfile.current(), name) == "👍🏽" * longest


def test_a_move_does_not_read_the_name_and_a_page_reads_it_once():
    (ann,) = gather("Ann")
    with CaptureQueriesContext(connection) as move:
        act(ann, "bet", bet=10)
    assert not any("siteprofile" in query["sql"] for query in move)
    with CaptureQueriesContext(connection) as page:
        browser_of(ann).get("/")
    assert sum("siteprofile" in query["sql"] for query in page) == 1


def test_a_page_outlives_a_name_that_cannot_be_read(monkeypatch):
    def away():
        raise OperationalError

    monkeypatch.setattr(SiteProfile, "current", away)
    assert "About this site · Blackjack" in words(browser_of().get("/about/"))


def test_a_private_site_says_what_it_keeps_to_anyone_and_who_runs_it_to_its_players():
    SiteProfile(pk=1, operator="Ann Example", contact="555 0100", notice="Friday").save()
    (bob,) = gather("Bob")
    ask_for("soft seventeen")
    for browser, told in ((browser_of(), False), (browser_of(bob), True)):
        page = words(browser.get("/about/"))
        assert "What is kept" in page
        assert {fact in page for fact in ("Ann Example", "555 0100", "Friday")} == {told}


@pytest.mark.sqlite
@pytest.mark.parametrize(("days", "said"), [(3, "run on 3 more days"), (0, "in any backups")])
def test_it_follows_the_sites_backups(settings, days, said):
    settings.DAILY_BACKUPS = days
    assert said in words(browser_of().get("/about/"))


def test_an_address_is_gone_after_two_hours_as_it_says(clock):
    browser_of().post("/account/log-in/", {"username": "ann", "password": "wrong"})
    for rate in vars(rates).values():
        if isinstance(rate, rates.Rate):
            rates.count(rate, "192.0.2.7")
    cleanup.clean_up()
    assert AccessAttempt.objects.get().ip_address == "127.0.0.1"
    clock.shift(timedelta(hours=2, seconds=1))
    cleanup.clean_up()
    assert (AccessAttempt.objects.count(), Usage.objects.count()) == (0, 0)


def may_fetch(*paths):
    parser = RobotFileParser()
    parser.parse(browser_of().get("/robots.txt").text.splitlines())
    return {path for path in paths if parser.can_fetch("any", path)}


def test_search_engines_are_let_only_into_what_is_the_same_for_everyone():
    public = {"/", "/about/", "/rules/", "/strategy/", "/practice/", "/static/preview.png"}
    private = {
        f"/{route}" for route in routes() if "<slug:" in route and "<slug:name>" not in route
    }
    assert {"/t/<slug:token>/", "/result/<slug:public_id>/", "/round/<slug:public_id>/"} < private
    assert may_fetch(*public, *private, "/history/", "/account/", "/admin/", "/daily/") == public
    ask_for("soft seventeen")
    assert may_fetch(*public) == set()
