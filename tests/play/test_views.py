"""A View holds only its own viewer's secrets, so no template can leak another's."""

import pytest

from tables.play.services import coaching, playing
from tables.play.snapshot import snapshot

from ..cast import all_bet, gather, start_match

pytestmark = pytest.mark.usefixtures("committed")


def seen_by_the_others(ann):
    """By Ann, and by a stranger."""
    views = ann.table, snapshot(ann.token).public
    return [vars(view) | {"version": 0} for view in views]


def test_a_sealed_bet_looks_the_same_whatever_its_size(clock):
    ann, bob = start_match()
    seen = []
    for amount in (10, 87):
        bob.bet(amount)
        assert bob.seat.placed == amount * 100
        seen.append(seen_by_the_others(ann))
        bob.decide(playing.take_back)
    for view in (*seen[0], *seen[1]):  # each bet is a new decision
        view["seats"] = [seat._replace(decision="") for seat in view["seats"]]
    assert seen[0] == seen[1]


def test_a_plan_and_the_coachs_switches_change_no_one_elses_view(deck):
    deck("T 6 6 9 5 T 2 2 2")
    ann, bob = gather()
    all_bet(ann, bob)
    before = seen_by_the_others(ann)
    bob.call(coaching.point_out_mistakes, on=True)
    bob.call(coaching.practise_counting, on=True)
    bob.decide(playing.plan, move="stand")
    assert (bob.seat.plan, bob.table.coaching.corrected) == ("stand", True)
    assert bob.seat.seen
    assert seen_by_the_others(ann) == before
    ann.move("stand")
    assert (len(bob.seat.choices), ann.table.seats[1].choices) == (1, ())
