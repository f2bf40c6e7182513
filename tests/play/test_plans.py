import pytest

from tables.coach import services
from tables.common.refusals import Refusal, Stale
from tables.models import Mistake, Round
from tables.play.services import playing
from tables.play.viewer import Viewer
from tables.room.regions import regions
from tables.room.scene import scene

from ..cast import all_bet, gather, sweep
from ..visitors import press, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


@pytest.fixture
def dealt(deck):
    deck("T 6 6 9 5 T 2 2 2")
    people = gather()
    all_bet(*people)
    return people


def plan(person, move):
    person.decide(playing.plan, move=move)


def test_a_plan_is_played_in_turn_and_graded_as_my_own(dealt, solved):
    ann, bob = dealt
    press(bob, "Plan to double")
    press(bob, "Plan to stand")
    assert Round.objects.get().movers == []
    ann.move("stand")
    row = Round.objects.get()
    assert (row.record["moves"][1], row.movers) == ([2, "stand"], ["player", "player"])
    services.grade_some()
    assert Mistake.objects.get().player == bob.player


def test_only_the_first_move_is_planned_and_a_plan_can_be_withdrawn(dealt):
    ann, bob = dealt
    plan(bob, "stand")
    press(bob, "Withdraw")
    ann.move("stand")
    plan(bob, "hit")  # the tap came as the turn did
    assert (str(bob.seat.view.hands[0].total), bob.seat.plan) == ("13", "")
    for person in dealt:
        with pytest.raises(Stale):
            plan(person, "stand")


def test_no_one_else_is_shown_a_plan(dealt):
    ann, bob = dealt
    before = [regions(scene(ann.token), viewer) for viewer in (Viewer.of(ann.player), Viewer())]
    plan(bob, "double")
    assert [
        regions(scene(ann.token), viewer) for viewer in (Viewer.of(ann.player), Viewer())
    ] == before
    with pytest.raises(Refusal, match="not allowed"):
        plan(bob, "split")


@pytest.mark.parametrize(("quick", "pause"), [(False, 0.6), (True, 0.3)])
def test_a_plan_waits_long_enough_for_the_table_to_follow(deck, clock, settings, quick, pause):
    settings.PACE = 1
    deck("T 6 6 9 5 T 2 2 2")
    ann, bob = gather(quick=quick)
    all_bet(ann, bob)
    assert (ann.row.reveal_until - ann.row.round.dealt_at).total_seconds() == 0.775 * (2 - quick)
    plan(bob, "hit")
    clock.shift(5)
    ann.move("stand")
    for seconds, moves in [(pause - 0.01, 1), (0.02, 2)]:
        assert "Playing your plan: Hit" in words(table_page(bob))
        clock.shift(seconds)
        sweep()
        assert len(Round.objects.get().movers) == moves


@pytest.mark.parametrize("tap_first", [True, False])
def test_a_tap_that_races_the_plan_acts_once(dealt, clock, settings, tap_first):
    ann, bob = dealt
    settings.PACE, decision = 1, bob.seat.decision
    plan(bob, "hit")
    clock.move_to(ann.row.reveal_until)
    ann.move("stand")
    clock.shift(1)
    if tap_first:
        bob.call(playing.move, decision=decision, move="hit")
    sweep()
    for service in (playing.move, playing.plan):
        with pytest.raises(Stale):
            bob.call(service, decision=decision, move="hit")
    assert Round.objects.get().record["moves"] == [[1, "stand"], [2, "hit"]]


def test_a_plan_that_has_become_illegal_is_dropped(deck):
    deck("T 6 A 9 5 6")
    ann, bob = gather(starting_chips=20)
    all_bet(ann, bob)
    plan(bob, "double")
    bob.move("insure")
    ann.move("decline", "stand")
    assert (bob.seat.plan, bob.seat.moves[:2], len(Round.objects.get().movers)) == (
        "",
        ("hit", "stand"),
        3,
    )
