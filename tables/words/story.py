"""A round told in words, for the log, the screen reader and `blackjack replay`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from tables.engine.cards import ACE, RANKS, VALUES, Card, Total, total
from tables.engine.side_bets import SIDE_BETS
from tables.engine.state import Event, Hand, Move, Outcome, Seat, SideStake, Step

from . import Words
from .numbers import odds, show
from .side_bets import NAMES, why_it_won

_FEW_LINES = 2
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
_BONUSES = {
    "21": gettext_lazy("21 always wins"),
    "five": gettext_lazy("A five-card 21 pays %(odds)s"),
    "six": gettext_lazy("A six-card 21 pays %(odds)s"),
    "seven": gettext_lazy("A 21 of seven cards or more pays %(odds)s"),
}
_RUNS = {  # by their odds
    "3:2": gettext_lazy("%(run)s pays %(odds)s"),
    "2:1": gettext_lazy("%(run)s in one suit pays %(odds)s"),
    "3:1": gettext_lazy("%(run)s in spades pays %(odds)s"),
}
_SUIT_NAMES = {
    "s": gettext_lazy("spades"),
    "h": gettext_lazy("hearts"),
    "d": gettext_lazy("diamonds"),
    "c": gettext_lazy("clubs"),
}
_RANK_NAMES = (
    *(
        gettext_lazy("ace"),
        gettext_lazy("two"),
        gettext_lazy("three"),
        gettext_lazy("four"),
        gettext_lazy("five"),
        gettext_lazy("six"),
        gettext_lazy("seven"),
    ),
    *(
        gettext_lazy("eight"),
        gettext_lazy("nine"),
        gettext_lazy("ten"),
        gettext_lazy("jack"),
        gettext_lazy("queen"),
        gettext_lazy("king"),
    ),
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


def results(seat: Seat, dealer: Hand, name: str | None = None) -> list[str]:
    """Each of a seat's settled bets with its reason and amount. With no name, it is "you"."""
    return _hand_results(seat, dealer, name) + side_results(seat.side_bets, name)


def brief_results(seat: Seat, dealer: Hand) -> list[str]:
    """For the little room above the buttons. Split hands share a line, and so, among many lines,
    do the side bets."""
    lines, sides = _hand_results(seat, dealer, None), side_results(seat.side_bets)
    if len(seat.hands) > 1:
        lines[: len(seat.hands)] = [_split_result(seat.hands, dealer)]
    if len(sides) > 1 and len(lines) + len(sides) > _FEW_LINES:
        sides = [_sum(_("Side bets"), seat.side_net)]
    return lines + sides


def shared_result(seats: Sequence[tuple[str, Seat]], dealer: Hand) -> str:
    """One line for all the people on a device, with the reason if they share it."""
    line = " · ".join(_net_of(name, seat.net) for name, seat in seats)
    reason = _one_reason([hand for name, seat in seats for hand in seat.hands], dealer)
    return _("%(reason)s: %(result)s") % {"reason": reason, "result": line} if reason else line


def _net_of(name: str, net: int) -> str:
    values = {"name": name, "amount": show(abs(net))}
    if net > 0:
        return _("%(name)s wins %(amount)s") % values
    if net < 0:
        return _("%(name)s loses %(amount)s") % values
    return _("%(name)s breaks even") % values


def _one_reason(hands: Sequence[Hand], dealer: Hand) -> str:
    reasons = {why_settled(hand, dealer) for hand in hands}
    return reasons.pop() if len(reasons) == 1 else ""


def _split_result(hands: Sequence[Hand], dealer: Hand) -> str:
    outcomes = [hand.outcome for hand in hands]
    won, tied = outcomes.count(Outcome.WIN), outcomes.count(Outcome.PUSH)
    lost = len(hands) - won - tied
    counts = (
        (won, ngettext("%(count)s hand wins", "%(count)s hands win", won)),
        (tied, ngettext("%(count)s hand ties", "%(count)s hands tie", tied)),
        (lost, ngettext("%(count)s hand loses", "%(count)s hands lose", lost)),
    )
    tally = ", ".join(words % {"count": count} for count, words in counts if count)
    return _sum(_one_reason(hands, dealer) or tally, sum(hand.net for hand in hands))


