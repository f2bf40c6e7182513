"""One screen of the lesson. Its address says all, so Back and reload need no stored state."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tables.engine.errors import IllegalMove
from tables.engine.state import Move, Round
from tables.words import Words
from tables.words.results import why_settled

from .hands import HANDS, GuidedHand

END = len(HANDS) + 1  # the screen about matches
_NUMBERS = {str(number): number for number in range(1, END + 1)}


class LessonStep(NamedTuple):
    number: int
    moves: tuple[Move, ...] = ()

    @classmethod
    def named_in(cls, query: Mapping[str, Any]) -> "LessonStep | None":
        """As in ?hand=1&moves=hit-stand. None if the lesson has no such step."""
        try:
            moves = tuple(map(Move, filter(None, query.get("moves", "").split("-"))))
            step = cls(_NUMBERS[query.get("hand", "1")], moves)
            if not step.is_the_end:
                step.hand.after(moves)
        except (KeyError, ValueError, IllegalMove):
            return None
        return step

    @property
    def is_the_end(self) -> bool:
        return self.number == END

    @property
    def hand(self) -> GuidedHand:
        return HANDS[self.number - 1]

    @property
    def round(self) -> Round:
        return self.hand.after(self.moves)

    @property
    def so_far(self) -> str:
        """What the next move is added to, in the address."""
        return "".join(f"{move}-" for move in self.moves)

    @property
    def dealers_cards(self) -> str:
        round_ = self.round
        return " ".join(round_.dealer.cards) + (" ?" if round_.hole else "")

    @property
    def my_cards(self) -> str:
        return " ".join(self.round.seats[0].hands[0].cards)

    @property
    def has_won(self) -> bool:
        return self.round.seats[0].net > 0

    @property
    def reason(self) -> str:
        round_ = self.round
        return why_settled(round_.seats[0].hands[0], round_.dealer)

    @property
    def words(self) -> Words:
        if self.round.finished:
            return self.hand.comment_on(self.moves)
        return self.hand.decisions[len(self.moves)].advice

    @property
    def best(self) -> Move:
        return self.hand.decisions[len(self.moves)].best

    @property
    def went_wrong(self) -> bool:
        return not self.hand.is_well_played(self.moves)
