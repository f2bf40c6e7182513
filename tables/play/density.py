"""How tightly the seats are packed. The stylesheets go by these classes."""

from collections.abc import Sequence

from .view import SeatView

ABREAST = 3  # how many small seats fit across a phone, above the one in focus
MOST_DIGITS = 12  # of a bet and a balance that fit side by side in one of those
CIRCLE_DIGITS = 5  # the width of a betting circle, even an empty one
BET_SCALE = 1.5  # a bet's figures are that much wider than a balance's


def density(seated: int) -> str:
    """Whether a phone needs no small seats, one row of them, or two."""
    others = seated - 1
    if others <= 0:
        return "density-solo"
    if others <= ABREAST:
        return "density-row"
    if others == ABREAST + 1:
        return "density-crowd two-abreast"  # so that no one is alone in the second row
    return "density-crowd"


def _digits(hundredths: int) -> int:
    return len(str(hundredths).removesuffix("00"))


def seat_classes(row: Sequence[SeatView | None], index: int) -> str:
    """`row` is every place that is drawn, from left to right. An open seat is None."""
    view, places = row[index], len(row)
    seated = places - row.count(None)
    from_middle = abs(2 * index + 1 - places)
    classes = ["seat", f"at-{index}", f"off-{from_middle}", f"of-{places}", density(seated)]
    if view:
        classes.append(f"hands-{len(view.hands)}")
        if len(view.hands) > 1:
            classes.append("seat--split")
        if _digits(view.chips) + max(_digits(view.bet) * BET_SCALE, CIRCLE_DIGITS) > MOST_DIGITS:
            classes.append("seat--long-amounts")
    else:
        classes.append("seat--open")
        if index == row.index(None) and seated <= ABREAST:
            classes.append("seat--spare")  # the one open seat that a phone has room for
    return " ".join(classes)
