import pytest

from tables.clubs import next_game
from tables.common.refusals import Refusal
from tables.models import Round, Setup
from tables.play.services import hosting, presence
from tables.play.snapshot import snapshot

from ..cast import Person, all_bet, gather, sweep
from ..visitors import press

pytestmark = pytest.mark.usefixtures("committed")


@pytest.mark.parametrize(
    ("service", "options"),
    [
        (hosting.remove, {"seat_id": "1"}),
        (hosting.mute, {"seat_id": "1", "muted": True}),
        (hosting.lock, {"locked": True}),
        (hosting.deal_now, {}),
        (hosting.stand_for, {"decision": "1-0"}),
        (hosting.close, {}),
        (next_game.bring_everyone, {"setup": Setup()}),
    ],
)
def test_only_the_host_may(service, options):
    _, bob = gather()
    with pytest.raises(Refusal, match="Only the host"):
        bob.call(service, **options)


def test_a_removed_player_is_paid_what_they_win_and_cannot_sit_again(deck):
    deck("T T 9 7 T 9")
    ann, bob = gather()
    all_bet(ann, bob)
    ann.call(hosting.remove, seat_id=str(bob.seat.id))
    ann.move("stand")
    assert bob.chips == 1010
    with pytest.raises(Refusal, match="removed you"):
        bob.sit("Not Bob")


def test_a_lock_keeps_out_newcomers_but_not_those_who_come_back():
    ann, bob = gather()
    ann.call(hosting.lock, locked=True)
    bob.leave()
    with pytest.raises(Refusal, match="locked"):
        Person("Cy", ann.token).sit()
    assert bob.sit().seat


def test_the_host_deals_now_and_stands_for_one_who_keeps_them_waiting(deck, clock):
    deck("T 9 9 9")
    ann, bob = gather(clock_seconds=None)
    bob.bet()
    ann.call(hosting.deal_now)
    with pytest.raises(Refusal, match="Bob is still here"):
        ann.call(hosting.stand_for, decision=bob.seat.decision)
    clock.shift(30)
    ann.call(hosting.stand_for, decision=bob.seat.decision)
    assert (Round.objects.get().movers, bob.chips) == (["host"], 1010)


def test_closing_settles_the_round_in_play(deck):
    deck("T T 9 7 T 9")
    ann, bob = gather()
    all_bet(ann, bob)
    closed = ann.call(hosting.close).public
    assert (closed.closed, closed.seats, ann.chips, bob.chips) == (True, (), 990, 1010)
    with pytest.raises(Refusal, match="closed"):
        bob.sit()


def test_closing_loses_no_undealt_bet():
    ann, bob = gather()
    bob.bet(100)
    ann.call(hosting.close)
    assert bob.chips == 1000


def test_the_host_brings_everyone_to_a_new_table_or_no_one():
    ann, _ = gather()
    with pytest.raises(Refusal, match="at least 2 seats"):
        ann.call(next_game.bring_everyone, setup=Setup(seats=1))
    new = ann.call(next_game.bring_everyone, setup=Setup(starting_chips=50))
    seats = snapshot(new.token).public.seats
    assert [(s.view.name, s.view.chips) for s in seats] == [("Ann", 5000), ("Bob", 5000)]


def disconnect(clock, *others):
    clock.shift(60)
    presence.mark_seen(seat_ids=[person.seat.id for person in others])
    sweep()


def test_anyone_may_move_on_a_disconnected_host_who_then_sits_out(deck, clock):
    deck("T T 9 9 9 9", "T 9 9 9")
    ann, bob = gather(clock_seconds=None)
    all_bet(ann, bob)
    with pytest.raises(Refusal, match="Only the host"):
        bob.call(hosting.stand_for, decision=ann.seat.decision)
    disconnect(clock, bob)
    press(bob, "Stand for Ann")
    bob.move("stand")
    assert Round.objects.get().movers == ["other", "player"]
    bob.bet()
    press(bob, "Deal without Ann")
    assert (bool(bob.seat.moves), ann.seat.sitting_out) == (True, True)
