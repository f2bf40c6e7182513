"""Where a match's last round can leave each player, by the engine's own settlement.

Only what everyone can see goes in: the stacks, the cards that are face up, and the bets once they
are turned over. A bound may be wider than the truth, and is never narrower."""

from enum import StrEnum
from typing import NamedTuple

from tables.engine.cards import ACE, VALUES, Total
from tables.engine.money import CHIP, chips
from tables.engine.moves import hand_moves
from tables.engine.rules import Rules
from tables.engine.settlement import paid, settled
from tables.engine.state import Hand, Move, Outcome, Seat, Step
from tables.play.view import SeatState, View

_BEST, _BUST = Total(21, False), Total(22, False)
_DEALER_BUSTS = Hand(total=_BUST)
_DEALER_NATURAL = Hand(cards=("As", "Ks"), total=Total(21, True))
_DEALER_STANDS = tuple(Hand(total=Total(points, False)) for points in range(17, 22))


class Case(StrEnum):
    WIN = "win"
    LOSS = "loss"
    PUSH = "push"  # the worst for a hand that cannot lose
    ANY = "any"  # nothing that is still to come can change it


class Prospect(NamedTuple):
    case: Case
    chips: int
    or_more: bool = False  # its insurance may still pay


def contenders(table: View) -> list[SeatState]:
    """Those who play a match's last round, or its play-off. In any other round, no one."""
    score = table.score
    if not score or not score.started or score.round < score.length:
        return []
    if table.closed or table.elsewhere:
        return []
    return [seat for seat in table.seats if seat.contending and not seat.leaving]


# While the bets are sealed


def top_bet(table: View, seat: SeatState) -> int:
    return chips(min(table.limits.max_bet, seat.view.chips // CHIP))


def winnings(rules: Rules, stake: int, outcome: Outcome = Outcome.WIN) -> int:
    return paid(rules, Hand(stake=stake), outcome).net


def most_chips(table: View, seat: SeatState) -> int:
    """With any bet and any cards: a natural, or every split and double won."""
    rules, bet, held = table.rules, top_bet(table, seat), seat.view.chips
    staked = min(_most_staked(rules, bet), held)
    return held + max(winnings(rules, staked), winnings(rules, bet, Outcome.NATURAL))


def _most_staked(rules: Rules, bet: int) -> int:
    doubled = bet if rules.double == "none" else 2 * bet
    return max(doubled, rules.max_hands * (doubled if rules.double_after_split else bet))


# Once the cards are dealt


class Position:
    """One seat in the round in play."""

    def __init__(self, table: View, seat: SeatState):
        assert seat.place is not None
        self.rules, self.seat = table.rules, table.events[-1].seats[seat.place]
        self.may_insure = Move.DECLINE in seat.moves  # or take even money, which comes to the same
        self.dealers = _dealers_hands(table)

    def at_best(self, dealer: Hand) -> Seat:
        """With the stakes as they are."""
        return self._settled(_BEST, dealer)

    def at_worst(self, dealer: Hand) -> Seat:
        """With the stakes as they are."""
        return self._settled(_BUST, dealer)

    def fewest_chips(self, dealer: Hand) -> int:
        """Even if it stakes all that it still may, and loses that too."""
        insurance = self.seat.bet.amount // 2 if self.may_insure else 0
        return self.at_worst(dealer).chips - self.may_add - insurance

    @property
    def may_add(self) -> int:
        """The most that it could still stake by doubling and splitting."""
        seat, added = self.seat, 0
        for hand in seat.hands:
            if len(hand.cards) == 1 or Move.SPLIT in self._moves(hand):
                return min(_most_staked(self.rules, seat.bet.amount) - hand.stake, seat.chips)
            if Move.DOUBLE in self._moves(hand):
                added += hand.stake
        return min(added, seat.chips)

    @property
    def stakes_are_final(self) -> bool:
        may_surrender = any(Move.SURRENDER in self._moves(hand) for hand in self.seat.hands)
        return not (self.may_add or self.may_insure or may_surrender)

    @property
    def beatable_dealers(self) -> list[Hand]:
        """The dealer's hands against which it can do as well as against a bust."""
        won = self.at_best(_DEALER_BUSTS).hands
        return [dealer for dealer in self.dealers if self.at_best(dealer).hands == won]

    def prospects(self) -> tuple[Prospect, ...]:
        win = self.at_best(_DEALER_BUSTS)
        ends = [self.at_worst(dealer) for dealer in self.dealers]
        if all(end.chips == win.chips for end in ends):
            return (Prospect(Case.ANY, win.chips),)
        setbacks = [end for end in ends if end.hands != win.hands]
        if not setbacks:  # its hand is over, and only its insurance is not
            return (Prospect(Case.LOSS, win.chips, or_more=True),)
        worst = min(setbacks, key=lambda end: end.chips)
        changed = {hand.outcome for hand in worst.hands if hand not in win.hands}
        case = Case.PUSH if changed == {Outcome.PUSH} else Case.LOSS
        or_more = any(end.insurance_returned > worst.insurance_returned for end in setbacks)
        return Prospect(Case.WIN, win.chips), Prospect(case, worst.chips, or_more)

    def _moves(self, hand: Hand) -> tuple[Move, ...]:
        """Half of a split has yet to get its second card."""
        return hand_moves(self.rules, self.seat, hand) if len(hand.cards) > 1 else (Move.HIT,)

    def _settled(self, drawn_to: Total, dealer: Hand) -> Seat:
        """As if each hand that may still draw ended on this total, and not as a natural."""
        hands = tuple(
            Hand(stake=hand.stake, total=drawn_to) if self._moves(hand) else hand
            for hand in self.seat.hands
        )
        return settled(self.rules, self.seat._replace(hands=hands), dealer)


def _dealers_hands(table: View) -> list[Hand]:
    """Every way in which the dealer may end, for all that the players know."""
    up_card = table.events[-1].dealer.cards[0]
    checked = any(event.step is Step.PEEK for event in table.events)
    natural = (_DEALER_NATURAL,) if VALUES[up_card] in (ACE, 10) and not checked else ()
    return [_DEALER_BUSTS, *_DEALER_STANDS, *natural]


def prospects(table: View) -> dict[int, tuple[Prospect, ...]]:
    """By the seat's position."""
    playing = contenders(table) if table.in_play else []
    return {seat.view.position: Position(table, seat).prospects() for seat in playing}
