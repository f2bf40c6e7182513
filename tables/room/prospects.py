"""Where a match's last round can leave each player, by the engine's own settlement.

Only what everyone can see goes in: the stacks, the cards that are face up, and the bets once they
are turned over. A bound may be wider than the truth, and is never narrower."""

from enum import StrEnum
from typing import NamedTuple

from tables.engine.cards import ACE, VALUES, Total
from tables.engine.money import CHIP, chips
from tables.engine.moves import hand_moves, is_free
from tables.engine.rules import Rules
from tables.engine.settlement import paid, settled
from tables.engine.state import Hand, Move, Outcome, Seat, Step
from tables.odds.payouts import BLACKJACK, DEALER_BUSTS
from tables.play.view import SeatState, View

_BEST, _BUST = Total(21, False), Total(22, False)
_BEST_PAID = Hand(cards=("7s", "7s", "7s"), total=_BEST)  # no bonus is higher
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


def highest_winnings(rules: Rules, stake: int) -> int:
    """With the best bonus, if there is any."""
    return paid(rules, _BEST_PAID._replace(stake=stake), Outcome.WIN).net


def most_chips(table: View, seat: SeatState) -> int:
    """With any bet and any cards: a natural, or every split and double won."""
    rules, bet, held = table.rules, top_bet(table, seat), seat.view.chips
    staked = _within_means(rules, _most_staked(rules, bet), held)
    bonuses = highest_winnings(rules, min(staked, rules.max_hands * bet))
    return held + max(winnings(rules, staked), bonuses, winnings(rules, bet, Outcome.NATURAL))


def _within_means(rules: Rules, stakes: int, held: int) -> int:
    """Chips set no bound where the house puts up stakes, or pays in the middle of a turn."""
    unbound = rules.hooks.has_free_stakes or rules.hooks.pays_21_at_once
    return stakes if unbound else min(stakes, held)


def _most_staked(rules: Rules, bet: int) -> int:
    doubled = bet if rules.double == "none" else 2 * bet
    return max(doubled, rules.max_hands * (doubled if rules.double_after_split else bet))


# Once the cards are dealt


class SeatProspects:
    """One seat in the round in play."""

    def __init__(self, table: View, seat: SeatState):
        assert seat.place is not None
        self.rules, self.seat = table.rules, table.events[-1].seats[seat.place]
        self.may_insure = Move.DECLINE in seat.moves  # or take even money, which comes to the same
        self.dealers = _dealers_hands(table)

    def at_best(self, dealer: Hand) -> Seat:
        """With the stakes as they are."""
        return self._settled(_BEST, dealer)

    def most_chips(self, dealer: Hand) -> int:
        """With the stakes as they are, and any bonus that may still come."""
        staked = sum(hand.stake for hand in self.seat.hands if self._may_draw(hand))
        bonuses = highest_winnings(self.rules, staked) - winnings(self.rules, staked)
        return self.at_best(dealer).chips + bonuses

    def at_worst(self, dealer: Hand) -> Seat:
        """With the stakes as they are."""
        return self._settled(_BUST, dealer)

    def fewest_chips(self, dealer: Hand) -> int:
        """Even if it stakes all that it still may, and loses that too."""
        insurance = self.seat.bet.amount // 2 if self.may_insure else 0
        return self.at_worst(dealer).chips - self.may_add - insurance

    @property
    def may_add(self) -> int:
        """The most of its own chips that it could still stake by doubling and splitting."""
        return min(self._more_stakes(free_too=False), self.seat.chips)

    @property
    def may_raise(self) -> int:
        """The same, with free stakes."""
        return _within_means(self.rules, self._more_stakes(free_too=True), self.seat.chips)

    def _more_stakes(self, *, free_too: bool) -> int:
        rules, bet, added = self.rules, self.seat.bet.amount, 0
        doubles_later = rules.hooks.doubles_on_any_cards and rules.double != "none"
        for hand in self.seat.hands:
            moves = self._moves(hand)
            if len(hand.cards) == 1 or Move.SPLIT in moves:
                return _most_staked(rules, bet) - bet
            if Move.DOUBLE in moves and (free_too or not is_free(rules, hand, Move.DOUBLE)):
                added += bet
            elif doubles_later and Move.HIT in moves and self.seat.chips >= bet:
                added += bet * (rules.double_after_split or not hand.split)
        return added

    @property
    def stakes_are_final(self) -> bool:
        moves = {move for hand in self.seat.hands for move in self._moves(hand)}
        return not (self.may_raise or self.may_insure or moves & {Move.SURRENDER, Move.RESCUE})

    @property
    def beatable_dealers(self) -> list[Hand]:
        """The dealer's hands against which it can do as well as against a bust."""
        won = self.at_best(DEALER_BUSTS).hands
        return [dealer for dealer in self.dealers if self.at_best(dealer).hands == won]

    def prospects(self) -> tuple[Prospect, ...]:
        win = self.at_best(DEALER_BUSTS)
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

    def _may_draw(self, hand: Hand) -> bool:
        return bool(self._moves(hand)) and not hand.doubled

    def _settled(self, drawn_to: Total, dealer: Hand) -> Seat:
        """As if each hand that may still draw ended on this total, and not as a natural."""
        hands = tuple(
            Hand(stake=hand.stake, free=hand.free, total=drawn_to) if self._may_draw(hand) else hand
            for hand in self.seat.hands
        )
        return settled(self.rules, self.seat._replace(hands=hands), dealer)


def _dealers_hands(table: View) -> list[Hand]:
    """Every way in which the dealer may end, for all that the players know."""
    up_card = table.events[-1].dealer.cards[0]
    checked = any(event.step is Step.PEEK for event in table.events)
    natural = (BLACKJACK,) if VALUES[up_card] in (ACE, 10) and not checked else ()
    pushes_on = table.rules.hooks.dealer_pushes_on
    pushes = (Hand(total=Total(pushes_on, False)),) if pushes_on else ()
    return [DEALER_BUSTS, *_DEALER_STANDS, *natural, *pushes]


def prospects(table: View) -> dict[int, tuple[Prospect, ...]]:
    """By the seat's position."""
    playing = contenders(table) if table.in_play else []
    return {seat.view.position: SeatProspects(table, seat).prospects() for seat in playing}
