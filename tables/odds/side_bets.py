"""Each side bet's exact odds, from a full shoe."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np

from tables.engine.cards import VALUES, Card
from tables.engine.rules import Rules
from tables.engine.side_bets import SIDE_BETS

from . import dealer

_CARDS_READ = {"pairs": 2, "three_card": 3}


def house_edges(rules: Rules) -> dict[str, float]:
    """For each side bet on offer, in percent of its stake."""
    return {
        key: 100 * (1 - float(np.dot(line_chances(rules, key), np.add(pays, 1))))
        for key, pays in rules.side_bets
    }


def line_chances(rules: Rules, key: str) -> tuple[float, ...]:
    """The chance of being paid by each line of the pay table."""
    if key in _CARDS_READ:
        return _at_the_deal(key, rules.pack, rules.decks)
    return _dealer_busts(rules.pack, rules.decks, rules.dealer_hits_soft_17)


@cache
def _at_the_deal(key: str, pack: tuple[Card, ...], decks: int) -> tuple[float, ...]:
    """Asks the engine about every set of cards. Their order makes no difference to these bets."""
    bet, size = SIDE_BETS[key], _CARDS_READ[key]
    ways = [0] * len(bet.usual_pays)
    for cards in combinations_with_replacement(pack, size):
        if (line := bet.line(cards[:2], cards[2:])) is not None:
            ways[line] += prod(comb(decks, copies) for copies in Counter(cards).values())
    return tuple(count / comb(len(pack) * decks, size) for count in ways)


@cache
def _dealer_busts(pack: tuple[Card, ...], decks: int, hits_soft_17: bool) -> tuple[float, ...]:
    """The dealer always draws out for this bet, so what the players take changes no chance."""
    values = np.arange(1, 11)
    shoe = decks * np.bincount([VALUES[card] for card in pack])[1:]
    lines = len(SIDE_BETS["dealer_bust"].usual_pays)
    chances = np.zeros(lines)
    for up in range(1, 11):
        stops = dealer.draws(up, hits_soft_17)
        bust = up + stops.counts[:, :10] @ values > 21
        line = np.clip(stops.counts[:, 10] - 2, 0, lines - 1)  # the first is for two cards drawn
        behind = (shoe - (values == up))[None]
        by_line = dealer.summed(stops, behind, np.eye(lines)[line] * bust[:, None])[0]
        chances += shoe[up - 1] / shoe.sum() * by_line
    return tuple(chances.tolist())
