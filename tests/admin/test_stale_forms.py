"""Saving an admin form undoes nothing that happened while it was open."""

import html
import re

import pytest
from django.contrib.auth.models import Group, User

from tables.models import Preset, SiteLimits
from tables.play.services import hosting

from ..cast import gather
from ..visitors import words

pytestmark = pytest.mark.usefixtures("committed")


def filled_in(page):
    """What a browser would post from the page as it stands."""
    data = {}
    for tag in re.findall(r"<input[^>]*>", page.text):
        given = {key: html.unescape(text) for key, text in re.findall(r'(\w+)="([^"]*)"', tag)}
        if given["type"] == "checkbox" and " checked" in tag:
            data[given["name"]] = "on"
        elif given["type"] not in ("checkbox", "submit") and "name" in given:
            data[given["name"]] = given.get("value", "")
    for name, options in re.findall(r'<select name="([^"]*)"(.*?)</select>', page.text, re.S):
        data[name] = re.findall(r'value="([^"]*)" selected', options)
    return data


def test_a_seat_added_meanwhile_stays_even_after_a_mistake_in_the_form(admin_client):
    (ann,) = gather("Ann", seats=2)
    url = f"/admin/tables/table/{ann.row.pk}/change/"
    opened = filled_in(admin_client.get(url))
    ann.call(hosting.add_seat, seats_wanted=3)
    refused = admin_client.post(url, opened | {"min_bet": 900})
    assert "above the highest" in words(refused)
    assert not re.search("<input[^>]* disabled", refused.text)
    admin_client.post(url, filled_in(refused) | {"min_bet": 20})
    assert (ann.row.seat_count, ann.row.min_bet) == (3, 20)


def test_an_edit_wins_over_a_change_made_meanwhile(admin_client):
    (ann,) = gather("Ann", seats=2)
    url = f"/admin/tables/table/{ann.row.pk}/change/"
    opened = filled_in(admin_client.get(url))
    ann.call(hosting.add_seat, seats_wanted=3)
    admin_client.post(url, opened | {"seat_count": 5})
    assert ann.row.seat_count == 5


def test_two_operators_change_different_limits(admin_client):
    url = "/admin/tables/sitelimits/1/change/"
    first, second = filled_in(admin_client.get(url)), filled_in(admin_client.get(url))
    del first["chat"]
    admin_client.post(url, first | {"max_seats": 4})
    admin_client.post(url, second | {"open_tables": 2})
    limits = SiteLimits.objects.get()
    assert (limits.chat, limits.max_seats, limits.open_tables) == (False, 4, 2)


def test_a_presets_rules_and_its_place_in_the_list(admin_client):
    preset, listed = Preset.objects.first(), "/admin/tables/preset/"
    url = f"{listed}{preset.pk}/change/"
    form, rows = filled_in(admin_client.get(url)), filled_in(admin_client.get(listed))
    Preset.objects.filter(pk=preset.pk).update(retired=True, rules={"decks": 2})
    admin_client.post(url, form | {"natural_pays": "6:5"})
    admin_client.post(listed, rows | {"form-0-position": 9, "_save": "Save"})
    preset.refresh_from_db()
    assert (preset.retired, preset.position) == (True, 9)
    assert preset.rules == {"decks": 2, "natural_pays": "6:5"}


def test_a_user_does_not_get_back_what_was_taken_away(admin_client):
    user, group = User.objects.create(username="cy", is_staff=True), Group.objects.create(name="a")
    user.groups.add(group)
    url = f"/admin/auth/user/{user.pk}/change/"
    opened = filled_in(admin_client.get(url))
    User.objects.filter(pk=user.pk).update(is_staff=False)
    user.groups.clear()
    admin_client.post(url, opened | {"first_name": "Cy"})
    user.refresh_from_db()
    assert (user.first_name, user.is_staff, user.groups.count()) == ("Cy", False, 0)
