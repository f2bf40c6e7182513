"""The total-based chart. A cell lists moves in order of preference, such as "Dh"."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tables.engine.cards import total_of_values
from tables.engine.rules import Rules
from tables.engine.state import Move

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
MOVES = {"S": Move.STAND, "H": Move.HIT, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
_LETTERS = {move: letter for letter, move in MOVES.items()}
RESCUE_ROWS = range(16, 21)  # 16 stands for any lower total

Rows = dict[int, list[str]]


class Chart(NamedTuple):
    """Each row has a cell for each of UP_CARDS. Only a variant has more than three parts."""

    hard: Rows
    soft: Rows
    pair: Rows
    # By "hard" or "soft", and total: from how many cards the hand hits, whatever its cell says.
    hit_from: dict[str, dict[int, list[int | None]]] | None = None
    rescue: Rows | None = None  # "R" or "S", for a doubled hand
    free: "Chart | None" = None  # for a hand that holds only a free stake

    def by_total(self, points: int, soft: bool, up: int, cards: int = 2) -> str:
        row, column = (self.soft if soft else self.hard).get(points), UP_CARDS.index(up)
        if not row:
            return "H"  # two twos or two aces
        limit = self.hit_from and self.hit_from["soft" if soft else "hard"][points][column]
        return "H" if limit and cards >= limit else row[column]

    def marked(self, kind: str) -> Rows:
        """The hard or soft rows, with any number of cards after its cell, as in "S4"."""
        rows: Rows = getattr(self, kind)
        if not self.hit_from:
            return rows
        limits = self.hit_from[kind]
        return {
            n: [f"{cell}{limit or ''}" for cell, limit in zip(rows[n], limits[n], strict=True)]
            for n in rows
        }

    def rescues(self, points: int, up: int) -> bool:
        row = (self.rescue or {}).get(max(points, RESCUE_ROWS[0]))
        return row is not None and row[UP_CARDS.index(up)] == "R"

    def part_for(self, *, free: bool) -> "Chart":
        return self.free if free and self.free else self

    def move(self, cards: Sequence[int], up: int, legal: Sequence[Move]) -> Move:
        points, soft = total_of_values(cards)
        if self.rescue and Move.RESCUE in legal:
            return Move.RESCUE if self.rescues(points, up) else Move.STAND
        letters = self.by_total(points, soft, up, len(cards))
        if Move.SPLIT in legal:  # a pair that cannot be split is played by its total
            letters = self.pair[cards[0]][UP_CARDS.index(up)]
        return next((MOVES[x] for x in letters.upper() if MOVES[x] in legal), Move.STAND)

    def to_json(self) -> dict[str, Any]:
        parts = self._asdict() | {"free": self.free and self.free.to_json()}
        return {name: part for name, part in parts.items() if part}


def blank_chart(rules: Rules) -> Chart:
    def rows(keys: range) -> Rows:
        return {key: ["S"] * len(UP_CARDS) for key in keys}

    hard, soft = range(5, 22), range(13, 22)
    chart = Chart(rows(hard), rows(soft), rows(range(1, 11)))
    if rules.hooks.pays_21_at_once:
        totals = {"hard": hard, "soft": soft}
        chart = chart._replace(
            hit_from={kind: {n: [None] * len(UP_CARDS) for n in totals[kind]} for kind in totals}
        )
    if rules.hooks.rescues and rules.double != "none":
        chart = chart._replace(rescue=rows(RESCUE_ROWS))
    if rules.hooks.has_free_stakes and rules.max_hands > 1:
        chart = chart._replace(free=Chart(rows(hard), rows(soft), rows(range(1, 10))))
    return chart


def tie_break(move: Move) -> float:
    """Where no card can change a hand's fate, it hits, whichever way the sums were rounded."""
    return 1e-13 if move is Move.HIT else 0


def cell(values: Mapping[Move, float]) -> str:
    ranked = sorted(values, key=lambda move: -values[move] - tie_break(move))
    surrender = ranked[:1] if ranked[0] is Move.SURRENDER else []
    best = next(move for move in ranked if move is not Move.SURRENDER)
    plain = next(move for move in ranked if move in (Move.HIT, Move.STAND))
    return "".join(_LETTERS[move] for move in dict.fromkeys([*surrender, best, plain])).capitalize()
