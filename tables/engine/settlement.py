"""The one statement of what a hand is paid. The solver and the win chance ask here too."""

from .money import at_odds
from .rules import Rules
from .state import Hand, Outcome, Seat


def wins_at_once(rules: Rules, hand: Hand) -> bool:
    if hand.natural:
        return rules.pays_naturals_at_once
    return rules.hooks.pays_21_at_once and hand.total.points == 21


def outcome_of(rules: Rules, hand: Hand, dealer: Hand) -> Outcome:
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.bust:
        return Outcome.BUST
    if dealer.total.points == rules.hooks.dealer_pushes_on and not hand.natural:
        return Outcome.PUSH
    mine, theirs = _strength(hand), _strength(dealer)
    if mine > theirs or wins_at_once(rules, hand):
        return Outcome.NATURAL if hand.natural else Outcome.WIN
    return Outcome.PUSH if mine == theirs and not rules.dealer_wins_ties else Outcome.LOSS


def paid(rules: Rules, hand: Hand, outcome: Outcome) -> Hand:
    stake, bonus = hand.stake, None
    match outcome:
        case Outcome.NATURAL:
            returned = stake + at_odds(stake, rules.natural_pays)
        case Outcome.WIN:
            if hand.total.points == 21:
                bonus = rules.hooks.bonus(hand.cards, doubled=hand.doubled)
            returned = stake + at_odds(stake + hand.free, bonus.odds if bonus else rules.win_pays)
        case Outcome.EVEN_MONEY:
            returned = 2 * stake
        case Outcome.PUSH:
            returned = stake
        case Outcome.SURRENDER | Outcome.RESCUE:
            returned = stake // 2
        case Outcome.LOSS | Outcome.BUST:
            returned = 0
    return hand._replace(outcome=outcome, returned=returned, bonus=bonus, ended=True)


def settled(rules: Rules, seat: Seat, dealer: Hand) -> Seat:
    hands = tuple(
        hand if hand.outcome else paid(rules, hand, outcome_of(rules, hand, dealer))
        for hand in seat.hands
    )
    return seat._replace(hands=hands, insurance_returned=3 * seat.insurance * dealer.natural)


def _strength(hand: Hand) -> int:
    return 0 if hand.bust else hand.total.points + hand.natural
