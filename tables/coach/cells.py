"""A cell of the chart: a hand against an up card."""

from itertools import combinations
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.engine.cards import ACE, VALUES, Card, total_of_values
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.odds.chart import UP_CARDS, Chart
from tables.odds.column import on_a_free_stake
from tables.odds.decisions import Position, unsplit
from tables.odds.solver import Solution

from .questions import HandQuestion, with_faces

VERBS = {
    Move.HIT: gettext_lazy("hit"),
    Move.STAND: gettext_lazy("stand"),
    Move.DOUBLE: gettext_lazy("double"),
    Move.SPLIT: gettext_lazy("split"),
    Move.SURRENDER: gettext_lazy("surrender"),
}
UNPAIRED = [cards for cards in combinations(range(1, 11), 2) if cards != (ACE, 10)]


def rank(value: int) -> str:
    return "A" if value == ACE else str(value)


def pair(value: int) -> str:
    return f"{rank(value)},{rank(value)}"


class Cell(NamedTuple):
    kind: str  # hard, soft or pair
    total: int  # of a pair, one card's value
    up: int

    def __str__(self) -> str:
        return f"{self.kind}-{self.total}-{self.up}"

    @classmethod
    def named(cls, fact: str) -> "Cell":
        kind, total, up, *_more = fact.split("-")
        return cls(kind, int(total), int(up))

    @classmethod
    def of(cls, position: Position) -> "Cell":
        if Move.SPLIT in position.legal:
            return cls("pair", position.cards[0], position.up)
        points, soft = total_of_values(position.cards)
        return cls("soft" if soft else "hard", points, position.up)

    @property
    def label(self) -> str:
        return pair(self.total) if self.kind == "pair" else str(self.total)

    @property
    def hand_in_words(self) -> str:
        named = {
            "hard": _("Hard %(n)s") % {"n": self.total},
            "soft": _("Soft %(n)s") % {"n": self.total},
        }
        return named.get(self.kind, self.label)

    @property
    def hands(self) -> list[tuple[int, int]]:
        """The two-card hands that it stands for."""
        if self.kind == "pair":
            return [(self.total, self.total)]
        wanted = self.total, self.kind == "soft"
        pairs = [(value, value) for value in range(1, 11)]
        unpaired, paired = (
            [cards for cards in hands if total_of_values(cards) == wanted]
            for hands in (UNPAIRED, pairs)
        )
        return unpaired or paired

    def letters(self, chart: Chart) -> str:
        row: list[str] = getattr(chart, self.kind)[self.total]
        return row[UP_CARDS.index(self.up)]

    def dealt(self, rules: Rules, chance: Random, without: Move | None = None) -> HandQuestion:
        values, pack = list(chance.choice(self.hands)), chance.sample(rules.pack, len(rules.pack))
        chance.shuffle(values)
        position = unsplit(rules, values, self.up)
        legal = tuple(move for move in position.legal if move is not without)
        return dealt_from(pack, rules, position._replace(legal=legal))


def differs_on_a_free_stake(solved: Solution) -> list[Cell]:
    """Where a hand that holds only a free stake is played otherwise."""
    rules, free = solved.rules, solved.chart.free
    if not free:
        return []
    found = []
    for kind, rows in free.to_json().items():
        for total in rows:
            for cell in (Cell(kind, total, up) for up in UP_CARDS if total < 21):
                position = on_a_free_stake(rules, unsplit(rules, cell.hands[0], cell.up))
                moves = {solved.chart_move(position._replace(free=on)) for on in (False, True)}
                if len(moves) > 1 and Cell.of(position) == cell:
                    found.append(cell)
    return found


def dealt_from(cards: list[Card], rules: Rules, position: Position) -> HandQuestion:
    """The position, with the first of `cards` that have its values."""
    left, faces = list(cards), []
    for value in (position.up, *position.cards):
        faces.append(left.pop([VALUES[card] for card in left].index(value)))
    return with_faces(rules, tuple(faces[1:]), faces[0], position)
