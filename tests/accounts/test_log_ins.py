"""A browser is who the site says it is, now."""

import re
from unittest.mock import patch

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.accounts import erasing, merging, services
from tables.accounts.selectors import COOKIE
from tables.accounts.site_cookies import marked
from tables.clubs import next_game
from tables.common.refusals import Refusal
from tables.models import Bankroll, Message, Player, Setup
from tables.play.services import chat, hosting, operator
from tables.upkeep import audit, cleanup

from ..cast import Person, gather, play_round
from ..visitors import browser_of, form_on, table_page, words
from .test_account import SECRET, carry_link, log_in, register, who

pytestmark = pytest.mark.usefixtures("committed")


def ban(host, person):
    operator.ban(player=person.player, banned=True)


def mute(host, person):
    host.call(hosting.mute, seat_id=str(person.seat.id), muted=True)


def remove(host, person):
    host.call(hosting.remove, seat_id=str(person.seat.id))


def link_to(ann, browser):
    return browser.post(carry_link(ann), follow=True)


def password_of(ann, browser):
    return browser.get(log_in(browser).url)


@pytest.mark.parametrize("way_in", [password_of, link_to])
@pytest.mark.parametrize("penalty", [ban, mute, remove])
def test_a_penalised_guest_is_not_merged_and_is_still_penalised_after(penalty, way_in):
    ann, guest = gather("Ann Guest")
    register(ann)
    penalty(ann, guest)
    browser = browser_of(guest)
    assert "What Guest played in this browser is kept apart" in words(way_in(ann, browser))
    assert (who(browser), who(browser).banned, len(ann.table.seats)) == (ann.player, False, 1)
    ann.leave()
    ann.sit().call(chat.say, text="Still mine")
    browser.post("/account/log-out/")
    assert who(browser) == guest.player
    with pytest.raises(Refusal):
        guest.sit().call(chat.say, text="hi")


@pytest.mark.parametrize("penalty", [ban, remove])
def test_a_seated_guest_who_logs_in_to_a_penalised_account_does_not_play_on(penalty):
    host, ann, guest = gather("Host Ann Guest")
    register(ann)
    penalty(host, ann)
    browser = browser_of(guest)
    log_in(browser)
    assert [seat.view.name for seat in host.table.seats] == ["Host"]
    assert "X-Refusal" in browser.post(f"/t/{host.token}/sit/", {"name": "Guest"})
    assert not Player.objects.get(pk=guest.player.pk).banned


def test_a_guests_other_device_carries_on_as_the_account():
    register(ann := gather("Ann")[0])
    (guest,), phone = gather("Guest"), browser_of()
    phone.post(carry_link(guest))
    laptop = browser_of(guest)
    assert "other devices" in words(laptop.get("/account/log-in/"))
    log_in(laptop)
    assert who(phone) == who(laptop) == ann.player
    assert "Place bet" in words(phone.get(f"/t/{guest.token}/"))


def reset_in_the_admin(admin_client, user):
    new = {"password1": "hard twelve", "password2": "hard twelve", "usable_password": "true"}
    admin_client.post(f"/admin/auth/user/{user.pk}/password/", new)


def reset_by_command(admin_client, user):
    with patch("getpass.getpass", return_value="hard twelve"):
        call_command("changepassword", "ann")


def untick_active(admin_client, user):
    joined = {"date_joined_0": "2026-01-01", "date_joined_1": "00:00"}
    admin_client.post(f"/admin/auth/user/{user.pk}/change/", {"username": "ann", **joined})


def delete_the_user(admin_client, user):
    admin_client.post(f"/admin/auth/user/{user.pk}/delete/", {"post": "yes"})


@pytest.mark.parametrize(
    "change", [reset_in_the_admin, reset_by_command, untick_active, delete_the_user]
)
def test_the_operator_ends_every_log_in_link_and_lockout(admin_client, change):
    (ann,) = gather("Ann")
    browser, link = register(ann), carry_link(ann)
    assert [log_in(browser_of(), "guess").status_code for _ in range(5)][-1] == 429
    change(admin_client, User.objects.get(username="ann"))
    assert (who(browser), browser_of().post(link).status_code) == (None, 409)
    assert "This browser has been logged out" in words(table_page(ann))
    reset = change in (reset_in_the_admin, reset_by_command)
    assert log_in(browser_of(), "hard twelve").status_code == (302 if reset else 200)


def test_a_renewed_hash_logs_no_one_out(settings):
    first = register(ann := gather("Ann")[0])
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    log_in(browser_of())
    assert (User.objects.get().password[:6], who(first)) == ("scrypt", ann.player)


def test_logging_out_ends_that_browsers_link_and_no_others():
    first, second, third = register(gather("Ann")[0]), browser_of(), browser_of()
    log_in(second)
    log_in(third)
    link = re.search(r"/carry/\w+/", second.post("/carry/").text)[0]
    first.post("/account/log-out/")
    assert third.get(link).status_code == 200
    second.post("/account/log-out/")
    assert third.get(link).status_code == 404


