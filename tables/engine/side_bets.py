"""The side bets. Each is a function from the cards to the first line of its pay table that fits,
counted from 0. None means that the bet is lost."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from .cards import RANKS, Card, total
from .errors import RulesError

MOST_ODDS = 1000  # to 1
PayTables = tuple[tuple[str, tuple[int, ...]], ...]  # pairs, since rules must be hashable

_RED = "hd"
_ACE_AT_BOTH_ENDS = RANKS + "A"
_STRAIGHTS = [set(_ACE_AT_BOTH_ENDS[low : low + 3]) for low in range(len(RANKS) - 1)]


def pairs(mine: Sequence[Card], dealer: Sequence[Card]) -> int | None:
    (rank, suit), (other_rank, other_suit) = map(tuple, mine[:2])
    if rank != other_rank:
        return None
    return _first_of(suit == other_suit, (suit in _RED) == (other_suit in _RED), True)


def three_card(mine: Sequence[Card], dealer: Sequence[Card]) -> int | None:
    cards = (*mine[:2], dealer[0])
    ranks = {card[0] for card in cards}
    flush = len({card[1] for card in cards}) == 1
    one_rank, straight = len(ranks) == 1, ranks in _STRAIGHTS
    return _first_of(one_rank and flush, straight and flush, one_rank, straight, flush)


def dealer_bust(mine: Sequence[Card], dealer: Sequence[Card]) -> int | None:
    return min(len(dealer), 8) - 3 if total(dealer).points > 21 else None


def _first_of(*lines: bool) -> int | None:
    return lines.index(True) if any(lines) else None


class SideBet(NamedTuple):
    line: Callable[[Sequence[Card], Sequence[Card]], int | None]
    usual_pays: tuple[int, ...]
    at_the_deal: bool  # or else it is settled last, and the dealer draws out for it


SIDE_BETS = {
    "pairs": SideBet(pairs, (25, 12, 6), at_the_deal=True),
    "three_card": SideBet(three_card, (100, 40, 30, 10, 5), at_the_deal=True),
    "dealer_bust": SideBet(dealer_bust, (1, 2, 9, 50, 100, 250), at_the_deal=False),
}
USUAL_PAYS: PayTables = tuple((key, bet.usual_pays) for key, bet in SIDE_BETS.items())


def pay_tables(offered: object) -> PayTables:
    """The rule `side_bets`, checked, and in the order of SIDE_BETS."""
    if isinstance(offered, tuple):
        offered = dict(offered)
    if not isinstance(offered, Mapping):
        raise RulesError("side_bets", 'must be an object, such as {"pairs": [25, 12, 6]}')
    for key, pays in offered.items():
        if key not in SIDE_BETS:
            raise RulesError("side_bets", f"takes {', '.join(SIDE_BETS)}, not {str(key)[:40]!r}")
        lines = len(SIDE_BETS[key].usual_pays)
        if not (isinstance(pays, list | tuple) and len(pays) == lines and all(map(_is_odds, pays))):
            raise RulesError(
                "side_bets",
                f"must give {key!r} a list of {lines} whole numbers from 1 to {MOST_ODDS:,}",
            )
    return tuple((key, tuple(offered[key])) for key in SIDE_BETS if key in offered)


def _is_odds(value: object) -> bool:
    return type(value) is int and 1 <= value <= MOST_ODDS
