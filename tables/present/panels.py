"""What one viewer has in the side panel."""

from typing import NamedTuple

from tables.game.access import Bar
from tables.game.feed import REACTIONS
from tables.game.snapshot import SeatState, Snapshot
from tables.game.viewer import Viewer
from tables.phrases import _, english

from .controls import Named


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

    @property
    def reactions(self) -> list[tuple[str, str]]:
        """What each button posts, and what it says."""
        return [(english(reaction), reaction) for reaction in REACTIONS]


class Other(NamedTuple):
    id: int
    name: str
    muted: bool
    bot: bool


class Awaited(NamedTuple):
    decision: str
    name: str


class HostPanel(NamedTuple):
    locked: bool
    can_deal: bool
    has_room: bool
    others: tuple[Other, ...]
    waiting_on: tuple[Awaited, ...]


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
    return " ".join(map(str, [_("Leave the table?"), *warnings])) if warnings else ""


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
        others=tuple(Other(s.id, s.view.name, s.muted, s.view.bot) for s in others),
        waiting_on=tuple(
            Awaited(s.decision, s.view.name) for s in others if s.moves and not s.view.bot
        ),
    )
