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
    simulation = VariantSimulation(1, clock, challenge_chance=0)
    wanted = {"a free win", "a free loss", "a 21 paid at once", "a rescue", "a side bet's win"}
    for _ in range(40):  # some are rare, so it goes on until each has happened
        for _ in range(100):
            simulation.step()
        if wanted <= set(happenings()):
            break
    assert simulation.run(100, audit_every=100)["Injected"] > 5
    assert wanted <= set(happenings())


def happenings():
    for row in Round.objects.exclude(settled_at=None):
        for seat in row.replayed().seats:
            yield from ("a side bet's win" for side in seat.side_bets if side.net > 0)
            for hand in seat.hands:
                if hand.free:
                    yield "a free win" if hand.net > 0 else "a free loss"
                if hand.bonus:
                    yield "a 21 paid at once"
                if hand.outcome == "rescue":
                    yield "a rescue"
