"""From the engine's rounds to the solver's positions."""

from collections.abc import Iterator

from tables.engine.cards import VALUES, Card
from tables.engine.moves import legal_moves
from tables.engine.record import Record
from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.engine.state import Move, Round, Seat

from .decisions import Position
from .payouts import faces_that_matter


def hand_in_question(round_: Round, seat: int) -> tuple[Card, ...]:
    return round_.seats[seat].hands[round_.turn[1] if round_.turn else 0].cards


def position_of(round_: Round, seat: int) -> Position:
    number, up = round_.turn[1] if round_.turn else 0, round_.dealer.cards[0]
    return position_at(round_.rules, round_.seats[seat], number, up, legal_moves(round_, seat))


def position_at(
    rules: Rules, seat: Seat, number: int, up: Card, legal: tuple[Move, ...]
) -> Position:
    hand = seat.hands[number]
    barred = seat.chips < seat.bet.amount or (hand.split and not rules.double_after_split)
    return Position(
        tuple(VALUES[card] for card in hand.cards),
        VALUES[up],
        legal,
        len(seat.hands),
        free=not hand.stake,
        doubles_barred=barred and rules.hooks.doubles_on_any_cards,
        faces=faces_that_matter(rules, up, hand.cards) if Move.HIT in legal else (),
    )


def before_each_move(record: Record) -> Iterator[Round]:
    round_ = deal(record.rules, record.bets, record.cards)
    for seat, move in record.moves:
        yield round_
        round_ = play(round_, seat, move, record.cards)
