"""Cards as the page draws them. Built from a round's events, which hold no hidden card."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tables.engine.state import Event, Hand, Step
from tables.words import Words
from tables.words.hands import HandTotal, ace_fell, hand_total, outcome_name, total_of
from tables.words.side_bets import LINES

from . import pace

_FROM_THE_SHOE = (Step.DEAL, Step.HOLE, Step.DRAW)


class CardView(NamedTuple):
    id: str
    face: str  # empty while it is face down
    at: int  # see `pace.times`
    total: HandTotal  # of its hand, once it has landed
    turned_at: int | None = None


class HandView(NamedTuple):
    id: str
    cards: tuple[CardView, ...]
    total: HandTotal | None
    ace_fell: bool
    doubled: bool
    outcome: Words
    net: int
    active: bool
    stake: int = 0
    natural: bool = False
    bust: bool = False
    free: int = 0  # its free stake


class SideWin(NamedTuple):
    id: str
    cards: Words  # as its line of the pay table names them
    net: int


class Felt:
    """The cards on the table after the last of `events`."""

    def __init__(
        self,
        number: int,
        events: Sequence[Event],
        turn: tuple[int, int] | None = None,
        quick: bool = False,
    ):
        self.number, self.events, self.turn = number, events, turn
        self.times = pace.times(events, quick)
        self.drawn = list(accumulate(event.step in _FROM_THE_SHOE for event in events))

    def _id(self, step: int) -> str:
        """The round's number, and the card's place in its record: fairness.js reads both."""
        return f"c{self.number}-{self.drawn[step] - 1}"

    def hands(self, place: int) -> tuple[HandView, ...]:
        return tuple(
            self._hand(f"{place}-{index}", hand, self.turn == (place, index))
            for index, hand in enumerate(self.events[-1].seats[place].hands)
            if hand.cards
        )

    def side_wins(self, place: int) -> tuple[SideWin, ...]:
        return tuple(
            SideWin(f"w{self.number}-{place}-{side.key}", LINES[side.key][side.line], side.net)
            for side in self.events[-1].seats[place].side_bets
            if side.line is not None
        )

    def dealer(self) -> HandView:
        view = self._hand("dealer", self.events[-1].dealer, False)
        hole = next((n for n, event in enumerate(self.events) if event.step is Step.HOLE), None)
        if hole is None:
            return view
        up, *rest = view.cards
        card = CardView(self._id(hole), "", self.times[hole], up.total)
        if rest:
            card = card._replace(face=rest[0].face, total=rest[0].total, turned_at=rest[0].at)
        return view._replace(cards=(up, card, *rest[1:]))

    def _hand(self, key: str, hand: Hand, active: bool) -> HandView:
        cards = tuple(
            CardView(
                self._id(step),
                hand.cards[index],
                self.times[step],
                hand_total(hand.cards[: index + 1], split=hand.split)
                if step != hand.steps[-1]
                else total_of(hand),
            )
            for index, step in enumerate(hand.steps)
        )
        return HandView(
            id=f"h{self.number}-{key}",
            cards=cards,
            total=cards[-1].total if cards else None,
            ace_fell=ace_fell(hand.cards),
            doubled=hand.doubled,
            outcome=outcome_name(hand),
            net=hand.net if hand.outcome else 0,
            active=active,
            stake=hand.stake,
            natural=hand.natural,
            bust=hand.bust and not total_of(hand).pushes,
            free=hand.free,
        )
