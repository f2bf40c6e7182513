"""What a seat wins or loses in a round, in tenths of its bet, which makes every payout whole.

A *spread* is an array [the dealer's ending, net]: the chance of each of NETS, given that ending.
"""

from functools import cache

import numpy as np

from tables.engine.cards import RANKS, Total
from tables.engine.money import CHIP
from tables.engine.moves import hand_moves
from tables.engine.rules import Rules
from tables.engine.settlement import settled
from tables.engine.state import Bet, Hand, Move, Seat
from tables.odds.dealer import ENDINGS
from tables.odds.hands import Floats, Ints

BET = 10
EVEN = 9 * BET  # the column of no gain or loss. Four doubled hands and insurance lose 8.5 bets
NETS: Ints = np.arange(-EVEN, 13 * BET + 1)
EACH_ENDING = np.arange(len(ENDINGS))
FINAL_TOTALS = range(16, 23)  # 16 stands for any lower total, and 22 for any bust


def hand_of(values: tuple[int, ...], *, split: bool = False) -> Hand:
    hand = Hand(stake=CHIP, split=split)
    for value in values:
        hand = hand.taking(RANKS[value - 1] + "s", 0)
    return hand


_DEALERS = [*(Hand(total=Total(points, False)) for points in range(17, 23)), hand_of((1, 10))]


def settled_nets(rules: Rules, seat: Seat) -> Ints:
    """[ending]: what the engine would pay for the seat's hands and insurance as they are."""
    nets = [settled(rules, seat, dealer).net for dealer in _DEALERS]
    return np.array([net * BET // seat.bet.amount for net in nets])


def hand_nets(rules: Rules, hand: Hand) -> Ints:
    return settled_nets(rules, Seat(Bet(CHIP, CHIP), (hand,)))


@cache
def nets_by_total(rules: Rules) -> Ints:
    """[final total, ending]"""
    hands = [Hand(total=Total(points, False), stake=CHIP) for points in FINAL_TOTALS]
    return np.array([hand_nets(rules, hand) for hand in hands])


@cache
def moves_on(
    rules: Rules, values: tuple[int, ...], hands: int, *, affords: bool
) -> tuple[Move, ...]:
    """What the engine offers on one of a seat's `hands`."""
    hand = hand_of(values, split=hands > 1)
    return hand_moves(rules, Seat(Bet(CHIP * (hands + affords), CHIP), (hand,) * hands), hand)


def certain(nets: Ints | int) -> Floats:
    spread = np.zeros((len(ENDINGS), len(NETS)))
    spread[EACH_ENDING, EVEN + nets] = 1
    return spread


def added(few: Floats, other: Floats) -> Floats:
    """The spread of a sum. It is quickest if the first can take only a few values."""
    total, width = np.zeros_like(other), len(NETS)
    for column in np.flatnonzero(few.any(axis=0)).tolist():
        up, down = max(column - EVEN, 0), max(EVEN - column, 0)
        total[:, up : width - down] += few[:, column, None] * other[:, down : width - up]
    return total
