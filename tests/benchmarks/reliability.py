"""The long runs of the simulation and of the kills."""

import logging
import os

import pytest
from django.db import connection

from ..reliability.kills import survive
from ..reliability.simulation import Simulation
from ..reliability.tournament_simulation import TournamentSimulation


def test_many_steps(transactional_db, clock, settings, seeded_shoes):
    logging.disable(logging.INFO)
    settings.PACE, settings.ADDRESS_ALLOWANCE = 1, 100
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA synchronous=OFF")  # nothing is killed in this one
    steps = int(os.environ.get("STEPS", 200_000))
    print(f"\n{dict(Simulation(0, clock).run(steps, audit_every=2000).most_common())}")


@pytest.mark.parametrize("seed", range(4))
def test_tournaments(transactional_db, clock, settings, seeded_shoes, seed):
    settings.PACE = 1
    print(f"\n{dict(TournamentSimulation(seed, clock).run(2500, audit_every=250).most_common())}")


def test_50_kills(tmp_path):
    print(f"\n{survive(tmp_path / 'data', 50):,} acknowledged bets and moves, none lost")
