"""The strategy chart and the index plays, as rows for a page."""

from collections.abc import Callable, Iterable
from string import digits
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine.cards import ACE
from tables.odds.chart import MOVES, RESCUE_ROWS, Chart
from tables.odds.decisions import takes_even_money
from tables.odds.indices import IndexPlay, Indices
from tables.odds.solver import Solution
from tables.words import Words
from tables.words.hands import MOVE_NAMES
from tables.words.numbers import figure, percent

from .cells import VERBS, differs_on_a_free_stake, pair, rank

_LETTERS = {move: letter for letter, move in MOVES.items()}
LEADING_PLAYS = 18  # the rest are folded


class ChartPart(NamedTuple):
    title: str
    rows: list[tuple[str, list[str]]]  # a hand, and its cell for each up card


class PlayRow(NamedTuple):
    hand: str
    below: tuple[str, Words]  # the chart's letter for the move, and its name
    from_count: str
    above: tuple[str, Words]
    if_no_surrender: bool


class EdgeRow(NamedTuple):
    true_count: str
    percent: str
    ahead: bool
    left: float  # its bar, in percent of the column
    width: float


class IndexTables(NamedTuple):
    insurance: str | None
    even_money: bool  # is taken, whatever the count
    leading: list[PlayRow]
    others: list[PlayRow]
    edges: list[EdgeRow]


def _signed(number: float, places: int, write: Callable[[float, str], str] = figure) -> str:
    rounded = round(number, places) or 0  # never minus zero
    return write(rounded, f"{'+' if rounded else ''}.{places}f")


def parts(solved: Solution) -> list[ChartPart]:
    return _usual_parts(solved) + _rescue_part(solved.chart) + _free_part(solved)


def _rescue_part(chart: Chart) -> list[ChartPart]:
    rows = [(n, cells) for n, cells in (chart.rescue or {}).items() if "R" in cells]
    named = [(f"≤{n}" if n == RESCUE_ROWS[0] else str(n), cells) for n, cells in rows]
    return [ChartPart(_("After doubling: R is rescue"), named)] if rows else []


def _free_part(solved: Solution) -> list[ChartPart]:
    """Only the rows that differ, so that the whole chart fits one page."""
    free = solved.chart.free
    if not free:
        return []
    labels: dict[str, Callable[[int], str]] = {
        "hard": str,
        "soft": lambda n: f"A,{n - 11}",
        "pair": pair,
    }
    differing = dict.fromkeys((cell.kind, cell.total) for cell in differs_on_a_free_stake(solved))
    rows = [(labels[kind](n), getattr(free, kind)[n]) for kind, n in differing]
    return [ChartPart(_("With only a free bet, these change"), rows)] if rows else []


def _usual_parts(solved: Solution) -> list[ChartPart]:
    marked = (solved.chart.marked(kind) for kind in ("hard", "soft"))
    hard, soft = ([(str(n), cells) for n, cells in rows.items()] for rows in marked)
    pairs = {n: (pair(n), solved.chart.pair[n]) for n in (*range(2, 11), ACE)}
    if solved.rules.max_hands == 1:  # hard 4 and soft 12 can only be these pairs
        return [
            ChartPart(_("Hard totals"), [pairs[2], *hard]),
            ChartPart(_("Soft totals"), [pairs[ACE], *soft]),
        ]
    return [
        ChartPart(_("Hard totals"), hard),
        ChartPart(_("Soft totals"), soft),
        ChartPart(_("Pairs"), list(pairs.values())),
    ]


def meaning(cell: str) -> Words:
    if len(cell) == 1:
        return MOVE_NAMES[MOVES[cell]]
    return _("%(first)s, or else %(second)s") % {
        "first": meaning(cell[:-1]),
        "second": VERBS[MOVES[cell[-1].upper()]],
    }


def key(shown: Iterable[ChartPart]) -> list[tuple[str, Words]]:
    marked = {cell for part in shown for _hand, row in part.rows for cell in row}
    cells = {cell.rstrip(digits) for cell in marked}
    # A lone R is a rescue, which its own part explains.
    found = [(cell, meaning(cell)) for cell in sorted(cells - {"R"})]
    if marked - cells:
        found.append(("S4", _("Stand, but hit with 4 cards or more. Other numbers work alike")))
    return found


def index_tables(found: Indices) -> IndexTables:
    plays = [_play_row(play) for play in found.plays]
    insurance = None if found.insurance is None else _signed(found.insurance, 1)
    leading, others = plays[:LEADING_PLAYS], plays[LEADING_PLAYS:]
    return IndexTables(insurance, takes_even_money(found.rules), leading, others, _edge_rows(found))


def _play_row(play: IndexPlay) -> PlayRow:
    up = rank(play.up)
    hand = {
        "hard": _("%(hand)s against %(up)s") % {"hand": play.total, "up": up},
        "soft": _("Soft %(total)s against %(up)s") % {"total": play.total, "up": up},
        "pair": _("%(hand)s against %(up)s") % {"hand": pair(play.total), "up": up},
    }[play.kind]
    below, above = ((_LETTERS[move], MOVE_NAMES[move]) for move in (play.below, play.above))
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
