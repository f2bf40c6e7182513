"""The decisions that a player made in a round, with only what they could see at the time."""

from functools import lru_cache
from typing import NamedTuple

from tables.engine import state
from tables.engine.cards import Card
from tables.engine.record import Record
from tables.engine.state import Move
from tables.models import Mistake, Mover, Round
from tables.odds.decisions import Position
from tables.odds.positions import before_each_move, hand_in_question, position_of

from .count import Seen


class Choice(NamedTuple):
    number: int  # its position in the record
    position: Position
    cards: tuple[Card, ...]
    up: Card
    move: Move
    bet: int
    seen: Seen  # empty unless they were counting


@lru_cache(maxsize=16)  # a round's seats are graded one after another
def _before_each_move(record: Record) -> list[state.Round]:
    return list(before_each_move(record))


def choices(row: Round, place: int) -> list[Choice]:
    """Leaves out what the clock or anyone else played for them."""
    record, found = Record.from_json(row.record), []
    moves = zip(_before_each_move(record), record.moves, row.movers, strict=False)
    for number, (round_, (seat, move), by) in enumerate(moves):
        if seat == place and by == Mover.PLAYER:
            cards = hand_in_question(round_, seat), round_.dealer.cards[0]
            bet, seen = record.bets[seat].amount, tuple(row.seen.get(str(number), ()))
            found.append(Choice(number, position_of(round_, seat), *cards, move, bet, seen))
    return found


def choice_behind(mistake: Mistake) -> Choice:
    made = choices(mistake.play.round, mistake.play.place)
    return next(choice for choice in made if choice.number == mistake.move)
