"""Strangers' wrong passwords, which must neither lock the owner out nor go on without end."""

import pytest
from django.contrib.auth.models import User

from tables.common import rates

from ..remote import Remote
from ..servers import ThreadServer
from ..visitors import browser_of
from .test_account import SECRET

PAGES = ["/account/log-in/", "/admin/login/"]


@pytest.fixture
def owner(db):
    return User.objects.create_superuser("ann", password=SECRET)


def log_in(browser, page, password=SECRET, address="192.0.2.1", username="Ann"):
    typed = {"username": username, "password": password}
    return browser.post(page, typed, REMOTE_ADDR=address).status_code


def log_out(browser):
    for page in ("/account/log-out/", "/admin/logout/"):
        browser.post(page)


@pytest.mark.parametrize("page", PAGES)
def test_a_browser_that_has_logged_in_is_never_locked_out_by_others(owner, page, clock):
    known, stranger = browser_of(), browser_of()
    assert log_in(known, page) == 302
    log_out(known)
    for n in range(rates.WRONG_PASSWORDS.most):
        log_in(stranger, page, "wrong", address=f"192.0.2.{n // 5 + 1}")
    for n in range(rates.LOG_INS.most):
        log_in(stranger, page, "wrong", username=f"user{n}")
    assert {log_in(stranger, page, address=f"192.0.2.{n}") for n in (1, 99)} == {429}
    assert log_in(known, page) == 302
    log_out(known)
    clock.shift(901)
    assert log_in(stranger, page) == 302


def test_its_own_wrong_passwords_are_limited_and_lock_out_no_one_else(owner, clock):
    first, second, page = browser_of(), browser_of(), PAGES[0]
    for browser in (first, second):
        log_in(browser, page)
        log_out(browser)
    tries = [log_in(first, page, "wrong", address=f"192.0.2.{n}") for n in range(30)]
    assert tries.count(200) == rates.WRONG_PASSWORDS.most
    assert (log_in(first, page), log_in(second, page), log_in(browser_of(), page)) == (
        429,
        302,
        302,
    )


def test_browsers_that_knew_an_earlier_password_share_one_allowance(owner, clock):
    stolen, page = [browser_of() for _ in range(3)], PAGES[0]
    for browser in stolen:
        log_in(browser, page)
    owner.set_password("something else")
    owner.save()
    tries = [log_in(browser, page, "wrong") for browser in stolen for _ in range(4)]
    assert tries.count(200) == 4


def test_the_cookie_is_for_its_own_account_only(owner, clock):
    User.objects.create_user("eve", password=SECRET)
    eve, page = browser_of(), PAGES[0]
    log_in(eve, page, username="eve")
    for _ in range(5):
        log_in(browser_of(), page, "wrong")
    assert log_in(eve, page) == 429


@pytest.mark.parametrize(("url", "told_apart"), [("https://cards.example", True), ("", False)])
def test_a_site_with_a_public_address_finds_its_visitors_addresses(
    transactional_db, settings, url, told_apart
):
    User.objects.create_user("ann", password=SECRET)
    settings.PUBLIC_URL = url
    server = ThreadServer().start()

    def attempt(forwarded_for, password):
        said = {"X-Forwarded-For": forwarded_for, "X-Forwarded-Proto": "http"}
        visitor = Remote(server.url, Origin=url or server.url, **said)
        return visitor.post(PAGES[0], username="ann", password=password).status_code

    settings.CSRF_TRUSTED_ORIGINS = [url or server.url]
    try:
        assert attempt("no address", "wrong") == 200
        for forged in range(5):  # the proxy adds the true address last
            attempt(f"198.51.100.{forged}, 192.0.2.1", "wrong")
        assert attempt("192.0.2.1", SECRET) == 429
        assert attempt("192.0.2.2", SECRET) == (302 if told_apart else 429)
    finally:
        server.stop()
