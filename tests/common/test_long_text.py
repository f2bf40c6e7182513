"""Limits on text count what a reader sees."""

import pytest

from tables.models import Bankroll, Club, Message, Player, Transfer, Watcher

from ..cast import gather
from ..visitors import act, browser_of, table_page, words

pytestmark = pytest.mark.usefixtures("db")

FAMILY, KISS = "👨‍👩‍👧‍👦", "👩🏽‍❤️‍💋‍👨🏿"


@pytest.mark.parametrize("character", [FAMILY, KISS, "🇲🇽", "कि", "น้", "ﷺ"])
def test_a_name_has_24_characters_of_any_kind(character):
    refused = browser_of().post("/", {"name": character * 25})
    assert "A name can have 24 characters, and that has 25." in words(refused)
    browser_of().post("/", {"name": character * 24})
    assert Player.objects.get().name == Bankroll.objects.get().name == character * 24


def test_the_longest_text_is_stored_whole_wherever_it_goes():
    name = KISS * 24
    table = browser_of().post("/", {"name": name, "title": KISS * 40, "format": "match"})[
        "Location"
    ]
    browser_of().post(f"{table}sit/", {"name": name})
    browser_of().post(f"{table}watch/", {"watcher": name})
    browser_of().post("/", {"name": name, "format": "challenge"})
    club = Club.objects.earliest("pk")
    assert (club.title, club.founder_name) == (KISS * 40, name)
    assert Bankroll.objects.filter(name=f"{name} (2)").exists()
    assert Watcher.objects.get().name == f"{name} (3)"
    assert Player.objects.get(contests__host_name=name)


def test_a_chat_line_has_200_and_the_browser_cuts_none_off():
    (ann,) = gather("Ann")
    assert "and that has 201" in words(act(ann, "say", text=FAMILY * 201))
    act(ann, "say", text=FAMILY * 200)
    assert Message.objects.get(notice=False).text == FAMILY * 200
    assert "maxlength" not in table_page(ann).text + browser_of().get("/").text


def test_one_character_cannot_hold_endless_accents():
    refused = browser_of().post("/", {"name": "x" + "\u0301" * 20})
    assert "too many accents" in words(refused)
    assert not Player.objects.exists()


def test_a_refused_name_comes_back_as_it_was_typed():
    (ann,) = gather("Ann")
    refused = browser_of().post(f"/t/{ann.token}/sit/", {"name": KISS * 25})
    assert f'value="{KISS * 25}"' in refused.text


def test_the_ledger_holds_the_longest_reason(admin_client):
    (ann,) = gather("Ann")
    adjust = {"action": "adjust", "_selected_action": ann.bankroll.pk, "apply": "1", "amount": 5}
    admin_client.post("/admin/tables/bankroll/", adjust | {"reason": FAMILY * 200})
    assert Transfer.objects.latest("pk").reason == f"{FAMILY * 200} (admin)"
