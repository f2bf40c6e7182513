"""What the table explains to someone who has not met it before."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from tables.engine.state import Move
from tables.play.experience import FIRST_ROUNDS, rarer
from tables.play.view import SeatState, View
from tables.play.viewer import Viewer
from tables.words import Words

MOST_LINES = 3  # above the buttons

# The large buttons have room for a caption.
CAPTIONS = {
    "hit": _("take a card"),
    "stand": _("take no more"),
    "insure": _("bet on a dealer’s 21"),
    "even_money": _("a sure, smaller win"),
    "decline": _("just play on"),
    "rescue": _("give up, get half back"),
}
# The small ones get a line, which must be short enough for the narrowest phone.
LINES = {
    "double": _("Double: twice the bet, one last card."),
    "split": _("Split: two hands, each with a bet."),
    "surrender": _("Surrender: give up, get half back."),
    "free_double": _("Free double: one last card, to win twice."),
    "free_split": _("Free split: two hands for one bet."),
}
AIM = _("Get closer to 21 than the dealer, not over.")


class Explained(NamedTuple):
    move: str  # or another subject
    words: Words


class Explanations(NamedTuple):
    captions: tuple[Explained, ...] = ()
    lines: tuple[Explained, ...] = ()

    @property
    def moves(self) -> list[str]:
        return [one.move for one in (*self.captions, *self.lines)]


def explanations(table: View, viewer: Viewer, seat: SeatState | None) -> Explanations:
    """A plan is offered before its turn, so its moves are explained from then."""
    if not seat or table.closed or not (seat.awaited or seat.may_plan):
        return Explanations()
    is_new, met = viewer.experience
    if _is_a_newcomer_to_the_device(table, seat):
        is_new, met = True, met if seat.rounds else frozenset()
    offered = seat.moves or seat.may_plan
    unmet = [name for name in rarer(offered, seat.free) if name not in met]
    lines = [Explained(name.removeprefix("free_"), LINES[name]) for name in unmet if name in LINES]
    has_room = len(lines) < MOST_LINES and not (seat.settled or Move.DECLINE in offered)
    if is_new and has_room:
        lines.insert(0, Explained("aim", AIM))
    # Both large buttons have a caption, or one would look like advice.
    captioned = is_new or any(name in CAPTIONS for name in unmet)
    captions = (Explained(move, CAPTIONS[move]) for move in seat.moves if move in CAPTIONS)
    return Explanations(tuple(captions) if captioned else (), tuple(lines))


def _is_a_newcomer_to_the_device(table: View, seat: SeatState) -> bool:
    """A device has one history, which says nothing of a friend who was handed it."""
    first = min(own.id for own in table.seats_of(seat.player_id))
    return seat.id != first and seat.rounds < FIRST_ROUNDS
