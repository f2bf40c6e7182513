"""What the table explains to someone who has not met it before."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy

from tables.engine.state import Move
from tables.play.experience import FIRST_ROUNDS, rarer
from tables.play.view import SeatState, View
from tables.play.viewer import Viewer
from tables.words import Words

MOST_LINES = 3  # above the buttons

# The large buttons have room for a caption.
CAPTIONS = {
    "hit": gettext_lazy("take a card"),
    "stand": gettext_lazy("take no more"),
    "insure": gettext_lazy("bet on a dealer’s 21"),
    "even_money": gettext_lazy("a sure, smaller win"),
    "decline": gettext_lazy("just play on"),
    "rescue": gettext_lazy("give up, get half back"),
}
# The small ones get a line, which must be short enough for the narrowest phone.
LINES = {
    "aim": gettext_lazy("Get closer to 21 than the dealer, not over."),
    "double": gettext_lazy("Double: twice the bet, one last card."),
    "split": gettext_lazy("Split: two hands, each with a bet."),
    "surrender": gettext_lazy("Surrender: give up, get half back."),
    "free_double": gettext_lazy("Free double: one last card, to win twice."),
    "free_split": gettext_lazy("Free split: two hands for one bet."),
}


class Explained(NamedTuple):
    subject: str  # a key of LINES, or else of CAPTIONS

    @property
    def move(self) -> str:
        return self.subject.removeprefix("free_")

    @property
    def words(self) -> Words:
        return LINES.get(self.subject) or CAPTIONS[self.subject]


AIM = Explained("aim")


class Explanations(NamedTuple):
    captions: tuple[Explained, ...] = ()
    lines: tuple[Explained, ...] = ()

    @property
    def moves(self) -> list[str]:
        return [one.move for one in (*self.captions, *self.lines)]


def explanations(table: View, viewer: Viewer, seat: SeatState | None) -> Explanations:
    if table.closed:
        return Explanations()
    is_new, met = viewer.experience
    if not seat or table.is_gathering:
        return Explanations(lines=(AIM,) if is_new and not table.too_late else ())
    if _is_a_newcomer_to_the_device(table, seat):
        is_new, met = True, met if seat.rounds else frozenset()
    has_split = seat.playing and len(seat.view.hands) > 1
    if has_split:
        met |= {"split", "free_split"}
    offered = seat.moves or seat.may_plan  # a plan offers its moves before the turn
    unmet = [name for name in rarer(offered, seat.free) if name not in met]
    lines = [Explained(name) for name in unmet if name in LINES]
    # A result, the question of insurance and the number of a split hand each need that line.
    crowded = len(lines) == MOST_LINES or seat.settled or Move.DECLINE in offered or has_split
    if is_new and (seat.awaited or offered) and not crowded:
        lines.insert(0, AIM)
    # Both large buttons have a caption, or one would look like advice.
    captioned = is_new or any(name in CAPTIONS for name in unmet)
    captions = (Explained(move) for move in offered if move in CAPTIONS)
    return Explanations(tuple(captions) if captioned else (), tuple(lines))


def _is_a_newcomer_to_the_device(table: View, seat: SeatState) -> bool:
    """A device has one history, which says nothing of a friend who was handed it."""
    first = min(own.id for own in table.seats_of(seat.player_id))
    return seat.id != first and seat.rounds < FIRST_ROUNDS
