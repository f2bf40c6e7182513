"""The seven places round the felt."""

from itertools import chain
from typing import NamedTuple

from tables.common.html_cache import kept
from tables.engine.rules import MAX_SEATS
from tables.play.density import seat_classes
from tables.play.view import SeatState, View
from tables.play.viewer import Viewer

from .panels import level_to_offer
from .prospects import prospects
from .rendering import Region, rendered, wrapped
from .seat_html import seat_html


class OpenSeat(NamedTuple):
    position: int
    bot_level: str = ""  # if this viewer may add a bot here
    token: str = ""


class Place(NamedTuple):
    html: str
    classes: str


def seat_regions(
    language: str | None,
    public: View,
    viewer: Viewer,
    mine: list[SeatState],
    seat: SeatState | None,
) -> list[Region]:
    places = _places(language, public)
    own, marks = _own_html(language, public, mine, places), _marks(public, viewer, mine, seat)
    return [
        _seat(n, own.get(n, place.html), place.classes + marks.get(n, ""))
        for n, place in places.items()
    ]


@kept(2048)
def _seat(position: int, html: str, classes: str) -> Region:
    return wrapped(f"seat-{position}", html, classes)


@kept(256)
def _open(language: str | None, it: OpenSeat) -> str:
    return rendered("open_seat", it=it, token=it.token)


@kept(32)
def _places(language: str | None, table: View) -> dict[int, Place]:
    """As a stranger sees them."""
    views = sorted(
        [*(seat.view for seat in table.seats), *table.departed], key=lambda v: v.position
    )
    taken = {view.position: view for view in views if view.position <= MAX_SEATS}
    free = [
        n for n in table.free_positions if n not in taken and not (table.closed or table.too_late)
    ]
    shown = [*free[: len(free) // 2], *taken, *free[len(free) // 2 :]]  # players in the middle
    places = dict.fromkeys(range(1, MAX_SEATS + 1), Place("", "seat seat--none"))
    row, ends = [taken.get(position) for position in shown], prospects(table)
    for index, (position, view) in enumerate(zip(shown, row, strict=True)):
        if view:
            html = seat_html(language, view, ends.get(position, ()))
        else:
            html = _open(language, OpenSeat(position))
        places[position] = Place(html, seat_classes(row, index))
    return places


def _own_html(
    language: str | None, table: View, mine: list[SeatState], places: dict[int, Place]
) -> dict[int, str]:
    """Where this viewer sees more than the others: their own sealed bet, and a host's bots."""
    own = {}
    if len(mine) == 1 and (seat := mine[0]).view.sealed:
        view = seat.view._replace(
            chips=seat.view.chips - seat.placed, bet=seat.placed, sealed=False
        )
        own[view.position] = seat_html(language, view)
    if mine and mine[0].player_id == table.host_id and not table.is_running:
        free = (n for n, place in places.items() if "seat--open" in place.classes)
        if last := max(free, default=None):  # where no arrival disturbs the choice of a level
            own[last] = _open(language, OpenSeat(last, level_to_offer(table), table.token))
    return own


def _marks(
    table: View, viewer: Viewer, mine: list[SeatState], seat: SeatState | None
) -> dict[int, str]:
    """The seat in focus is the one that a phone shows large."""
    owners = zip(table.departed, table.departed_players, strict=False)
    finished = [view for view, player in owners if table.closed and player == viewer.player_id]
    own = [own.view for own in mine] or finished
    marks = {view.position: " seat--mine" for view in own}
    to_move = (other.view for other in table.seats if other.view.turn)
    if focus := seat.view if seat else next(chain(own, to_move), None):
        marks[focus.position] = marks.get(focus.position, "") + " seat--focus"
    return marks
