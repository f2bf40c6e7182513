import pytest

from tables.common.fields import NameField
from tables.play.services import seating

from ..cast import gather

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
