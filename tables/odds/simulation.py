"""The chart, played through the real engine: a check that it and the solver play one game."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tables.engine.cards import Card
from tables.engine.money import CHIP
from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.engine.shoe import is_spent
from tables.engine.state import Bet, Move, Seat, SideStake

from .chart import Chart
from .decisions import Position
from .positions import position_of


class Estimate(NamedTuple):
    edge: float  # in percent of the first bet
    error: float  # its standard error


class _LazyShoe:
    """Shuffles only the cards that are drawn, since most of a shoe never is."""

    def __init__(self, rules: Rules, below: Callable[[int], int]) -> None:
        self.cards, self.below = list(rules.pack * rules.decks), below
        self.shuffled = self.dealt = 0

    def __getitem__(self, index: int, /) -> Card:
        cards, place = self.cards, self.dealt + index
        if place >= len(cards):  # run out: the discards, which are in a random order already
            return cards[self.dealt - 1 - (place - len(cards))]
        while self.shuffled <= place:
            other = self.shuffled + self.below(len(cards) - self.shuffled)
            cards[self.shuffled], cards[other] = cards[other], cards[self.shuffled]
            self.shuffled += 1
        return cards[place]


def move_for_the_edge(chart: Chart, position: Position) -> Move:
    """A house edge is given without insurance or even money, as published ones are."""
    if Move.DECLINE in position.legal:
        return Move.DECLINE
    return chart.part_for(free=position.free).move(position.cards, position.up, position.legal)


def results(rules: Rules, chart: Chart, below: Callable[[int], int]) -> Iterator[Seat]:
    """One seat as each round ends, for ever. It bets a chip, and another on each side bet.
    `below(n)` is a random number under n."""
    sides = tuple(SideStake(key, CHIP) for key, pays in rules.side_bets)
    shoe, bets = _LazyShoe(rules, below), [Bet(100 * CHIP, CHIP, sides)]
    while True:
        round_ = deal(rules, bets, shoe)
        while not round_.finished:
            position = position_of(round_, 0)
            round_ = play(round_, 0, move_for_the_edge(chart, position), shoe)
        yield round_.seats[0]
        shoe.dealt += len(round_.cards)
        if is_spent(rules, shoe.dealt):
            shoe.shuffled = shoe.dealt = 0


def estimate(nets: Iterable[int]) -> Estimate:
    count = total = squares = 0
    for net in nets:
        count, total, squares = count + 1, total + net, squares + net * net
    variance = (squares - total * total / count) / (count - 1) if count > 1 else math.inf
    return Estimate(-100 * total / count / CHIP, 100 * math.sqrt(variance / count) / CHIP)
