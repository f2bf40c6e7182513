"""The Hi-Lo true count at which each play changes. docs/coach.md gives the method's limits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import ceil
from typing import NamedTuple

import numpy as np

from tables.engine.cards import ACE, total_of_values
from tables.engine.rules import Rules
from tables.engine.state import Move

from . import decisions
from .chart import UP_CARDS, tie_break
from .decisions import Position, Values
from .hands import Floats, Ints, full_pack, full_shoe
from .play import live
from .solver import Solution, solve

REACH = 6  # true counts, either side of a full shoe's
_SHIFTS = np.linspace(-REACH, REACH, 20 * REACH + 1)
_INSURANCE_SHIFTS = np.linspace(-REACH, 3 * REACH, 40 * REACH + 1)  # far off, with few tens
_TAGS = np.array([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1])
_OPENINGS = list(combinations_with_replacement(range(1, 11), 2))

Curves = dict[Move, Floats]  # each move's value at each count, times the hand's chance


class IndexPlay(NamedTuple):
    kind: str  # "hard", "soft" or "pair"
    total: int  # for a pair, one card's value
    up: int
    below: Move
    above: Move  # at the index, too
    index: float  # type: ignore[assignment]  # hides tuple.index
    worth: float = 0  # lowest bets won in 100 rounds, by one who raises the bet with the count
    if_no_surrender: bool = False  # surrender beats both moves, for a hand that still may


@dataclass(frozen=True)
class Indices:
    rules: Rules
    insurance: float | None  # None if the rules have none
    plays: list[IndexPlay]  # the most valuable first
    edges: dict[int, float]  # the player's, in percent, by the true count before the deal


def indices(rules: Rules) -> Indices:
    return from_solutions(rules, [solve(rules, shoe) for shoe in tilted_shoes(rules)])


def starting_count(rules: Rules) -> int:
    """The true count of a full shoe. Cards that a pack lacks are counted as dealt."""
    return -int(full_pack(rules) @ _TAGS)


def counts_covered(rules: Rules) -> range:
    return range(starting_count(rules) - REACH, starting_count(rules) + REACH + 1)


def tilted_shoes(rules: Rules) -> list[list[int]]:
    """Whole shoes, from poor in high cards to rich, that span the counts in REACH."""
    tilt = -_TAGS * full_pack(rules) // 4  # one of each high rank, for one of each low rank
    step = ceil(rules.decks / 3) * tilt
    shoes = (full_shoe(rules) + n * step for n in range(-2, 3))
    return [shoe.tolist() for shoe in shoes if shoe.min() >= 3]  # enough for 2,2 against 2


def from_solutions(rules: Rules, solutions: Sequence[Solution]) -> Indices:
    """`solutions` has one for each of the tilted shoes."""
    shoes = np.array(tilted_shoes(rules))
    plays: list[IndexPlay] = []
    for (kind, total), hands in _rows(rules).items():
        for up in UP_CARDS:
            positions = [hand._replace(up=up) for hand in hands]
            values = [[solved.values(position) for solved in solutions] for position in positions]
            curves = _curves(rules, shoes, positions, values, starting_count(rules) + _SHIFTS)
            plays += _plays(rules, kind, total, up, curves)
    plays.sort(key=lambda play: -play.worth)

    whole = counts_covered(rules)
    by_shoe = [-solved.basic_edge for solved in solutions]
    edges = _through(_true_counts(rules, shoes), by_shoe, whole)
    insurance = _insurance(rules, shoes) if rules.insurance else None
    return Indices(rules, insurance, plays, dict(zip(whole, edges.tolist(), strict=True)))


def _rows(rules: Rules) -> dict[tuple[str, int], list[Position]]:
    """The two-card hands behind each row of the chart."""
    rows = defaultdict(list)
    for cards in _OPENINGS:
        hand, (points, soft) = decisions.unsplit(rules, cards, 0), total_of_values(cards)
        paired = cards[0] == cards[1]
        if Move.SPLIT in hand.legal:
            rows["pair", cards[0]].append(hand)
        elif not hand.natural and (not paired or cards[0] in (ACE, 2, 10)):  # no others make those
            rows["soft" if soft else "hard", points].append(hand)
    return rows


def _true_counts(rules: Rules, unseen: Ints) -> Floats:
    counts: Floats = -len(rules.pack) * (unseen @ _TAGS) / unseen.sum(axis=1)
    return counts


def _through(counts: Floats, values: Sequence[object], wanted: Floats | range) -> Floats:
    """The polynomial through each count's value, or row of values, read at other counts."""
    terms = np.linalg.solve(np.vander(counts), np.array(values, dtype=float))
    read: Floats = np.vander(wanted, len(counts)) @ terms
    return read


