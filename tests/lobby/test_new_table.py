"""The front page's form."""

from importlib import import_module

import pytest
from django.apps import apps

from tables.models import Player, Preset, SiteLimits, Table

from ..cast import gather
from ..visitors import browser_of, form_on, words

pytestmark = pytest.mark.usefixtures("committed")


def create(preset="Casino", **data):
    data = {"name": "Ann", "preset": Preset.objects.get(name=preset).pk} | data
    return browser_of().post("/", data, follow=True)


def test_a_name_and_one_click_seat_the_host_at_the_casino_game(client):
    page = client.post("/", {"name": "Ann"}, follow=True)
    table = Table.objects.get()
    assert "Place bet" in words(page)
    assert (table.name, table.stored_rules, table.clock_seconds) == ("Casino", {}, 30)
    assert table.get_absolute_url() in client.get("/").text


@pytest.mark.parametrize(
    ("preset", "stakes"),
    [
        ("Casino", (1000, 5, 500, True)),
        ("European", (1000, 5, 500, True)),
        ("Single deck", (1000, 5, 500, True)),
        ("Classic", (1000, 5, 100_000, False)),
        ("Coins", (50, 10, 10, False)),
    ],
)
def test_each_preset_has_its_stakes(preset, stakes):
    create(preset)
    table = Table.objects.get()
    assert (table.starting_chips, table.min_bet, table.max_bet, table.rebuys) == stakes


def test_house_rules_and_the_level_go_on_top_of_the_preset():
    rules = {"decks": "2", "penetration": "50%", "max_cards": "null", "dealer_wins_ties": "false"}
    create("Classic", level="hard", starting_chips="$2,000", clock="none", **rules)
    table = Table.objects.get()
    assert (table.rules.decks, table.rules.penetration, table.rules.max_cards) == (2, 0.5, None)
    assert (table.rules.win_pays, table.rules.dealer_wins_ties) == ("3:2", True)
    assert (table.starting_chips, table.clock_seconds) == (2000, None)


def test_the_sites_limits_bind_every_preset():
    SiteLimits.objects.update(lowest_bet=20, highest_bet=40, starting_chips=300, max_seats=3)
    assert "On this site: 50 chips, and bets of 20." in browser_of().get("/").text
    create("Classic")
    table = Table.objects.get()
    assert (table.min_bet, table.max_bet, table.starting_chips, table.seat_count) == (
        20,
        40,
        300,
        3,
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"name": " \u200b "}, "Type a name"),
        ({"name": "\u2065\ufffc"}, "Type a name"),
        ({"name": "x" * 25}, "A name can have 24 characters, and that has 25."),
        ({"seats": "8"}, "A table has 1 to 7 seats."),
        ({"hole_card": "false"}, "Surrender needs a hole card."),
        ({"min_bet": "600"}, "The lowest bet (600) is above the highest (500)."),
        ({"starting_chips": "4"}, "so no one could bet"),
        ({"max_bet": "many"}, "That is not a whole number. Choose from 1 to 100,000."),
    ],
)
def test_a_bad_table_is_refused_with_the_reason(data, message):
    assert message in words(create(**data))
    assert not Player.objects.exists()


def test_classic_and_coins_come_last():
    assert [preset.name for preset in Preset.offered()][-3:] == ["Free Bet", "Classic", "Coins"]


def test_an_upgrade_leaves_them_where_the_operator_put_them():
    Preset.objects.filter(key="classic").update(position=15)
    Preset.objects.filter(key="coins").update(position=50)
    Preset.objects.filter(position__lt=50).update(retired=True)  # so Coins is the default
    import_module("tables.migrations.0031_simple_games_last").move_down(apps, None)
    assert [Preset.objects.get(key=key).position for key in ("classic", "coins")] == [15, 50]


def submit(browser, page, preset, **typed):
    """As a browser without JavaScript would, which leaves the old stakes in their fields."""
    url, fields = form_on(page, "Create table")
    chosen = {"format": "table", "preset": Preset.objects.get(name=preset).pk}
    return browser.post(url, fields | chosen | typed)


def newest_chips():
    return Table.objects.latest("pk").starting_chips


def test_remembered_stakes_stay_with_their_preset():
    browser = browser_of()
    submit(browser, browser.get("/"), "Casino", name="Ann", starting_chips="2000")
    submit(browser, browser.get("/"), "Casino")
    assert newest_chips() == 2000
    submit(browser, browser.get("/"), "Coins")
    assert newest_chips() == 50
    assert 'value="2000"' not in browser.get("/").text


def test_remembered_stakes_go_when_their_preset_is_retired():
    browser = browser_of()
    submit(browser, browser.get("/"), "Classic", name="Ann", starting_chips="2000")
    assert 'value="2000"' in browser.get("/").text
    Preset.objects.filter(name="Classic").update(retired=True)
    assert 'value="2000"' not in browser.get("/").text


def test_a_clubs_next_game_takes_the_stakes_of_a_new_preset():
    (ann,) = gather("Ann", starting_chips=2000)
    browser = browser_of(ann)
    submit(browser, browser.get(f"/t/{ann.token}/next/"), "Coins")
    assert (Table.objects.count(), newest_chips()) == (2, 50)


def test_stakes_that_may_have_been_typed_for_another_preset_are_asked_about_once():
    browser = browser_of()
    asked = submit(browser, browser.get("/"), "Coins", name="Ann", starting_chips="2000")
    assert "Coins usually has: 50. Clear yours" in words(asked)
    assert not Table.objects.exists()
    submit(browser, asked, "Coins")
    assert newest_chips() == 2000
