"""From the engine's rounds to the solver's positions."""

from collections.abc import Iterator

from tables.engine.cards import VALUES, Card
from tables.engine.moves import legal_moves
from tables.engine.record import Record
from tables.engine.round import deal, play
from tables.engine.state import Round

from .decisions import Position


def hand_in_question(round_: Round, seat: int) -> tuple[Card, ...]:
    return round_.seats[seat].hands[round_.turn[1] if round_.turn else 0].cards


def position_of(round_: Round, seat: int) -> Position:
    cards = tuple(VALUES[card] for card in hand_in_question(round_, seat))
    up = VALUES[round_.dealer.cards[0]]
    return Position(cards, up, legal_moves(round_, seat), len(round_.seats[seat].hands))


def before_each_move(record: Record) -> Iterator[Round]:
    round_ = deal(record.rules, record.bets, record.cards)
    for seat, move in record.moves:
        yield round_
        round_ = play(round_, seat, move, record.cards)
