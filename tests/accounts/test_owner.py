"""The link that `serve` prints, and the one that the operator makes for a guest."""

import re

import pytest
from django.contrib.auth.models import User

from tables.accounts import owner, services
from tables.models import Device, Player

from ..cast import Person, gather
from ..visitors import browser_of, form_on, words
from .test_account import SECRET, register, who
from .test_passphrase import ask_for

pytestmark = pytest.mark.django_db


def open_link(browser=None):
    browser = browser or browser_of()
    assert browser.get(f"/owner/{owner.new_link()}/").url == "/"
    return browser


def test_the_owner_is_the_same_player_at_every_address_and_needs_no_passphrase():
    ask_for("split eights")
    first = open_link()
    table = first.post("/", {"name": "Ann"}).url
    elsewhere = open_link()
    assert (who(elsewhere), who(elsewhere).name) == (who(first), "Ann")
    assert "Place bet" in words(elsewhere.get(table))


def test_an_owner_who_has_given_no_name_can_play_now():
    browser = open_link()
    assert "Place bet" in words(browser.post("/play/", follow=True))
    assert who(browser).bankrolls.get().name == who(browser).name != ""


def test_a_guest_who_was_already_playing_becomes_the_owner_or_joins_them():
    ann, also_ann = gather("Ann Annie")
    open_link(browser_of(ann))
    assert who(open_link(browser_of(also_ann))) == ann.player
    assert ann.player.bankrolls.count() == 2


def test_a_browser_that_is_logged_in_keeps_its_account():
    open_link()
    ann = Person("Ann")
    assert who(open_link(register(ann))) == who(open_link()) == ann.player


def test_it_works_once_for_ten_minutes_and_until_the_next_start(clock):
    old, used = (f"/owner/{owner.new_link()}/" for _ in range(2))
    mine = browser_of()
    assert browser_of().head(used).status_code == 405
    assert [mine.get(used).status_code for _ in range(2)] == [302, 302]
    assert {browser_of().get(link).status_code for link in (old, used, "/owner/x/")} == {404}
    late = f"/owner/{owner.new_link()}/"
    clock.shift(601)
    assert browser_of().get(late).status_code == 404
    assert Player.objects.count() == 1


def test_no_log_in_or_one_time_link_passes_it_on():
    first, second = open_link(), open_link()
    phone = browser_of()
    phone.post(f"/carry/{services.start_handover(player=who(first))}/")
    assert (who(phone), Device.objects.filter(owners=True).count()) == (who(first), 2)
    User.objects.create_user("eve", password=SECRET)
    first.post("/account/log-in/", {"username": "eve", "password": SECRET})
    assert who(second).user.username == "eve"
    assert not Device.objects.filter(owners=True).exists()
    assert who(open_link()).user is None


def test_the_operator_can_give_a_guest_a_link_for_their_whole_player(admin_client):
    ann, bob = gather()
    register(ann)

    def make(*people):
        chosen = {"action": "link", "_selected_action": [person.player.pk for person in people]}
        return admin_client.post("/admin/tables/player/", chosen, follow=True).text

    assert ("Choose one guest" in make(ann), "Choose one guest" in make(ann, bob)) == (True, True)
    link, phone = re.search(r"/carry/\w+/", make(bob))[0], browser_of()
    phone.post(*form_on(phone.get(link), "Continue as Bob"))
    assert (who(phone), browser_of().get(link).status_code) == (bob.player, 404)