def _sum(reason: str, net: int) -> str:
    """Bets that add up to nothing are no push."""
    if net:
        return _result(reason, net, None)
    return _("%(reason)s: you break even") % {"reason": reason}


def side_results(sides: Sequence[SideStake], name: str | None = None) -> list[str]:
    """A line for each that has won, and one for all that have lost."""
    lines = [_result(why_it_won(side), side.net, name) for side in sides if side.returned]
    if lost := [side for side in sides if side.settled and not side.returned]:
        one = _("Side bet on %(bet)s") % {"bet": NAMES[lost[0].key]}
        others = _("Other side bets") if lines else _("Side bets")
        lines.append(_result(others if lost[1:] else one, sum(side.net for side in lost), name))
    return lines


def _side_bets_settled(seat: Seat, *, at_the_deal: bool) -> list[SideStake]:
    return [side for side in seat.side_bets if SIDE_BETS[side.key].at_the_deal == at_the_deal]


def _hand_results(seat: Seat, dealer: Hand, name: str | None) -> list[str]:
    lines: list[str] = []
    for number, hand in enumerate(seat.hands, 1):
        if hand.outcome:
            reason = why_settled(hand, dealer)
            line = _result(reason, hand.net, name)
            if not (hand.stake or hand.net):
                line = _("%(reason)s: only the free bet is gone") % {"reason": reason}
            numbered = _("Hand %(number)s: %(result)s") % {"number": number, "result": line}
            lines.append(numbered if hand.split else line)
    if seat.insurance and lines:
        reason = _("Insurance pays 2 to 1") if seat.insurance_returned else _("Insurance loses")
        lines.append(_result(reason, seat.insurance_returned - seat.insurance, name))
    return lines


def tell(event: Event, names: Sequence[str]) -> Iterator[str]:
    """The sentences for one event. A seat whose name is empty is passed over."""
    if event.step is Step.SETTLE:
        for seat, name in zip(event.seats, names, strict=True):
            if name:
                yield from _hand_results(seat, event.dealer, name)
                yield from side_results(_side_bets_settled(seat, at_the_deal=False), name)
    elif event.seat is None:
        yield from _tell_dealer(event)
    elif name := names[event.seat]:
        yield from _tell_seat(event, event.seats[event.seat].hands[event.hand], name)


def _tell_dealer(event: Event) -> Iterator[str]:
    hand = event.dealer
    match event.step:
        case Step.DEAL:
            yield _("The dealer shows the %(card)s") % {"card": card_name(hand.cards[0])}
        case Step.PEEK:
            yield _("The dealer checks, and has no blackjack")
        case Step.TURN:
            yield _("The dealer turns the %(card)s: %(total)s") % _new_card(hand)
        case Step.DRAW:
            yield _("The dealer draws the %(card)s: %(total)s") % _new_card(hand)


