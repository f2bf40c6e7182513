"""Side bets as a host offers them, and as the operator prices them."""

from importlib import import_module

import pytest
from django.apps import apps
from django.http import QueryDict

from tables.clubs.next_form import NextTableForm
from tables.engine.side_bets import USUAL_PAYS
from tables.models import Preset, Setup, SiteLimits, Table
from tables.upkeep import audit

from ..cast import gather, play_round
from ..lobby.test_new_table import create
from ..visitors import browser_of, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


@pytest.fixture
def edit(admin_client):
    def edit(row, **changes):
        url = f"/admin/tables/{row._meta.model_name}/{row.pk}/change/"
        form = admin_client.get(url).context["adminform"].form
        data = {field.name: field.value() or "" for field in form}
        return words(admin_client.post(url, data | changes, follow=True))

    return edit


def vegas():
    return Preset.objects.get(key="vegas")


def newest():
    return Table.objects.latest("pk")


@pytest.mark.parametrize(
    ("preset", "choices", "offered"),
    [
        ("Casino", {}, ()),
        ("Casino", {"side_bets": "on"}, USUAL_PAYS),
        ("Casino", {"side_bets": "on", "format": "match"}, ()),
        ("Vegas 6:5", {}, USUAL_PAYS),
        ("Vegas 6:5", {"side_bets": "off"}, ()),
        ("Vegas 6:5", {"format": "match"}, ()),
    ],
)
def test_a_host_chooses_and_the_next_games_form_starts_the_same(preset, choices, offered):
    create(preset, **choices)
    table = newest()
    assert (table.rules.side_bets, table.house_rules) == (offered, False)
    last = Setup.from_json(table.club.last_setup)
    again = NextTableForm(QueryDict(), last)
    assert again.is_valid()
    assert again.setup.rules == last.rules


def test_the_operator_sees_each_edge_and_a_table_in_play_keeps_its_own(edit):
    (ann,) = gather("Ann", vegas().rules)
    play_round(ann, side_bets={"pairs": 5})
    said = edit(vegas(), pairs="30:1, 15:1, 6:1", three_card="[9 9 9 9 9]", dealer_bust="")
    assert "Pairs in Vegas 6:5: the house edge is -7.72%. Below zero, players win" in said
    assert "Three cards in Vegas 6:5: the house edge is 3.24%." in said
    create("Vegas 6:5")
    assert dict(newest().rules.side_bets) == {"pairs": (30, 15, 6), "three_card": (9,) * 5}
    assert "A pair in one suit 25 to 1" in words(table_page(ann))
    assert list(audit.faults()) == []


def test_the_sites_pay_tables_are_those_that_a_host_adds(edit):
    said = edit(SiteLimits.current(), three_card="1,000, 40, 30, 10, 5", pairs="")
    assert "Dealer bust in Casino: the house edge is 6.33%, or 2.19% at the hard level." in said
    create(side_bets="on")
    assert dict(newest().rules.side_bets).keys() == {"three_card", "dealer_bust"}
    assert "Three of a kind in one suit 1,000 to 1" in words(browser_of().get("/rules/"))
    assert "Keep at least one" in edit(SiteLimits.current(), three_card="", dealer_bust="")


@pytest.mark.parametrize("typed", ["25, 12", "25, 12, 0", "1001 12 6", "25, 12, 1.5", "3:2 1 1"])
def test_a_bad_pay_table_is_refused(edit, typed):
    before = vegas().rules
    assert "Give 3 whole numbers from 1 to 1,000" in edit(vegas(), pairs=typed)
    assert vegas().rules == before


def test_a_site_gets_vegas_after_its_own_presets_unless_it_has_one():
    add_vegas = import_module("tables.migrations.0028_vegas").add_vegas
    vegas().delete()
    own = Preset.objects.create(name="Vegas 6:5", blurb="Ours.", position=500)
    add_vegas(apps, None)
    assert Preset.offered()[-1] == own
    Preset.objects.filter(pk=own.pk).update(name="Ours")
    add_vegas(apps, None)
    assert Preset.offered()[-2:] == [own, vegas()]
