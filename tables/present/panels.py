"""What one viewer has in the side panel."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.game.access import Bar
from tables.game.snapshot import SeatState, Snapshot
from tables.game.viewer import Viewer

from .controls import Named

REACTIONS = ("Nice hand!", "Ouch.", "Good luck!")


class OwnSeat(NamedTuple):
    id: int
    name: str
    sitting_out: bool
    warning: str


class Mine(NamedTuple):
    seats: tuple[OwnSeat, ...]
    earlier: tuple[str, ...]
    may_rename: bool
    no_newcomers: str  # why not, if not


class Talk(NamedTuple):
    speakers: tuple[Named, ...] = ()
    bar: str = ""
    draft: str = ""
    reactions: tuple[str, ...] = REACTIONS


class HostPanel(NamedTuple):
    locked: bool
    can_deal: bool
    has_room: bool
    others: tuple[tuple[int, str, bool, bool], ...]  # seat id, name, muted, bot
    waiting_on: tuple[tuple[str, str], ...]  # decision, name


def own_seats(table: Snapshot, viewer: Viewer) -> Mine | None:
    if not (mine := table.seats_of(viewer.player_id)):
        return None
    may, seated = viewer.access(table), {own.view.name for own in mine}
    bar = may.to_join()
    return Mine(
        seats=tuple(
            OwnSeat(own.id, own.view.name, own.sitting_out, leaving_costs(table, [own]))
            for own in mine
        ),
        earlier=tuple(name for name in may.known.names if name not in seated),
        may_rename=not may.to_rename(),
        no_newcomers=str(bar.label) if bar else "",
    )


def leaving_costs(table: Snapshot, leaving: list[SeatState]) -> str:
    """The question to ask first, if anything is at stake."""
    staying = [s for s in table.seats if s not in leaving and not s.leaving and not s.view.bot]
    stakes = [
        (len(leaving) > 1, _("Everyone on this device will leave.")),
        (any(own.playing for own in leaving), _("Cards in play will stand as they are.")),
        (any(own.view.host for own in leaving) and staying, _("Someone else will be the host.")),
    ]
    warnings = [words for applies, words in stakes if applies]
    return " ".join([_("Leave the table?"), *warnings]) if warnings else ""


def talk(table: Snapshot, viewer: Viewer) -> Talk | None:
    mine = table.seats_of(viewer.player_id)
    bar = viewer.access(table).to_chat()
    if bar and (mine or bar in (Bar.BANNED, Bar.REMOVED)):
        return Talk(bar=str(bar.label))
    return Talk(tuple(Named(own.view.name, str(own.id)) for own in mine)) if mine else None


def host_panel(table: Snapshot, mine: list[SeatState]) -> HostPanel | None:
    if not mine or mine[0].player_id != table.host_id:
        return None
    others = [s for s in table.seats if s.player_id != table.host_id and not s.leaving]
    return HostPanel(
        locked=table.locked,
        has_room=bool(table.free_positions),
        can_deal=any(seat.placed for seat in table.seats),
        others=tuple((s.id, s.view.name, s.muted, s.view.bot) for s in others),
        waiting_on=tuple((s.decision, s.view.name) for s in others if s.moves and not s.view.bot),
    )
