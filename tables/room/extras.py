"""What is shown above one viewer's controls."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine.state import Move
from tables.play.view import SeatState, View
from tables.play.viewer import Viewer
from tables.words import Words
from tables.words.hands import MOVE_NAMES
from tables.words.numbers import show

from .controls import Controls, Named, take_backs_of
from .scene import Around


class Tab(NamedTuple):
    """One of the people on a shared device, who could have its controls now."""

    name: Words
    colour: int
    decision: str
    current: bool
    plan: Words


class Extras(NamedTuple):
    """Above the controls: what the device's other people can do, and what needs explaining."""

    tabs: tuple[Tab, ...] = ()
    take_backs: tuple[Named, ...] = ()
    sitting_out: tuple[Named, ...] = ()
    earlier: tuple[str, ...] = ()
    note: str = ""
    logged_out: bool = False
    stranger: bool = False


def _tabs(mine: list[SeatState], shown: Controls) -> tuple[Tab, ...]:
    """A move that the table is waiting for comes before anyone's plan."""
    in_line = [own for own in mine if own.moves] or [own for own in mine if own.has_a_choice]
    if len(in_line) < 2 or not shown.decision:
        return ()
    return tuple(
        Tab(
            own.view.name,
            own.view.colour,
            own.decision,
            current=own.decision == shown.decision,
            plan=MOVE_NAMES[Move(own.plan)] if own.plan else "",
        )
        for own in in_line
    )


def extras(table: View, around: Around, viewer: Viewer, shown: Controls) -> Extras:
    mine = table.seats_of(viewer.player_id)
    if not mine:
        may = viewer.access(table)
        names = may.known.names if shown.kind == "sit" else ()
        fresh = (
            _("A new name is a new player, with new chips.")
            if names and not (may.to_join() or table.score)
            else ""
        )
        if shown.kind == "sit" and shown.amount:
            fresh = _(
                "Joining late costs %(chips)s chips: the lowest bet for each round missed."
            ) % {"chips": show(shown.amount)}
        if shown.kind == "full" and not shown.watching:
            fresh = (
                _("It is too late to join this match.")
                if shown.contest
                else _("Every seat is taken.")
            )
        logged_out = viewer.logged_out and not table.closed
        return Extras(
            earlier=names if len(names) > 1 else (),
            note=fresh,
            logged_out=logged_out,
            stranger=not (may.known.names or may.known.watching or viewer.banned or logged_out)
            and bool(table.club_id and not around.replaced and not shown.between),
        )
    out = [own for own in mine if own.sitting_out and not table.in_play and shown.kind != "out"]
    uninsured = Move.INSURE in shown.short_of
    return Extras(
        tabs=_tabs(mine, shown) if len(mine) > 1 else (),
        take_backs=() if shown.take_backs else take_backs_of(mine),
        sitting_out=tuple(Named(own.view.name, str(own.id)) for own in out),
        note=_("You had too few chips for insurance.") if uninsured else "",
    )
