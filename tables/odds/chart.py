"""The total-based chart. A cell lists moves in order of preference, such as "Dh"."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tables.engine.cards import total_of_values
from tables.engine.state import Move

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
MOVES = {"S": Move.STAND, "H": Move.HIT, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
_LETTERS = {move: letter for letter, move in MOVES.items()}


class Chart(NamedTuple):
    """Each row has a cell for each of UP_CARDS."""

    hard: dict[int, list[str]]
    soft: dict[int, list[str]]
    pair: dict[int, list[str]]

    def by_total(self, points: int, soft: bool, up: int) -> str:
        row = (self.soft if soft else self.hard).get(points)
        return row[UP_CARDS.index(up)] if row else "H"  # two twos or two aces

    def move(self, cards: Sequence[int], up: int, legal: Sequence[Move]) -> Move:
        letters = self.by_total(*total_of_values(cards), up)
        if Move.SPLIT in legal:  # a pair that cannot be split is played by its total
            letters = self.pair[cards[0]][UP_CARDS.index(up)]
        return next((MOVES[x] for x in letters.upper() if MOVES[x] in legal), Move.STAND)


def tie_break(move: Move) -> float:
    """Where no card can change a hand's fate, it hits, whichever way the sums were rounded."""
    return 1e-13 if move is Move.HIT else 0


def cell(values: Mapping[Move, float]) -> str:
    ranked = sorted(values, key=lambda move: -values[move] - tie_break(move))
    surrender = ranked[:1] if ranked[0] is Move.SURRENDER else []
    best = next(move for move in ranked if move is not Move.SURRENDER)
    plain = next(move for move in ranked if move in (Move.HIT, Move.STAND))
    return "".join(_LETTERS[move] for move in dict.fromkeys([*surrender, best, plain])).capitalize()
