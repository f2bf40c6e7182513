"""What a player has met so far, and so need not have explained again."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from tables.engine.moves import hand_moves, insurance_moves, is_free
from tables.engine.state import INSURANCE_ANSWERS, Move, Round, Step
from tables.models import Mover

FIRST_ROUNDS = 5  # in which even Hit and Stand say what they do
_USUAL = (Move.HIT, Move.STAND, Move.DECLINE)


class Experience(NamedTuple):
    is_new: bool = True
    moves_met: frozenset[str] = frozenset()  # named as by `rarer`

    @classmethod
    def of(cls, rounds: int, moves_met: str) -> "Experience":
        return cls(rounds < FIRST_ROUNDS, frozenset(moves_met.split()))


def rarer(moves: Iterable[Move], free: Collection[Move] = ()) -> list[str]:
    """Stored in `Player.moves_met`, so these names never change."""
    return [f"free_{move}" if move in free else str(move) for move in moves if move not in _USUAL]


def offered_to(place: int, round_: Round, movers: Iterable[str]) -> set[str]:
    """The rarer moves that a seat chose among. What the clock chose for it was never read."""
    rules, met = round_.rules, set()
    moves = (pair for pair in pairwise(round_.events) if pair[1].step is Step.MOVE)
    for (before, made), mover in zip(moves, movers, strict=False):
        if made.seat != place or mover != Mover.PLAYER:
            continue
        seat = before.seats[place]
        hand = seat.hands[made.hand]
        insuring = made.move in INSURANCE_ANSWERS
        choices = insurance_moves(rules, seat) if insuring else hand_moves(rules, seat, hand)
        met.update(rarer(choices, [move for move in choices if is_free(rules, hand, move)]))
    return met
