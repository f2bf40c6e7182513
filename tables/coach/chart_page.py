"""The strategy chart and the index plays, as rows for a page."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.engine.cards import ACE
from tables.odds.chart import MOVES
from tables.odds.decisions import takes_even_money
from tables.odds.indices import IndexPlay, Indices
from tables.odds.solver import Solution
from tables.words.numbers import figure, percent

CELLS = {
    "S": gettext_lazy("Stand"),
    "H": gettext_lazy("Hit"),
    "D": gettext_lazy("Double"),
    "P": gettext_lazy("Split"),
    "R": gettext_lazy("Surrender"),
}
_OTHERWISE = {
    "s": gettext_lazy("stand"),
    "h": gettext_lazy("hit"),
    "d": gettext_lazy("double"),
    "p": gettext_lazy("split"),
    "r": gettext_lazy("surrender"),
}
_LETTERS = {move: letter for letter, move in MOVES.items()}
LEADING_PLAYS = 18  # the rest are folded


class Part(NamedTuple):
    title: str
    rows: list[tuple[str, list[str]]]  # a hand, and its cell for each up card


class Choice(NamedTuple):
    letter: str
    name: str


class PlayRow(NamedTuple):
    hand: str
    below: Choice
    from_count: str
    above: Choice
    if_no_surrender: bool


class EdgeRow(NamedTuple):
    true_count: str
    percent: str
    ahead: bool
    left: float  # its bar, in percent of the column
    width: float


class Counting(NamedTuple):
    insurance: str | None
    even_money: bool  # is taken, whatever the count
    leading: list[PlayRow]
    others: list[PlayRow]
    edges: list[EdgeRow]


def _card(value: int) -> str:
    return "A" if value == ACE else str(value)


def _pair(value: int) -> str:
    return f"{_card(value)},{_card(value)}"


def _signed(number: float, places: int, write: Callable[[float, str], str] = figure) -> str:
    rounded = round(number, places) or 0  # never minus zero
    return write(rounded, f"{'+' if rounded else ''}.{places}f")


def parts(solved: Solution) -> list[Part]:
    hard, soft = ([(str(n), cells) for n, cells in rows.items()] for rows in solved.chart[:2])
    pairs = {n: (_pair(n), solved.chart.pair[n]) for n in (*range(2, 11), ACE)}
    if solved.rules.max_hands == 1:  # hard 4 and soft 12 can only be these pairs
        return [
            Part(_("Hard totals"), [pairs[2], *hard]),
            Part(_("Soft totals"), [pairs[ACE], *soft]),
        ]
    return [
        Part(_("Hard totals"), hard),
        Part(_("Soft totals"), soft),
        Part(_("Pairs"), list(pairs.values())),
    ]


def meaning(cell: str) -> str:
    if len(cell) == 1:
        return str(CELLS[cell])
    return _("%(first)s, or else %(second)s") % {
        "first": meaning(cell[:-1]),
        "second": _OTHERWISE[cell[-1]],
    }


def key(shown: Iterable[Part]) -> list[tuple[str, str]]:
    cells = {cell for part in shown for _hand, row in part.rows for cell in row}
    return [(cell, meaning(cell)) for cell in sorted(cells)]


def counting(found: Indices) -> Counting:
    plays = [_play_row(play) for play in found.plays]
    insurance = None if found.insurance is None else _signed(found.insurance, 1)
    leading, others = plays[:LEADING_PLAYS], plays[LEADING_PLAYS:]
    return Counting(insurance, takes_even_money(found.rules), leading, others, _edge_rows(found))


def _play_row(play: IndexPlay) -> PlayRow:
    up = _card(play.up)
    hand = {
        "hard": _("%(hand)s against %(up)s") % {"hand": play.total, "up": up},
        "soft": _("Soft %(total)s against %(up)s") % {"total": play.total, "up": up},
        "pair": _("%(hand)s against %(up)s") % {"hand": _pair(play.total), "up": up},
    }[play.kind]
    below, above = (Choice(x, str(CELLS[x])) for x in (_LETTERS[play.below], _LETTERS[play.above]))
    return PlayRow(hand, below, _signed(play.index, 1), above, play.if_no_surrender)


def _edge_rows(found: Indices) -> list[EdgeRow]:
    lowest, highest = min(0, *found.edges.values()), max(0, *found.edges.values())
    scale = 100 / (highest - lowest)
    return [
        EdgeRow(
            _signed(count, 0),
            _signed(edge, 2, percent),
            ahead=edge > 0,
            left=round(scale * (min(edge, 0) - lowest), 1),
            width=round(scale * abs(edge), 1),
        )
        for count, edge in found.edges.items()
    ]
