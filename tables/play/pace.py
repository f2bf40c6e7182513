"""When each card appears. The page and the clocks both work from these times."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import accumulate

from django.conf import settings

from tables.engine.state import Event, Step

_PAUSE_BEFORE = {Step.DEAL: 220, Step.HOLE: 220, Step.DRAW: 650, Step.TURN: 650}
_LANDING = 450
_BEFORE_A_PLAN = 600


def speed(quick: bool) -> float:
    return float(settings.PACE) / (2 if quick else 1)


def landing(quick: bool) -> int:
    """Milliseconds from a card's setting off to its being read."""
    return round(_LANDING * speed(quick))


def times(events: Sequence[Event], quick: bool) -> list[int]:
    """For each event, milliseconds from the round's start if no one stopped to think."""
    pace = speed(quick)
    return list(accumulate(round(_PAUSE_BEFORE.get(event.step, 0) * pace) for event in events))


def reveal(events: Sequence[Event], quick: bool) -> timedelta:
    """How long the page takes to show these events."""
    cards = times([event for event in events if event.step in _PAUSE_BEFORE], quick)
    return timedelta(milliseconds=cards[-1] - cards[0] + landing(quick) if cards else 0)


def before_a_plan(quick: bool) -> timedelta:
    """Long enough for the table to see whose turn it is."""
    return timedelta(milliseconds=_BEFORE_A_PLAN * speed(quick))