def test_trying_during_a_lockout_does_not_restart_it(clock):
    register(gather("Ann")[0])
    for name in ("ann", "Ann", "ANN", "aNn", "anN"):
        browser_of().post("/account/log-in/", {"username": name, "password": "guess"})
    clock.shift(14 * 60)
    assert log_in(browser_of()).status_code == 429
    clock.shift(61)
    assert log_in(browser_of()).status_code == 302


@pytest.mark.parametrize(
    ("made", "typed"), [("Ann", "ann"), ("Émile.B", "éMILE.b"), ("Яна", "яна"), ("Νικος", "ΝΙΚΟΣ")]
)
def test_a_username_is_the_same_in_either_case(made, typed):
    User.objects.create_user(made, password=SECRET)
    browser = browser_of()
    new = {"username": typed, "password1": SECRET, "password2": SECRET}
    assert "already exists" in words(browser.post("/account/register/", new))
    browser.post("/account/log-in/", {"username": typed, "password": SECRET})
    assert who(browser).user.username == made


def test_an_operator_is_told_that_their_log_in_stays(admin_user):
    browser = browser_of()
    browser.post("/account/log-in/", {"username": "admin", "password": "password"})
    assert "Your log-in stays" in words(browser.get("/account/delete/"))
    assert "Your log-in stays" in words(
        browser.post("/account/delete/", {"sure": "on"}, follow=True)
    )
    assert User.objects.filter(username="admin").exists()


def regular(tables):
    """A guest who has played a round at each of so many tables."""
    guest = Person("Guest")
    for _ in range(tables):
        guest.token = next_game.first_game(host=guest.player, name="Guest", setup=Setup()).token
        play_round(guest)
        guest.leave()
    return guest


def test_logging_in_takes_as_many_queries_after_many_tables_as_after_one():
    register(gather("Ann")[0])
    counts = []
    for tables in (1, 1, 12):  # the first log-in also makes the rate limits' rows
        browser = browser_of(regular(tables))
        with CaptureQueriesContext(connection) as queries:
            log_in(browser)
        counts.append(len(queries))
    assert (counts[1], who(browser).rounds, list(audit.faults())) == (counts[2], 14, [])


class Stopped(Exception):
    pass


def test_a_merge_goes_in_batches_and_the_clean_up_finishes_one_that_was_stopped(monkeypatch):
    ann, guest = regular(1), regular(4)
    monkeypatch.setattr(merging, "BATCH", 2)
    with patch.object(merging, "give_way", side_effect=Stopped), pytest.raises(Stopped):
        services.finish_handover(
            key=services.start_handover(player=ann.player), visitor=guest.player
        )
    assert (ann.player.plays.count(), list(audit.faults())) == (3, [])
    play_round(ann.sit("Guest"))
    cleanup.clean_up()
    numbers = ann.player.plays.order_by("pk").values_list("player_number", flat=True)
    assert (list(numbers), Player.objects.filter(untidy=True).count()) == ([1, 2, 3, 4, 5, 6], 0)


def test_a_deletion_goes_in_batches_and_the_clean_up_finishes_one_that_was_stopped(monkeypatch):
    guest = regular(3)
    monkeypatch.setattr(erasing, "BATCH", 2)
    with patch.object(erasing, "give_way", side_effect=Stopped), pytest.raises(Stopped):
        services.delete(player=guest.player)
    assert Bankroll.objects.filter(name="Guest").count() == 1
    cleanup.clean_up()
    assert set(Bankroll.objects.values_list("name", flat=True)) == {"Former player"}
    assert not Message.objects.exists()


def test_logging_in_to_another_account_ends_the_first_ones_key():
    (ann,) = gather("Ann")
    User.objects.create_user("bob", password=SECRET)
    browser = register(ann)
    browser.post("/account/log-in/", {"username": "bob", "password": SECRET})
    assert (who(browser_of(ann)), browser.cookies[marked(COOKIE)].value != ann.key) == (None, True)


def test_a_guest_who_follows_a_banned_guests_link_is_warned_and_can_go_back():
    host, banned, innocent = gather("Host Banned Innocent")
    ban(host, banned)
    browser, link = browser_of(innocent), carry_link(banned)
    assert "will be kept apart" in words(browser.get(link))
    browser.post(link)
    browser.post(*form_on(browser.get("/account/"), "Log out"))
    assert who(browser) == innocent.player


def test_a_new_password_does_not_lose_the_guest_who_was_set_aside():
    ann, guest = gather("Ann Guest")
    register(ann)
    mute(ann, guest)
    log_in(browser := browser_of(guest))
    new = {"old_password": SECRET, "new_password1": "hard twelve", "new_password2": "hard twelve"}
    assert browser.post("/account/password/", new).status_code == 302
    browser.post("/account/log-out/")
    assert who(browser) == guest.player
