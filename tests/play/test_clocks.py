import pytest

from tables.common.refusals import Stale
from tables.models import Round
from tables.play.services import clock as clocks
from tables.play.services import presence, seating
from tables.play.snapshot import snapshot

from ..cast import Person, all_bet, gather, sweep

pytestmark = pytest.mark.usefixtures("committed")


def wait(clock, seconds, *present):
    clock.shift(seconds)
    presence.mark_seen(seat_ids=[seat.id for person in present for seat in person.seats])
    sweep()


def test_a_hand_stands_when_its_clock_runs_out_and_the_next_gets_a_whole_one(deck, clock):
    deck("T T 9 9 8 9")
    ann, bob = gather()
    all_bet(ann, bob)
    wait(clock, 29)
    with pytest.raises(Stale):
        clocks.tick(ann.token)
    wait(clock, 1)
    wait(clock, 29, ann, bob)
    assert (Round.objects.get().movers, bool(bob.seat.moves)) == (["clock"], True)


def test_insurance_is_declined_for_all_who_have_not_answered(deck, clock):
    deck("T T T A 9 9 9 7")
    ann, bob, cy = gather("Ann Bob Cy")
    all_bet(ann, bob, cy)
    wait(clock, 20)
    bob.move("insure")
    wait(clock, 10)
    assert Round.objects.get().record["moves"] == [[2, "insure"], [1, "decline"], [3, "decline"]]


def test_the_betting_clock_starts_at_the_first_bet_and_deals_without_the_rest(deck, clock):
    deck("T 9 9 9")
    ann, bob = gather()
    assert ann.row.due_at is None
    ann.bet()
    wait(clock, 30)
    assert (bool(ann.seat.moves), bob.seat.playing, bob.chips) == (True, False, 1000)


def test_two_timeouts_in_a_row_sit_a_player_out_and_one_click_brings_them_back(deck, clock):
    deck(*["T 9 9 9"] * 3)
    ann, bob = gather()
    for expected in (False, True):
        ann.bet()
        wait(clock, 30, ann, bob)
        ann.move("stand")
        assert bob.seat.sitting_out is expected
    ann.bet()
    ann.move("stand")
    bob.call(seating.sit_out, seat_id=str(bob.seat.id), out=False)
    assert bob.seat.awaited


def test_a_clock_starts_when_a_second_device_sits_down(deck, clock):
    deck("T 9 9 9")
    (ann,) = gather("Ann")
    ann.bet()
    wait(clock, 50)
    Person("Bob", ann.token).sit()
    wait(clock, 29, ann)
    assert ann.seat.moves
    wait(clock, 1, ann)
    assert not ann.table.in_play


def test_a_table_may_have_no_clock(deck):
    deck("T T 9 9 8 9")
    ann, bob = gather(clock_seconds=None)
    all_bet(ann, bob)
    assert ann.table.deadline is None


def test_the_others_see_who_is_disconnected_and_the_host_role_passes_on(clock):
    ann, bob = gather()
    wait(clock, 59, bob)
    assert ann.seat.view.state == ""
    wait(clock, 1, bob)
    assert (ann.seat.view.state, ann.seat.view.host) == ("Disconnected", True)
    wait(clock, 240, bob)
    assert bob.seat.view.host
    assert not presence.note_visit(snapshot(ann.token), ann.player.pk).public.seats[0].view.away


def test_an_idle_seat_is_freed_with_its_hand_settled_and_its_chips_kept(deck, clock):
    deck("T 9 9 9")
    (ann,) = gather("Ann")
    ann.bet()
    wait(clock, 30 * 60, ann)
    assert (ann.seats, ann.player.sittings.get().ending) == ([], "idle")
    assert (clocks.due_tables(), presence.tables_with_absentees()) == ([], [])
    assert ann.sit().chips == 1010
