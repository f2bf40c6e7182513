"""Ways to bet that need no search. Each works on many matches at once: arrays are [seat, ...]."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tables.engine.money import CHIP, chips

from .match import Match, Standing

Amounts = NDArray[np.float32]  # half the time of doubles, and exact to 160,000 chips


class Spot(NamedTuple):
    """What a bettor goes by."""

    match: Match
    round: int
    behind: Amounts  # the rival who must be passed. Below 0, it is the lead over them
    dice: Amounts  # from 0 to 1, for mixing

    @property
    def limit(self) -> int:
        return self.match.limit(self.round)

    @property
    def rounds_left(self) -> int:
        return max(self.match.rounds - self.round, 0) + 1


Style = Callable[[Spot], Amounts]  # what it would like to bet. `allowed` makes that legal


def by_thumb(spot: Spot) -> Amounts:
    """Keep the chips until the end is near, and then bet for the lead."""
    behind, limit = spot.behind, np.float32(spot.limit)
    if spot.rounds_left > 3:
        return (behind > spot.match.limit(spot.match.rounds)) * limit
    if spot.rounds_left > 1:
        return (behind >= 0) * (behind + limit / 3)
    # The leader covers a rival who wins the limit. A chaser takes the limit, or just enough.
    just_enough = behind + limit / 3
    chasing = np.maximum(just_enough, (spot.dice < 0.7) * limit)
    return np.where(behind >= 0, chasing, limit + behind + CHIP)


def casually(spot: Spot) -> Amounts:
    """Any round figure, and the limit when behind in the last round."""
    usual = [*map(chips, (10, 25, 50, 50, 100, 100)), spot.limit // 2, spot.limit]
    picked: Amounts = np.array(usual, np.float32)[(spot.dice * len(usual)).astype(np.intp)]
    if spot.rounds_left > 1:
        return picked
    return np.maximum(picked, (spot.behind > 0) * np.float32(spot.limit))


def behind(held: Amounts, places: int) -> Amounts:
    """How far each seat is behind the rival who would take the last place from it."""
    best = [np.zeros_like(held[0]) for _ in range(places + 1)]  # the largest stacks, in order
    for stack in held:
        for place, kept in enumerate(best):
            best[place], stack = np.maximum(kept, stack), np.minimum(kept, stack)
    last_in, first_out = best[-2:]
    gaps: Amounts = last_in - (held >= last_in) * (last_in - first_out) - held
    return gaps


def allowed(match: Match, number: int, held: Amounts, wanted: Amounts) -> Amounts:
    """The nearest legal bets. A seat that is out bets nothing."""
    most = np.minimum(np.clip(wanted, match.lowest, match.limit(number)), held)
    bets: Amounts = np.floor(most / CHIP) * CHIP * (held >= match.lowest)
    return bets


def bet(style: Style, standing: Standing, seat: int, dice: float) -> int:
    """For one seat in one match. `dice` is a random number from 0 up to 1."""
    match, number = standing.match, standing.round
    held = np.array(standing.chips, np.float32)[:, None]
    thrown = np.full_like(held, min(dice, 1 - 2**-24))  # rounding must not make it 1
    wanted = style(Spot(match, number, behind(held, match.places), thrown))[seat, 0]
    return min(max(int(wanted) // CHIP * CHIP, match.lowest), standing.highest(seat))
