"""What each bet won or lost, and why, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from tables.engine.state import Hand, Outcome, Seat, SideStake

from .numbers import odds, show
from .side_bets import NAMES, why_it_won

_FEW_LINES = 2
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


def results(seat: Seat, dealer: Hand, name: str | None = None) -> list[str]:
    """Each of a seat's settled bets with its reason and amount. With no name, it is "you"."""
    return hand_results(seat, dealer, name) + side_results(seat.side_bets, name)


def brief_results(seat: Seat, dealer: Hand) -> list[str]:
    """For the little room above the buttons. Split hands share a line, and so, among many lines,
    do the side bets."""
    lines, sides = hand_results(seat, dealer, None), side_results(seat.side_bets)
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


def hand_results(seat: Seat, dealer: Hand, name: str | None) -> list[str]:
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
