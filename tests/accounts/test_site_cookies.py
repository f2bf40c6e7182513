"""Two sites on one computer, whose cookies a browser sends to both."""

import pytest

from tables.accounts.selectors import COOKIE
from tables.accounts.site_cookies import marked

from ..cast import gather
from ..visitors import browser_of, words
from .test_account import register

pytestmark = pytest.mark.django_db
THEIRS = {COOKIE: "from a site of version 1", f"{COOKIE}_0123abcd": "from a newer one"}


def holding(cookies):
    browser = browser_of()
    browser.cookies.load(cookies)
    return browser


def test_another_sites_cookies_are_left_alone_and_taken_for_no_log_out():
    (ann,) = gather("Ann")
    browser, table = holding(THEIRS), f"/t/{ann.token}/"
    assert "logged out" not in words(browser.get(table))
    assert "Place bet" in words(browser.post(f"{table}sit/", {"name": "Bob"}, follow=True))
    browser.post("/", {"name": "Bob"})
    browser.post("/account/delete/", {"sure": "on"})
    assert {name: browser.cookies[name].value for name in THEIRS} == THEIRS
    assert "blackjack_choices" not in browser.cookies


@pytest.mark.parametrize("name", THEIRS)
def test_a_cookie_of_version_1_or_from_before_a_move_works_and_is_copied(name):
    (ann,) = gather("Ann")
    browser = holding(THEIRS | {name: ann.key})
    assert "Place bet" in words(browser.get(f"/t/{ann.token}/"))
    copy = browser.cookies[marked(COOKIE)]
    assert (copy.value, copy["httponly"], copy["samesite"]) == (ann.key, True, "Lax")
    browser.cookies[name] = "overwritten by the other site"
    assert "Place bet" in words(browser.get(f"/t/{ann.token}/"))


def test_logging_out_does_not_fall_back_on_the_unmarked_cookie():
    (ann,) = gather("Ann")
    register(ann)
    browser = holding({COOKIE: ann.key})
    browser.get("/")
    browser.post("/account/log-out/")
    assert "Sit down" in words(browser.get(f"/t/{ann.token}/"))


@pytest.mark.parametrize(("host", "secure"), [("127.0.0.1:8000", False), ("testserver", True)])
def test_under_a_tunnel_only_this_computer_gets_cookies_for_plain_http(settings, host, secure):
    settings.TUNNELLED, settings.LOCAL_URLS = True, ["http://127.0.0.1:8000"]
    settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = True
    cookies = browser_of().post("/", {"name": "Ann"}, headers={"Host": host}).cookies
    assert {bool(cookie["secure"]) for cookie in cookies.values()} == {secure}
