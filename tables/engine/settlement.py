"""The one statement of what a hand is paid. The solver and the win chance ask here too."""

from .money import at_odds
from .rules import Rules
from .side_bets import SIDE_BETS
from .state import Hand, Outcome, Seat, SideStake

INSURANCE_RETURNS = 3  # times its cost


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
    seat = with_side_bets_settled(rules, seat, dealer, at_the_deal=False)
    insured = INSURANCE_RETURNS * seat.insurance * dealer.natural
    return seat._replace(hands=hands, insurance_returned=insured)


def with_side_bets_settled(rules: Rules, seat: Seat, dealer: Hand, *, at_the_deal: bool) -> Seat:
    """Settles those that the deal decides, or else those that wait for the dealer's last card."""

    def after(side: SideStake) -> SideStake:
        bet = SIDE_BETS[side.key]
        if bet.at_the_deal != at_the_deal:
            return side
        line = bet.line(seat.hands[0].cards, dealer.cards)
        times = 0 if line is None else 1 + dict(rules.side_bets)[side.key][line]
        return side._replace(settled=True, line=line, returned=times * side.stake)

    return seat._replace(side_bets=tuple(map(after, seat.side_bets))) if seat.side_bets else seat


def _strength(hand: Hand) -> int:
    return 0 if hand.bust else hand.total.points + hand.natural
