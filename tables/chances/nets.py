"""What a seat wins or loses in a round, in tenths of its bet, which makes every payout whole.

A *spread* is an array [the dealer's ending, net]: the chance of each of NETS, given that ending.
"""

from functools import cache

import numpy as np

from tables.engine.cards import Total
from tables.engine.money import CHIP
from tables.engine.moves import hand_moves
from tables.engine.rules import Rules
from tables.engine.settlement import paid, settled
from tables.engine.state import Bet, Hand, Move, Outcome, Seat
from tables.odds.dealer import endings_of
from tables.odds.hands import Floats, Ints
from tables.odds.payouts import dealers, hand_of

BET = 10
EVEN = 9 * BET  # the column of no gain or loss. Four doubled hands and insurance lose 8.5 bets
NETS: Ints = np.arange(-EVEN, 13 * BET + 1)
FINAL_TOTALS = range(16, 23)  # 16 stands for any lower total, and 22 for any bust
BONUSES = (15, 20, 30)  # the nets that a 21 may earn in a game that pays it at once


def each_ending(rules: Rules) -> Ints:
    return np.arange(len(endings_of(rules)))


_dealers = cache(dealers)


def settled_nets(rules: Rules, seat: Seat) -> Ints:
    """[ending]: what the engine would pay for the seat's hands and insurance as they are."""
    nets = [settled(rules, seat, dealer).net for dealer in _dealers(rules)]
    return np.array([net * BET // seat.bet.amount for net in nets])


def hand_nets(rules: Rules, hand: Hand) -> Ints:
    return settled_nets(rules, Seat(Bet(CHIP, CHIP), (hand,)))


@cache
def final_nets(rules: Rules, own: int, free: int) -> Ints:
    """[final, ending], for a hand with so many bets on it. A hand's *final* is its place in
    FINAL_TOTALS, or after those in BONUSES."""
    staked = Hand(stake=own * CHIP, free=free * CHIP)
    nets = [hand_nets(rules, staked._replace(total=Total(n, False))) for n in FINAL_TOTALS]
    if rules.hooks.pays_21_at_once:
        plain, doubled = nets[FINAL_TOTALS.index(21)], own > 1
        nets += [plain if doubled else np.full_like(plain, bonus) for bonus in BONUSES]
    return np.array(nets)


@cache
def rescued_nets(rules: Rules) -> Ints:
    """As `final_nets`."""
    rescued = paid(rules, Hand(stake=2 * CHIP), Outcome.RESCUE)
    return np.full_like(final_nets(rules, 2, 0), rescued.net * BET // CHIP)


@cache
def moves_on(
    rules: Rules, values: tuple[int, ...], hands: int, *, affords: bool
) -> tuple[Move, ...]:
    """What the engine offers on one of a seat's `hands`."""
    hand = hand_of(values, split=hands > 1)
    return hand_moves(rules, Seat(Bet(CHIP * (hands + affords), CHIP), (hand,) * hands), hand)


def certain(rules: Rules, nets: Ints | int) -> Floats:
    endings = each_ending(rules)
    spread = np.zeros((len(endings), len(NETS)))
    spread[endings, EVEN + nets] = 1
    return spread


def added(few: Floats, other: Floats) -> Floats:
    """The spread of a sum. It is quickest if the first can take only a few values."""
    total, width = np.zeros_like(other), len(NETS)
    for column in np.flatnonzero(few.any(axis=0)).tolist():
        up, down = max(column - EVEN, 0), max(EVEN - column, 0)
        total[:, up : width - down] += few[:, column, None] * other[:, down : width - up]
    return total
