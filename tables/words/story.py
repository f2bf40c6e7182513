"""A round told in words, for the log, the screen reader and `blackjack replay`."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from tables.engine.cards import ACE, VALUES
from tables.engine.side_bets import SIDE_BETS
from tables.engine.state import Event, Hand, Move, Outcome, Seat, SideStake, Step

from .hands import ace_fell, card_name, points, total_of
from .numbers import show
from .results import hand_results, side_results


def _side_bets_settled(seat: Seat, *, at_the_deal: bool) -> list[SideStake]:
    return [side for side in seat.side_bets if SIDE_BETS[side.key].at_the_deal == at_the_deal]


def tell(event: Event, names: Sequence[str]) -> Iterator[str]:
    """The sentences for one event. A seat whose name is empty is passed over."""
    if event.step is Step.SETTLE:
        for seat, name in zip(event.seats, names, strict=True):
            if name:
                yield from hand_results(seat, event.dealer, name)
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
