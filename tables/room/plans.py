"""The buttons that choose a first move before one's turn."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy

from tables.engine.state import Move
from tables.words import Words


class PlanButton(NamedTuple):
    move: Move
    key: str
    words: Words


BUTTONS = (
    PlanButton(Move.HIT, "h", gettext_lazy("Plan to hit")),
    PlanButton(Move.STAND, "s", gettext_lazy("Plan to stand")),
    PlanButton(Move.DOUBLE, "d", gettext_lazy("Plan to double")),
    PlanButton(Move.SURRENDER, "r", gettext_lazy("Plan to surrender")),
    PlanButton(Move.SPLIT, "p", gettext_lazy("Plan to split")),
)
WHEN_FREE = {
    Move.DOUBLE: gettext_lazy("Plan free double"),
    Move.SPLIT: gettext_lazy("Plan free split"),
}


def plan_buttons(moves: tuple[Move, ...], free: tuple[Move, ...]) -> list[PlanButton]:
    return [
        button._replace(words=WHEN_FREE[button.move]) if button.move in free else button
        for button in BUTTONS
        if button.move in moves
    ]