def _tell_seat(event: Event, hand: Hand, name: str) -> Iterator[str]:
    match event.step, event.move:
        case Step.DEAL, None if len(hand.cards) == 2:
            values = {"name": name, "first": card_name(hand.cards[0]), **_new_card(hand)}
            yield _("%(name)s has the %(first)s and the %(card)s: %(total)s") % values
        case Step.DRAW, None if hand.split:
            values = {"name": name, "hand": str(event.hand + 1), **_new_card(hand)}
            yield _("%(name)s draws the %(card)s to hand %(hand)s: %(total)s") % values
        case Step.DRAW, None:
            yield _("%(name)s draws the %(card)s: %(total)s") % {"name": name, **_new_card(hand)}
        case Step.SIDE_BETS, None if event.seat is not None:
            seat = event.seats[event.seat]
            yield from side_results(_side_bets_settled(seat, at_the_deal=True), name)
        case Step.PAY, None if hand.outcome is Outcome.RESCUE:
            values = {"name": name, "amount": show(hand.returned)}
            yield _("%(name)s rescues the hand, and takes back %(amount)s") % values
        case Step.PAY, None:
            yield _("%(name)s is paid %(amount)s at once") % {
                "name": name,
                "amount": show(hand.net),
            }
        case Step.MOVE, Move.STAND:
            yield _("%(name)s stands on %(total)s") % {"name": name, "total": points(hand.total)}
        case Step.MOVE, Move.DOUBLE if event.free:
            yield _("%(name)s doubles for free") % {"name": name}
        case Step.MOVE, Move.SPLIT if event.free:
            yield _("%(name)s splits for free") % {"name": name}
        case Step.MOVE, Move.DOUBLE:
            yield _("%(name)s doubles") % {"name": name}
        case Step.MOVE, Move.SPLIT if VALUES[hand.cards[0]] == ACE:
            yield _("%(name)s splits. Each ace now counts 11") % {"name": name}
        case Step.MOVE, Move.SPLIT:
            yield _("%(name)s splits") % {"name": name}
        case Step.MOVE, Move.SURRENDER:
            yield _("%(name)s surrenders") % {"name": name}
        case Step.MOVE, Move.INSURE:
            yield _("%(name)s takes insurance") % {"name": name}
        case Step.MOVE, Move.EVEN_MONEY:
            yield _("%(name)s takes even money") % {"name": name}
        case Step.MOVE, Move.DECLINE:
            yield _("%(name)s declines insurance") % {"name": name}


def _new_card(hand: Hand) -> dict[str, str]:
    count = str(total_of(hand))
    if ace_fell(hand.cards):
        count = _("%(total)s. The ace now counts 1") % {"total": count}
    return {"card": card_name(hand.cards[-1]), "total": count}


def why_settled(hand: Hand, dealer: Hand) -> str:
    totals = {"mine": hand.total.points, "theirs": dealer.total.points}
    match hand.outcome:
        case Outcome.NATURAL:
            return pgettext("a hand", "Blackjack")
        case Outcome.EVEN_MONEY:
            return _("Even money")
        case Outcome.SURRENDER:
            return _("Surrendered")
        case Outcome.RESCUE:
            return _("Rescued, with half the stake back")
        case Outcome.WIN if hand.bonus:
            wording = _BONUSES.get(hand.bonus.made_of) or _RUNS[hand.bonus.odds]
            return wording % {"run": "-".join(hand.bonus.made_of), "odds": odds(hand.bonus.odds)}
        case Outcome.PUSH if dealer.bust:
            return _("The dealer's %(theirs)s is no bust here") % totals
        case Outcome.BUST:
            return _("Bust with %(mine)s") % totals
        case Outcome.WIN if dealer.bust:
            return _("The dealer busts with %(theirs)s") % totals
        case Outcome.WIN:
            return _("%(mine)s beats %(theirs)s") % totals
        case Outcome.PUSH if hand.natural:
            return _("Blackjack ties blackjack")
        case Outcome.PUSH:
            return _("%(mine)s ties %(theirs)s") % totals
    if hand.natural:
        return _("Blackjack ties blackjack, and the dealer wins ties")
    if dealer.natural:
        return _("The dealer's blackjack beats %(mine)s") % totals
    if totals["mine"] < totals["theirs"]:
        return _("%(mine)s loses to %(theirs)s") % totals
    return _("%(mine)s ties %(theirs)s, and the dealer wins ties") % totals


def _result(reason: str, net: int, name: str | None) -> str:
    values = {"reason": reason, "name": name, "amount": show(abs(net))}
    if net > 0 and name:
        return _("%(reason)s: %(name)s wins %(amount)s") % values
    if net > 0:
        return _("%(reason)s: you win %(amount)s") % values
    if net < 0 and name:
        return _("%(reason)s: %(name)s loses %(amount)s") % values
    if net < 0:
        return _("%(reason)s: you lose %(amount)s") % values
    if name:
        return _("%(reason)s: a push, %(name)s keeps the bet") % values
    return _("%(reason)s: a push, you keep your bet") % values