def _chance(rules: Rules, position: Position) -> float:
    """Of being dealt this hand and up card from a full shoe, and getting to play it."""
    shoe, (first, second) = full_shoe(rules), position.cards
    chance = 1.0 if first == second else 2.0
    for card in (first, second, position.up):
        chance *= shoe[card - 1] / shoe.sum()
        shoe[card - 1] -= 1
    return (
        chance if Move.DECLINE in position.legal else chance * live(rules, position.up, shoe).item()
    )


def _curves(
    rules: Rules, shoes: Ints, positions: list[Position], values: list[list[Values]], counts: Floats
) -> Curves:
    """`values` is by position, then shoe. A player has counted the hand and the up card too."""
    curves: Curves = defaultdict(lambda: np.zeros_like(counts))
    for position, by_shoe in zip(positions, values, strict=True):
        seen = np.bincount([*position.cards, position.up], minlength=11)[1:]
        read = _through(_true_counts(rules, shoes - seen), [[*v.values()] for v in by_shoe], counts)
        for move, curve in zip(by_shoe[0], _chance(rules, position) * read.T, strict=True):
            curves[move] += curve
    return curves


def _changes(curves: Curves, counts: Floats) -> Iterator[tuple[Move, Move, float]]:
    """Wherever the best move changes: from what, to what, and at which count."""
    moves = list(curves)
    best = np.argmax([curves[move] + tie_break(move) for move in moves], axis=0)
    for at in np.flatnonzero(np.diff(best)):
        below, above = moves[best[at]], moves[best[at + 1]]
        lead = curves[above] - curves[below]
        crossing = float(np.interp(0, lead[at : at + 2], counts[at : at + 2]))
        yield below, above, round(crossing, 1) or 0.0  # never -0.0


def _plays(rules: Rules, kind: str, total: int, up: int, curves: Curves) -> Iterator[IndexPlay]:
    counts = starting_count(rules) + _SHIFTS
    first = list(_changes(curves, counts))
    others = _changes({m: curve for m, curve in curves.items() if m is not Move.SURRENDER}, counts)
    # A total can be reached with three cards, and then cannot be surrendered.
    fallbacks = [change for change in others if change not in first and kind != "pair"]
    for change in first + fallbacks:
        below, above, index = change
        worth = _worth(rules, curves[above] - curves[below])
        yield IndexPlay(kind, total, up, below, above, index, worth, change in fallbacks)


def _worth(rules: Rules, lead: Floats) -> float:
    """What is gained over keeping to one of the two moves, whichever does better."""
    variance = 40 / rules.decks  # of the true count, half way through the shoe
    often = np.exp(-(_SHIFTS**2) / (2 * variance))
    staked = lead * np.maximum(_SHIFTS, 1)
    gains = (np.average(np.maximum(side, 0), weights=often) for side in (staked, -staked))
    return float(100 * min(gains))


def _insurance(rules: Rules, shoes: Ints) -> float:
    offers = [Position(cards, ACE, (Move.INSURE, Move.DECLINE)) for cards in _OPENINGS]
    values = [
        [decisions.insurance_values(rules, offer, decisions.behind(rules, offer, s)) for s in shoes]
        for offer in offers
    ]
    counts = starting_count(rules) + _INSURANCE_SHIFTS
    ((_, _, index),) = _changes(_curves(rules, shoes, offers, values, counts), counts)
    return index
