from tables.models import Round

from .simulation import Simulation, VariantSimulation
from .tournament_simulation import TournamentSimulation


def test_no_chip_is_lost_and_no_table_is_stuck(transactional_db, clock, settings, seeded_shoes):
    settings.PACE = 1
    counts = Simulation(1, clock, challenge_chance=0).run(1200, audit_every=50)
    assert min(counts[name] for name in ("rounds", "move", "refused", "Injected")) > 15
    assert min(counts[name] for name in ("played_out", "plan", "watch", "side_bets_won")) > 1, (
        counts
    )


def test_every_challenge_ends_once_with_one_entry_each(
    transactional_db, clock, settings, seeded_shoes
):
    settings.PACE = 1
    counts = Simulation(1, clock, challenge_chance=1).run(400, audit_every=50)
    assert (
        min(counts[name] for name in ("Injected", "entries_played_out", "enter", "run_challenge"))
        > 1
    ), counts


def test_every_tournament_has_one_draw_one_final_and_one_result(
    transactional_db, clock, settings, seeded_shoes
):
    settings.PACE = 1
    counts = TournamentSimulation(1, clock).run(600, audit_every=100)
    assert min(counts[name] for name in ("Injected", "drawn", "won", "move", "enter")) > 0, counts


def test_no_chip_is_lost_or_made_in_the_variants(transactional_db, clock, settings, seeded_shoes):
    settings.PACE = 1
    counts = VariantSimulation(1, clock, challenge_chance=0).run(400, audit_every=100)
    settled = (row.replayed() for row in Round.objects.exclude(settled_at=None))
    hands = [hand for round_ in settled for seat in round_.seats for hand in seat.hands]
    assert counts["Injected"] > 10
    assert {hand.net > 0 for hand in hands if hand.free} == {True, False}
    assert any(hand.bonus for hand in hands)
    assert any(hand.outcome == "rescue" for hand in hands)
