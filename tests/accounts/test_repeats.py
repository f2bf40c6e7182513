"""Each form is posted twice, with the first reply either lost or arriving in time."""

import copy
import re

import pytest
from django.contrib.auth.models import User

from tables.coach import services
from tables.models import Device, Message, Mistake, Player, Receipt, Seat, Table

from ..cast import gather, play_round
from ..visitors import browser_of, form_on, words
from .test_account import SECRET, carry_link, register, who

pytestmark = pytest.mark.usefixtures("committed")


@pytest.fixture(params=["reply lost", "reply arrived"])
def twice(request):
    def post(browser, url, fields, **options):
        cookies = copy.deepcopy(browser.cookies)
        first = browser.post(url, fields, **options)
        if request.param == "reply lost":
            browser.cookies = cookies
        second = browser.post(url, fields, **options)
        assert second.get("Location") == first.get("Location")
        assert second.status_code < 400
        return second

    return post


def filled(browser, path, button, **typed):
    url, fields = form_on(browser.get(path), button)
    return browser, url, fields | typed


def test_create_table(twice):
    browser = browser_of()
    twice(*filled(browser, "/", "Create table", name="Ann"))
    assert who(browser) == Table.objects.get().host == Player.objects.get()
    browser.post(*filled(browser, "/", "Create table", name="Ann")[1:])  # a new page means it
    assert Table.objects.count() == 2


def test_sit_down(twice):
    browser = browser_of()
    twice(*filled(browser, f"/t/{gather('Ann')[0].token}/", "Sit down", name="Bob"))
    assert (Seat.objects.count(), Seat.objects.last().player_id) == (2, who(browser).pk)


def test_a_line_of_chat(twice):
    ann, _ = gather()
    twice(*filled(browser_of(ann), f"/t/{ann.token}/", "Ouch."), headers={"HX-Request": "true"})
    assert Message.objects.filter(notice=False).count() == 1


@pytest.mark.parametrize("was_a_guest", [False, True])
def test_continue_as(twice, was_a_guest):
    (ann,) = gather("Ann")
    link, phone = carry_link(ann), browser_of(gather("Guest")[0] if was_a_guest else None)
    twice(*filled(phone, link, "Continue as Ann"))
    assert (who(phone), Device.objects.count()) == (ann.player, 2)
    other = browser_of()
    other.get("/")
    assert other.post(link).status_code == 409


def test_a_link_stays_spent_for_a_browser_that_has_logged_out():
    register(ann := gather("Ann")[0])
    phone, url, fields = filled(browser_of(), carry_link(ann), "Continue as Ann")
    phone.post(url, fields)
    phone.post("/account/log-out/")
    assert phone.post(url, fields).status_code == 409


def test_continue_on_another_device_and_back_to_it(twice):
    browser = browser_of(gather("Ann")[0])
    url = twice(*filled(browser, "/account/", "Continue on another device")).url
    (link,) = {re.search(r"/carry/\w+/", browser.get(url).text)[0] for _ in range(2)}
    assert "Continue as Ann" in words(browser_of().get(link))


@pytest.mark.parametrize("was_a_guest", [False, True])
def test_create_account(twice, was_a_guest):
    browser = browser_of(gather("Ann")[0] if was_a_guest else None)
    typed = {"username": "ann", "password1": SECRET, "password2": SECRET}
    url = twice(*filled(browser, "/account/register/", "Create account", **typed)).url
    assert words(browser.get(url)).count("now kept under your username") == 1
    assert who(browser) == User.objects.get().player == Player.objects.get()


def test_log_in_and_change_password(twice):
    register(ann := gather("Ann")[0])
    browser = browser_of(gather("Guest")[0])
    twice(*filled(browser, "/account/log-in/", "Log in", username="ann", password=SECRET))
    new = {"old_password": SECRET, "new_password1": "hard twelve", "new_password2": "hard twelve"}
    twice(*filled(browser, "/account/password/", "Change password", **new))
    assert (who(browser), Device.objects.count()) == (ann.player, 1)


def test_the_admins_adjustment(twice, admin_client):
    (ann,) = gather("Ann")
    url, chosen = (
        "/admin/tables/bankroll/",
        {"action": "adjust", "_selected_action": ann.bankroll.pk},
    )
    admin_client.get(url)
    for chips in (1050, 1100):  # each page that the operator asks for pays once
        once = re.search(r'name="once" value="(\w+)"', admin_client.post(url, chosen).text)[1]
        twice(admin_client, url, chosen | {"once": once, "amount": 50, "reason": "x", "apply": 1})
        assert (ann.chips, words(admin_client.get(url)).count(": +50.")) == (chips, 1)


@pytest.mark.parametrize("path", ["tables/preset/add/", "auth/user/add/", "auth/user/"])
def test_the_admins_own_forms_are_marked(admin_client, path):
    assert 'name="once"' in admin_client.get(f"/admin/{path}").text


def test_a_refused_form_can_be_sent_again():
    browser, url, fields = filled(browser_of(), "/", "Create table", name="")
    assert all("Type a name" in words(browser.post(url, fields)) for _ in range(2))
    assert not Receipt.objects.exists()


def test_a_post_that_the_site_stopped_in_is_not_done_again(clock):
    browser, url, fields = filled(browser_of(), "/", "Create table", name="Ann")
    browser.post(url, fields)
    Receipt.objects.update(reply=None)
    clock.shift(20)
    assert "already sent" in words(browser.post(url, fields))
    assert Table.objects.count() == 1


def test_a_second_answer_to_one_asking_clears_no_mistake(deck, solved):
    deck("6h 6c 5d T 2")
    (ann,) = gather("Ann")
    play_round(ann)
    services.grade_some()
    browser, url, fields = filled(browser_of(ann), "/trainer/mistakes/", "Hit")
    browser.post(url, fields)
    browser.post(url, fields | {"move": "double"})
    assert not Mistake.objects.get().learned
