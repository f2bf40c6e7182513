"""The win chance in the last round, once the bets are down. Nothing here is sampled."""

from collections.abc import Sequence

import numpy as np

from tables.engine.state import Bet
from tables.odds.hands import Floats, Ints

from .match import Match
from .nets import BET, NETS
from .outlook import Outlook


def chances(match: Match, bets: Sequence[Bet], outlook: Outlook) -> list[float]:
    found = []
    for seat, spread in enumerate(outlook.spreads):
        possible = np.flatnonzero(spread.any(axis=0))
        shares = worth(match, bets, outlook, seat, NETS[possible])
        found.append(float(outlook.dealer @ (spread[:, possible] * shares).sum(axis=1)))
    return found


def worth(
    match: Match, bets: Sequence[Bet], outlook: Outlook, seat: int, nets: Ints = NETS
) -> Floats:
    """[case, net]: the seat's chance if it ends with each of `nets`."""
    mine = _merit(match, bets[seat], nets)
    # [rivals above, rivals level, case, net]. With `places` of them above, nothing is left.
    ways = np.zeros((match.places, len(bets), len(outlook.dealer), len(nets)))
    ways[0, 0] = 1
    for rival, spread in enumerate(outlook.spreads):
        if rival != seat:
            theirs = _merit(match, bets[rival], NETS)[:, None]
            before, ways = ways, ways * (spread @ (theirs < mine))
            ways[1:] += before[:-1] * (spread @ (theirs > mine))
            ways[:, 1:] += before[:, :-1] * (spread @ (theirs == mine))
    above, level = np.ogrid[: match.places, : len(bets)]
    shares: Floats = np.tensordot(share(match.places, above, level), ways)
    return shares


def share(places: int, above: Ints, level: Ints) -> Floats:
    """Of a place, with so many rivals above and level. A tie at the line is shared evenly."""
    return np.clip((places - above) / (level + 1), 0, 1)


def _merit(match: Match, bet: Bet, nets: Ints) -> Ints:
    """Those who go out in one round are level, whatever they have left."""
    held = bet.chips + bet.amount * nets // BET
    return np.where(held < match.lowest, 0, held)
