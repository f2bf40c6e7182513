from functools import cache

import pytest

from tables.chances.outlook import Game
from tables.engine.rules import Rules
from tables.odds.solver import solve


@cache
def game_of(rules):
    return Game(solve(rules))


@pytest.fixture
def game():
    return game_of(Rules())
