"""What a round is made of. Seats and hands are counted from 0 here, and from 1 in a record."""

from enum import StrEnum
from typing import NamedTuple

from .cards import Card, Total, total
from .rules import Rules
from .variants.standard import Bonus


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even_money"
    DECLINE = "decline"
    RESCUE = "rescue"


INSURANCE_ANSWERS = (Move.INSURE, Move.EVEN_MONEY, Move.DECLINE)


class Phase(StrEnum):
    INSURANCE = "insurance"
    TURNS = "turns"
    FINISHED = "finished"


class Outcome(StrEnum):
    NATURAL = "natural"
    EVEN_MONEY = "even_money"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"
    RESCUE = "rescue"


class Hand(NamedTuple):
    cards: tuple[Card, ...] = ()
    steps: tuple[int, ...] = ()  # for each card, the index of the event that showed it
    total: Total = Total(0, False)
    stake: int = 0  # the player's own chips
    free: int = 0  # a free stake: it wins like any other, but is never the player's
    split: bool = False
    doubled: bool = False
    surrendered: bool = False
    ended: bool = False
    outcome: Outcome | None = None  # set when the hand is settled
    returned: int = 0  # the stake and its winnings
    bonus: Bonus | None = None  # of a 21 that was paid at once

    @property
    def natural(self) -> bool:
        return self.total.points == 21 and len(self.cards) == 2 and not self.split

    @property
    def bust(self) -> bool:
        return self.total.points > 21

    @property
    def net(self) -> int:
        return self.returned - self.stake

    def taking(self, card: Card, step: int) -> "Hand":
        cards = (*self.cards, card)
        return self._replace(cards=cards, steps=(*self.steps, step), total=total(cards))


class SideStake(NamedTuple):
    """One seat's chips on one side bet."""

    key: str
    stake: int
    settled: bool = False
    line: int | None = None  # of the pay table, if it won
    returned: int = 0  # the stake and its winnings

    @property
    def net(self) -> int:
        return self.returned - self.stake


class Bet(NamedTuple):
    chips: int  # the bankroll before the bet
    amount: int
    side_bets: tuple[SideStake, ...] = ()  # as they were placed


class Seat(NamedTuple):
    bet: Bet
    hands: tuple[Hand, ...]
    asked: bool = False  # about insurance, and yet to answer
    insurance: int = 0
    insurance_returned: int = 0
    side_bets: tuple[SideStake, ...] = ()

    @property
    def side_net(self) -> int:
        return sum(side.net for side in self.side_bets)

    @property
    def staked(self) -> int:
        return self.insurance + sum(each.stake for each in self.hands + self.side_bets)

    @property
    def returned(self) -> int:
        return self.insurance_returned + sum(each.returned for each in self.hands + self.side_bets)

    @property
    def net(self) -> int:
        return self.returned - self.staked

    @property
    def chips(self) -> int:
        return self.bet.chips + self.net


class Step(StrEnum):
    DEAL = "deal"  # one of the opening cards, face up
    HOLE = "hole"  # the hole card, face down
    SIDE_BETS = "side_bets"  # those of one seat that the deal settles
    PEEK = "peek"  # the dealer checked, and has no natural
    MOVE = "move"
    DRAW = "draw"
    TURN = "turn"  # the hole card, turned
    PAY = "pay"  # a hand paid before the round's end
    SETTLE = "settle"


class Event(NamedTuple):
    """One thing that happened, and the table just after it. It never holds a hidden card."""

    step: Step
    seats: tuple[Seat, ...]
    dealer: Hand
    seat: int | None = None  # None: the dealer
    hand: int = 0
    move: Move | None = None
    free: bool = False  # the house put up that move's stake


class Round(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    dealer: Hand = Hand()  # face-up cards only
    hole: Card | None = None  # while it is face down
    phase: Phase = Phase.INSURANCE
    turn: tuple[int, int] | None = None  # the seat and hand to move
    cards: tuple[Card, ...] = ()  # all that have left the shoe, the hole card included
    events: tuple[Event, ...] = ()

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def waiting_for(self) -> tuple[int, ...]:
        if self.turn:
            return (self.turn[0],)
        return tuple(index for index, seat in enumerate(self.seats) if seat.asked)

    def with_seat(self, index: int, seat: Seat) -> "Round":
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def with_hands(self, index: int, number: int, *hands: Hand) -> "Round":
        """Put `hands` in the place of one of a seat's hands."""
        seat = self.seats[index]
        hands = (*seat.hands[:number], *hands, *seat.hands[number + 1 :])
        return self.with_seat(index, seat._replace(hands=hands))

    def noting(
        self,
        step: Step,
        seat: int | None = None,
        hand: int = 0,
        move: Move | None = None,
        *,
        free: bool = False,
    ) -> "Round":
        event = Event(step, self.seats, self.dealer, seat, hand, move, free)
        return self._replace(events=(*self.events, event))
