"""How tightly the seats are packed. The style sheets go by these classes."""

from collections.abc import Sequence

from tables.play.snapshot import SeatView


def seat_classes(row: Sequence[SeatView | None], index: int) -> str:
    """`row` is every place that is drawn, from left to right. An open seat is None."""
    view, count = row[index], len(row)
    arc = f"seat at-{index} off-{abs(2 * index + 1 - count)} of-{count}"
    return f"{arc} hands-{len(view.hands)}" if view else f"{arc} seat--open"
