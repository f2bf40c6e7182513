import re

import pytest
from django.contrib.auth.models import User

from tables.accounts.selectors import COOKIE, player_with
from tables.accounts.site_cookies import marked
from tables.models import Message, Transfer
from tables.play.services import chat

from ..cast import gather, play_round
from ..visitors import browser_of, words

pytestmark = pytest.mark.usefixtures("committed")
SECRET = "soft seventeen"


def register(person):
    browser = browser_of(person)
    browser.post(
        "/account/register/", {"username": "ann", "password1": SECRET, "password2": SECRET}
    )
    return browser


def log_in(browser, password=SECRET):
    return browser.post("/account/log-in/", {"username": "ann", "password": password})


def who(browser):
    return (
        player_with(browser.cookies[marked(COOKIE)].value)
        if marked(COOKIE) in browser.cookies
        else None
    )


def test_a_guest_history_joins_the_account_with_no_bankrolls_merged(deck):
    deck("T T 9 9 7 9", "T T 9 9 9 9")
    ann, phone = gather("Ann Phone")
    play_round(ann, phone)
    play_round(ann, phone)
    register(ann)
    browser = browser_of(phone)
    log_in(browser)
    player = who(browser)
    assert (player, player.rounds, player.net) == (ann.player, 4, 2000)
    assert [seat.view.chips for seat in ann.seats] == [102_000, 100_000]
    running = player.plays.order_by("pk").values_list("player_number", "player_net")
    assert list(running) == [(1, 1000), (2, 0), (3, 1000), (4, 2000)]
    assert player_with(phone.key) is None
    assert browser.get("/history/rounds.jsonl").getvalue().count(b"\n") == 2


def test_a_new_password_logs_out_other_browsers_and_logging_out_ends_the_key():
    (ann,) = gather("Ann")
    first, second = register(ann), browser_of()
    log_in(second)
    new = {"old_password": SECRET, "new_password1": "hard twelve", "new_password2": "hard twelve"}
    second.post("/account/password/", new)
    assert (who(first), who(second)) == (None, ann.player)
    key = second.cookies[marked(COOKIE)].value
    second.post("/account/log-out/")
    assert player_with(key) is None
    log_in(first, "hard twelve")
    assert who(first) == ann.player


def test_wrong_passwords_are_throttled():
    register(gather("Ann")[0])
    browser = browser_of()
    for _ in range(5):
        log_in(browser, "guess")
    assert (log_in(browser).status_code, who(browser)) == (429, None)


def test_deleting_a_player_removes_name_and_chat_and_leaves_the_rest_whole(deck):
    deck("T T 9 9 7 9")
    ann, bob = gather("Annabel Bob")
    play_round(ann, bob)
    ann.call(chat.say, text="my secret")
    entries = Transfer.objects.count()
    register(ann).post("/account/delete/", {"sure": "on"})
    table, session = f"/t/{bob.token}/", bob.player.sittings.get()
    for url in (
        table,
        f"{table}history/",
        session.get_absolute_url(),
        bob.row.round.get_absolute_url(),
    ):
        page = browser_of(bob).get(url).text
        assert "Annabel" not in page
        assert "Former player" in page
    assert not Message.objects.filter(notice=False).exists()
    assert (User.objects.count(), Transfer.objects.count()) == (0, entries)


def carry_link(person):
    return re.search(r"/carry/\w+/", browser_of(person).post("/carry/").text)[0]


def test_a_one_time_link_carries_my_player_after_a_click():
    (ann,) = gather("Ann")
    link, phone, late = carry_link(ann), browser_of(), browser_of()
    assert "Continue as Ann" in words(phone.get(link))
    assert who(phone) is None
    assert phone.post(link).url == f"/t/{ann.token}/"
    assert who(phone) == ann.player
    assert (late.post(link).status_code, who(late)) == (409, None)


def test_a_one_time_link_runs_out_after_ten_minutes(clock):
    link, phone = carry_link(gather("Ann")[0]), browser_of()
    clock.shift(600)
    assert (phone.get(link).status_code, phone.post(link).status_code) == (404, 409)
