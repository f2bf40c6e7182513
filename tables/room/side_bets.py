"""The circles in which a player puts side bets."""

from typing import NamedTuple

from tables.engine.money import CHIP, chips
from tables.odds.side_bets import house_edges
from tables.play.view import SeatState, View
from tables.words import Words
from tables.words.side_bets import NAMES, cost


class Circle(NamedTuple):
    key: str
    name: Words
    cost: str
    same: str  # the stake that repeats the last, in whole chips. Empty for none
    typed: str


def circles(table: View, seat: SeatState, bet: int) -> tuple[Circle, ...]:
    """Like the bet of `bet` chips that is made ready, they start as they last were."""
    last = {key: min(stake, chips(bet)) for key, stake in seat.last_side_bets}
    repeats = 0 < seat.last_bet <= seat.view.chips  # as the bet does
    if not repeats or chips(bet) + sum(last.values()) > seat.view.chips:
        last = {}
    same = {key: str(stake // CHIP) for key, stake in last.items()}
    return tuple(
        Circle(key, NAMES[key], cost(edge), same.get(key, ""), same.get(key, ""))
        for key, edge in house_edges(table.rules).items()
    )
