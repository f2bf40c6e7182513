import pytest

from tables.common.fields import NameField
from tables.models import Bankroll
from tables.play.services import bots, seating

from ..cast import Person, gather
from ..visitors import act, browser_of, words

pytestmark = pytest.mark.usefixtures("committed")


@pytest.mark.parametrize(
    "twin",
    [
        "Ann\u200b",
        "Ann\ufe0f",
        "A\u200dnn",
        "\u2060Ann",
        "An\xadn",
        "Ann\u3164",
        "Ann\u2800",
        "Ann\u034f",
        "Ann\U000e0041",
        "Ａｎｎ",
    ],
    ids=ascii,
)
def test_names_that_differ_only_by_what_cannot_be_seen_are_one_name(twin):
    ann, _ = gather(["Ann", NameField().clean(twin)])
    assert ann.table.seats[1].view.name.endswith(" (2)")


@pytest.mark.parametrize(
    "name", ["👩\u200d👩\u200d👧", "❤\ufe0f", "علی\u200cرضا", "क्\u200dष"], ids=ascii
)
def test_emoji_and_scripts_keep_their_joiners(name):
    assert gather([NameField().clean(name)])[0].seat.view.name == name


def test_two_people_with_one_name_can_be_told_apart():
    sam, other, third = gather(["Sam", "sam", "Sam (2)"])
    assert [seat.view.name for seat in sam.table.seats] == ["Sam", "sam (2)", "Sam (2) (2)"]
    third.call(seating.rename, seat_id=str(third.seat.id), name="Jo")
    assert other.table.seats[2].view.name == "Jo"


@pytest.mark.parametrize(
    "name", ["Ace (bot)", "ace  (BOT)", "Ace (b\u200bot)", "Ace （bot）"], ids=ascii
)
def test_no_person_takes_a_bots_name(name):
    (ann,) = gather("Ann")
    for reply in (
        browser_of().post("/", {"name": name}),
        browser_of().post(f"/t/{ann.token}/sit/", {"name": name}),
        browser_of().post(f"/t/{ann.token}/watch/", {"name": name}),
        act(ann, "add-player", name=name, holding=1),
        act(ann, "rename", name=name, seat=ann.seat.id),
    ):
        assert "Only a bot can have a name that ends like that." in words(reply)
    assert [seat.view.name for seat in ann.table.seats] == ["Ann"]


def test_a_bot_is_known_by_its_flag_and_not_by_its_name():
    (old,) = gather(["Deuce (bot)"], seats=2)  # as an earlier release allowed
    old.call(bots.fill_seats)
    seats = [(seat.view.name, bool(seat.view.bot)) for seat in old.table.seats]
    assert seats == [("Deuce (bot)", False), ("Ace (bot)", True)]
    assert Bankroll.objects.get(bot=True).name == "Ace"
    Person("Ace", old.token).sit()  # only the bot gives way
    assert [seat.view.bot for seat in old.table.seats] == [None, None]
