"""The classes by which a phone packs the seats."""

import pytest

from tables.play.density import seat_classes
from tables.play.snapshot import SeatView

ANN = SeatView(position=1, name="Ann", chips=0, bet=0, hands=())


def classes(seated, places=7):
    row = [ANN] * seated + [None] * (places - seated)
    return [set(seat_classes(row, index).split()) for index in range(places)]


@pytest.mark.parametrize(
    ("seated", "density"), [(1, "solo"), (2, "row"), (4, "row"), (5, "crowd"), (7, "crowd")]
)
def test_the_density_goes_by_who_is_seated_and_not_by_open_seats(seated, density):
    assert all(f"density-{density}" in seat for seat in classes(seated))


def test_only_four_small_seats_sit_two_abreast():
    assert [seated for seated in range(8) if "two-abreast" in classes(seated)[0]] == [5]


@pytest.mark.parametrize(("seated", "spare"), [(0, [0]), (3, [3]), (4, [])])
def test_one_open_seat_is_offered_while_the_row_has_room(seated, spare):
    assert [n for n, seat in enumerate(classes(seated)) if "seat--spare" in seat] == spare


@pytest.mark.parametrize(
    ("chips", "bet", "long"),
    [
        (2_487_655, 500, False),
        (99_000, 1_000, False),
        (99_000, 12_345, True),
        (2_487_655.5, 0, True),
    ],
)
def test_amounts_that_cannot_share_a_line_are_marked(chips, bet, long):
    seat = ANN._replace(chips=int(chips * 100), bet=bet * 100)
    assert ("seat--long-amounts" in seat_classes([seat], 0)) is long
