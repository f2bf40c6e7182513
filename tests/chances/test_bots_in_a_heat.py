"""Where two go through, second place is as good as first."""

import numpy as np
import pytest

from tables.chances.bots import Master, Regular
from tables.engine.money import chips
from tables.engine.state import Move

from .test_win_chance import position


def bet(bot, game, stacks, seat, **match):
    return bot(game, np.random.default_rng(1)).bet(position(stacks, **match).standing, seat)


@pytest.mark.parametrize("bot", [Regular, Master])
def test_a_safe_second_risks_its_chips_only_if_it_must_be_first(game, bot):
    stacks = [1400, 1100, 300]
    assert bet(bot, game, stacks, 1, places=1) > chips(300)
    assert bet(bot, game, stacks, 1, places=2) <= chips(250)


@pytest.mark.parametrize(("number", "wanted"), [(5, 10), (9, 266)])
def test_a_regular_in_third_chases_the_second_and_not_the_leader(game, number, wanted):
    assert bet(Regular, game, [2500, 1100, 1000], 2, round=number, places=2) == chips(wanted)


@pytest.mark.parametrize(("places", "move"), [(1, Move.DOUBLE), (2, Move.SURRENDER)])
def test_a_master_doubles_19_for_first_and_surrenders_it_for_a_sure_second(game, places, move):
    seats, stood = [(1500, 10), (700, 10), (1000, 400)], [[1, "stand"], [2, "stand"]]
    asked = position(seats, "T T T 6 T T 9 T", stood, places=places)
    assert Master(game, np.random.default_rng(1)).move(asked.standing, asked.round, 2) is move
