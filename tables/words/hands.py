"""Cards, totals, moves and outcomes, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tables.engine.cards import RANKS, Card, Total, total
from tables.engine.state import Hand, Move, Outcome

from . import Words

MOVE_NAMES = {
    Move.HIT: gettext_lazy("Hit"),
    Move.STAND: gettext_lazy("Stand"),
    Move.DOUBLE: gettext_lazy("Double"),
    Move.SPLIT: gettext_lazy("Split"),
    Move.SURRENDER: gettext_lazy("Surrender"),
    Move.INSURE: gettext_lazy("Insurance"),
    Move.EVEN_MONEY: gettext_lazy("Even money"),
    Move.DECLINE: gettext_lazy("No insurance"),
    Move.RESCUE: gettext_lazy("Rescue"),
}
_SUIT_NAMES = {
    "s": gettext_lazy("spades"),
    "h": gettext_lazy("hearts"),
    "d": gettext_lazy("diamonds"),
    "c": gettext_lazy("clubs"),
}
_RANK_NAMES = (
    gettext_lazy("ace"),
    gettext_lazy("two"),
    gettext_lazy("three"),
    gettext_lazy("four"),
    gettext_lazy("five"),
    gettext_lazy("six"),
    gettext_lazy("seven"),
    gettext_lazy("eight"),
    gettext_lazy("nine"),
    gettext_lazy("ten"),
    gettext_lazy("jack"),
    gettext_lazy("queen"),
    gettext_lazy("king"),
)
OUTCOMES = {
    Outcome.NATURAL: gettext_lazy("Win"),
    Outcome.EVEN_MONEY: gettext_lazy("Even money"),
    Outcome.WIN: gettext_lazy("Win"),
    Outcome.PUSH: gettext_lazy("Push"),
    Outcome.LOSS: gettext_lazy("Loss"),
    Outcome.BUST: gettext_lazy("Loss"),
    Outcome.SURRENDER: pgettext_lazy("outcome", "Surrender"),
    Outcome.RESCUE: gettext_lazy("Rescued"),
}


class HandTotal(NamedTuple):
    """How a hand stands. It is shown as "soft 17", "24, bust" or "blackjack"."""

    total: Total
    blackjack: bool
    pushes: bool = False  # a dealer's 22, in Free Bet

    def __str__(self) -> str:
        if self.blackjack:
            return _("blackjack")
        if self.pushes:
            return _("%(points)s, a push") % {"points": self.total.points}
        if self.total.points > 21:
            return _("%(points)s, bust") % {"points": self.total.points}
        return points(self.total)


def hand_total(cards: Sequence[Card], *, split: bool = False) -> HandTotal:
    count = total(cards)
    return HandTotal(count, count.points == 21 and len(cards) == 2 and not split)


def total_of(hand: Hand) -> HandTotal:
    """With all its cards."""
    pushes = hand.bust and hand.outcome is Outcome.PUSH
    return hand_total(hand.cards, split=hand.split)._replace(pushes=pushes)


def outcome_name(hand: Hand) -> Words:
    if hand.bonus and hand.net > hand.stake:
        return gettext_lazy("Bonus")
    return OUTCOMES[hand.outcome] if hand.outcome else ""


def points(count: Total) -> str:
    soft = count.soft and count.points < 21
    return _("soft %(points)s") % {"points": count.points} if soft else str(count.points)


def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s") % {
        "rank": _RANK_NAMES[RANKS.index(card[0])],
        "suit": _SUIT_NAMES[card[1]],
    }


def ace_fell(cards: Sequence[Card]) -> bool:
    """Whether the last card turned an ace from 11 to 1."""
    return total(cards[:-1]).soft and not total(cards).soft
