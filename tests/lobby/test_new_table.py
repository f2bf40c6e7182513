"""The front page's form."""

import pytest

from tables.models import Player, Preset, SiteLimits, Table

from ..visitors import browser_of, words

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
