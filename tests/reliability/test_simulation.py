from .simulation import Simulation


def test_no_chip_is_lost_and_no_table_is_stuck(transactional_db, clock, settings, seeded_shoes):
    settings.PACE = 1
    counts = Simulation(1, clock).run(1200, audit_every=50)
    assert min(counts[name] for name in ("rounds", "move", "refused", "Injected")) > 15
    assert min(counts[name] for name in ("played_out", "plan", "watch")) > 1, counts
