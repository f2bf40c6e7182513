"""One viewer's controls. Each piece changes only when it must, since a
change replaces its region, and with it whatever the viewer was typing or pressing."""

from typing import NamedTuple

from tables.engine.money import CHIP
from tables.engine.state import Move
from tables.game.snapshot import SeatState, Snapshot, Summary
from tables.game.viewer import Viewer
from tables.models import Level
from tables.models.names import answering_to, without_number
from tables.phrases import _

DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000)


class Named(NamedTuple):
    """A button for one of several people."""

    name: str
    value: str  # what its form posts
    amount: int = 0


class Controls(NamedTuple):
    kind: str  # names a template in table/controls/
    decision: str = ""
    seat_id: int = 0
    typed: str = ""
    moves: tuple[Move, ...] = ()
    amount: int = 0
    highest: int = 0
    chips: tuple[int, ...] = ()
    summary: Summary | None = None
    link: str = ""
    hints: bool = False
    shared: bool = False
    short_of: tuple[Move, ...] = ()
    take_backs: tuple[Named, ...] = ()
    absent: tuple[Named, ...] = ()  # the disconnected players for whom the table is waiting


class Extras(NamedTuple):
    """Above the controls: what the device's other people can do, and what needs explaining."""

    take_backs: tuple[Named, ...] = ()
    sitting_out: tuple[Named, ...] = ()
    earlier: tuple[str, ...] = ()
    note: str = ""
    logged_out: bool = False


def seat_in_hand(mine: list[SeatState]) -> SeatState | None:
    """Of the seats on one device, the one that the controls are for."""
    if not mine:
        return None

    def urgency(seat: SeatState) -> tuple[bool, ...]:
        needs_chips = (seat.broke or bool(seat.game_over)) and not seat.sitting_out
        asked = bool(seat.moves), needs_chips, seat.awaited
        return *asked, seat.playing, bool(seat.placed), not seat.sitting_out

    return max(mine, key=urgency)


def controls(table: Snapshot, viewer: Viewer, seat: SeatState | None) -> Controls:
    if not seat:
        return _for_a_watcher(table, viewer)
    base = Controls("wait", seat.decision, seat.id)
    if seat.moves:
        kind = "insurance" if Move.DECLINE in seat.moves else "moves"
        hints = table.level == Level.EASY
        return base._replace(kind=kind, moves=seat.moves, hints=hints, short_of=seat.short_of)
    mine = table.seats_of(viewer.player_id)
    shared = len(mine) > 1
    if seat.game_over:
        return base._replace(kind="game_over", summary=seat.game_over, shared=shared)
    if seat.broke:
        return base._replace(kind="rebuy", amount=table.limits.starting_chips * CHIP, shared=shared)
    if seat.sitting_out:
        return base._replace(kind="out", shared=shared)
    if seat.placed:
        placed = base._replace(kind="placed", amount=seat.placed, shared=shared)
        return placed._replace(take_backs=_take_backs(mine), absent=_absent(table))
    if not seat.awaited:
        return Controls("wait", absent=_absent(table) if table.in_play else ())
    lowest, highest = table.limits.min_bet, min(table.limits.max_bet, seat.view.chips // CHIP)
    again = seat.last_bet if seat.last_bet <= seat.view.chips else 0  # never all in unasked
    ready = min(max(again // CHIP, lowest), highest)
    first = max(n for n, value in enumerate(DENOMINATIONS[:-3]) if value <= lowest)
    chips = tuple(value for value in DENOMINATIONS[first : first + 4] if value <= highest)
    return base._replace(
        kind="bet",
        typed=str(ready),
        amount=ready,
        highest=highest,
        chips=chips if lowest < highest else (),
    )


def _take_backs(mine: list[SeatState]) -> tuple[Named, ...]:
    return tuple(Named(own.view.name, own.decision, own.placed) for own in mine if own.placed)


def _absent(table: Snapshot) -> tuple[Named, ...]:
    awaited = [seat for seat in table.seats if seat.awaited]
    if not all(seat.view.away for seat in awaited):
        return ()
    return tuple(Named(seat.view.name, seat.decision) for seat in awaited)


def _for_a_watcher(table: Snapshot, viewer: Viewer) -> Controls:
    may = viewer.access(table)
    names = may.known.names
    if table.closed:
        invited = names and not may._replace(closed=False).to_return()
        return Controls("closed", link=table.successor if invited else "")
    if bar := may.to_return() if names else may.to_join():
        return Controls(bar.value)
    if not table.free_positions and not any(
        seat.view.bot or seat.player_id == viewer.player_id for seat in table.seats
    ):
        return Controls("full")
    if names and not answering_to(viewer.name, names):
        return Controls("sit", typed=without_number(names[0]))
    return Controls("sit", typed=viewer.name)


def extras(table: Snapshot, viewer: Viewer, shown: Controls) -> Extras:
    mine = table.seats_of(viewer.player_id)
    if not mine:
        may = viewer.access(table)
        names = may.known.names if shown.kind == "sit" else ()
        fresh = (
            _("A new name is a new player, with new chips.") if names and not may.to_join() else ""
        )
        logged_out = viewer.logged_out and not table.closed
        return Extras(earlier=names if len(names) > 1 else (), note=fresh, logged_out=logged_out)
    out = [own for own in mine if own.sitting_out and not table.in_play and shown.kind != "out"]
    uninsured = Move.INSURE in shown.short_of
    return Extras(
        take_backs=() if shown.take_backs else _take_backs(mine),
        sitting_out=tuple(Named(own.view.name, str(own.id)) for own in out),
        note=_("You had too few chips for insurance.") if uninsured else "",
    )
