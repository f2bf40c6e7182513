"""A round told in words, for the log, the screen reader and `blackjack replay`."""

from collections.abc import Iterator, Sequence

from .cards import ACE, VALUES, Card, card_name, total
from .money import show
from .state import Event, Hand, Move, Outcome, Seat, Step

MOVE_NAMES = {move: move.replace("_", " ").capitalize() for move in Move} | {
    Move.INSURE: "Insurance",
    Move.DECLINE: "No insurance",
}
_DID = {
    Move.STAND: "stands on {total}",
    Move.DOUBLE: "doubles",
    Move.SPLIT: "splits",
    Move.SURRENDER: "surrenders",
    Move.INSURE: "takes insurance",
    Move.EVEN_MONEY: "takes even money",
    Move.DECLINE: "declines insurance",
}


def standing(cards: Sequence[Card], *, split: bool = False) -> str:
    """How a hand stands: "soft 17", "24, bust" or "blackjack"."""
    count = total(cards)
    if count.points == 21 and len(cards) == 2 and not split:
        return "blackjack"
    return f"{count}, bust" if count.points > 21 else str(count)


def ace_fell(cards: Sequence[Card]) -> bool:
    """Whether the last card turned an ace from 11 to 1."""
    return total(cards[:-1]).soft and not total(cards).soft


def results(seat: Seat, dealer: Hand, name: str | None = None) -> list[str]:
    """Each of a seat's settled bets with its reason and amount. With no name, it is "you"."""
    lines = []
    for number, hand in enumerate(seat.hands, 1):
        if hand.outcome:
            line = f"{_reason(hand, dealer)}: {_gain(hand.net, name)}"
            lines.append(f"Hand {number}: {line}" if hand.split else line)
    if seat.insurance and lines:
        reason = "Insurance pays 2 to 1" if seat.insurance_returned else "Insurance loses"
        lines.append(f"{reason}: {_gain(seat.insurance_returned - seat.insurance, name)}")
    return lines


def tell(event: Event, names: Sequence[str]) -> Iterator[str]:
    """The sentences for one event. A seat whose name is empty is passed over."""
    if event.step is Step.SETTLE:
        for seat, name in zip(event.seats, names, strict=True):
            if name:
                yield from results(seat, event.dealer, name)
    elif event.seat is None:
        yield from _tell_dealer(event)
    elif name := names[event.seat]:
        yield from _tell_seat(event, event.seats[event.seat].hands[event.hand], name)


def _tell_dealer(event: Event) -> Iterator[str]:
    match event.step:
        case Step.DEAL:
            yield f"The dealer shows the {card_name(event.dealer.cards[0])}"
        case Step.PEEK:
            yield "The dealer checks, and has no blackjack"
        case Step.TURN:
            yield f"The dealer turns {_new_card(event.dealer)}"
        case Step.DRAW:
            yield f"The dealer draws {_new_card(event.dealer)}"


def _tell_seat(event: Event, hand: Hand, name: str) -> Iterator[str]:
    if event.step is Step.DEAL and len(hand.cards) == 2:
        yield f"{name} has the {card_name(hand.cards[0])} and {_new_card(hand)}"
    elif event.step is Step.DRAW:
        yield f"{name} draws {_new_card(hand, f' to hand {event.hand + 1}' if hand.split else '')}"
    elif event.step is Step.PAY:
        yield f"{name} is paid {show(hand.net)} at once"
    elif event.move is Move.SPLIT and VALUES[hand.cards[0]] == ACE:
        yield f"{name} splits. Each ace now counts 11"
    elif event.move and event.move in _DID:
        yield f"{name} {_DID[event.move].format(total=hand.total)}"


def _new_card(hand: Hand, where: str = "") -> str:
    text = f"the {card_name(hand.cards[-1])}{where}: {standing(hand.cards, split=hand.split)}"
    return f"{text}. The ace now counts 1" if ace_fell(hand.cards) else text


def _reason(hand: Hand, dealer: Hand) -> str:
    mine, theirs = hand.total.points, dealer.total.points
    match hand.outcome:
        case Outcome.NATURAL:
            return "Blackjack"
        case Outcome.EVEN_MONEY:
            return "Even money"
        case Outcome.SURRENDER:
            return "Surrendered"
        case Outcome.BUST:
            return f"Bust with {mine}"
        case Outcome.WIN:
            return f"The dealer busts with {theirs}" if dealer.bust else f"{mine} beats {theirs}"
    if dealer.natural and not hand.natural:
        return f"The dealer's blackjack beats {mine}"
    if mine < theirs:
        return f"{mine} loses to {theirs}"
    tie = "Blackjack ties blackjack" if hand.natural else f"{mine} ties {theirs}"
    return tie if hand.outcome is Outcome.PUSH else f"{tie}, and the dealer wins ties"


def _gain(net: int, name: str | None) -> str:
    if not net:
        return f"a push, {name} keeps the bet" if name else "a push, you keep your bet"
    verb = "win" if net > 0 else "lose"
    return f"{name} {verb}s {show(abs(net))}" if name else f"you {verb} {show(abs(net))}"
