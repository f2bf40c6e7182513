"""At a table with no clock, Ann the host walks off with her page open."""

import pytest

from tables.common.refusals import Refusal
from tables.models import Round
from tables.play.services import chat, hosting, presence, seating

from ..cast import Person, all_bet, gather, start_match, sweep
from ..visitors import press, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


def wait(clock, seconds, anyone):
    clock.shift(seconds)
    presence.mark_seen(seat_ids=[seat.id for seat in anyone.table.seats])
    sweep()


def refused(person, service, **options):
    with pytest.raises(Refusal, match="Only the host"):
        person.call(service, **options)


def test_after_a_minute_anyone_may_deal_without_her_and_need_not_again(deck, clock):
    deck("T 9 9 9", "T 9 9 9")
    ann, bob = gather(clock_seconds=None)
    wait(clock, 600, bob)  # no one is kept waiting until a bet is down
    bob.bet()
    wait(clock, 59, bob)
    refused(bob, hosting.deal_now)
    wait(clock, 1, bob)
    assert ann.row.due_at is None
    bob.call(hosting.deal_now)
    bob.move("stand")
    assert bob.bet().public.in_play
    assert (ann.seat.sitting_out, ann.seat.view.host, ann.chips) == (True, True, 1000)


@pytest.mark.parametrize(
    ("cards", "ann_does", "bob_does", "moves"),
    [
        ("T T 9 9 9 9", [], [], ["stand"]),
        ("T T A 9 9 7", [], ["decline"], ["decline", "stand"]),
        ("8 T 9 8 9 9 T T", ["split"], [], ["stand", "stand"]),
    ],
    ids=["a move", "insurance", "split hands"],
)
def test_one_press_finishes_her_round(deck, clock, cards, ann_does, bob_does, moves):
    deck(cards)
    ann, bob = gather(clock_seconds=None)
    all_bet(ann, bob)
    ann.move(*ann_does)
    bob.move(*bob_does)
    refused(bob, hosting.stand_for, decision=ann.seat.decision)
    wait(clock, 60, bob)
    bob.call(hosting.stand_for, decision=ann.seat.decision)
    row = Round.objects.get()
    made = zip(row.record["moves"], row.movers, strict=True)
    assert [move for (_, move), by in made if by == "other"] == moves
    assert "stand" in bob.seat.moves


@pytest.mark.parametrize(
    ("cards", "ann_bets", "bob_does", "button"),
    [
        ("T 9 9 9", False, [], "Deal without Ann"),
        ("T T 9 9 9 9", True, [], "Stand for Ann"),
        ("T T A 9 9 7", True, ["decline"], "Stand for Ann"),
    ],
    ids=["a bet", "a move", "insurance"],
)
def test_the_button_appears_by_itself(deck, clock, cards, ann_bets, bob_does, button):
    deck(cards)
    ann, bob = gather(clock_seconds=None)
    all_bet(*[ann] * ann_bets, bob)
    bob.move(*bob_does)
    wait(clock, 59, bob)
    assert button not in words(table_page(bob))
    wait(clock, 1, bob)
    press(bob, button)
    assert "stand" in bob.seat.moves


def test_any_sign_of_life_starts_the_minute_again_and_one_press_brings_her_back(deck, clock):
    deck("T 9 9 9")
    ann, bob = gather(clock_seconds=None)
    bob.bet()
    wait(clock, 60, bob)
    ann.call(chat.say, text="one moment")
    wait(clock, 59, bob)
    refused(bob, hosting.deal_now)
    wait(clock, 1, bob)
    bob.call(hosting.deal_now)
    bob.move("stand")
    ann.call(seating.sit_out, seat_id="", out=False)
    assert not bob.bet().public.in_play


def test_a_newcomer_has_a_minute_of_their_own(clock):
    _, bob = gather(clock_seconds=None)
    bob.bet()
    wait(clock, 60, bob)
    Person("Cy", bob.token).sit()
    refused(bob, hosting.deal_now)


def test_choosing_to_sit_out_the_next_round_does_not_stand_this_one(deck):
    deck("T T 9 9 9 9")
    ann, bob = gather(clock_seconds=None)
    all_bet(ann, bob)
    ann.call(seating.sit_out, seat_id="", out=True)
    assert ann.seat.moves


def test_a_host_need_not_deal_without_a_slow_guest_every_round(deck, clock):
    deck("T 9 9 9", "T 9 9 9", "T 9 9 9")
    ann, bob = gather(clock_seconds=None)
    for seconds, sits_out in [(29, False), (30, False), (30, True)]:
        ann.bet()
        wait(clock, seconds, ann)
        ann.call(hosting.deal_now)
        ann.move("stand")
        assert bob.seat.sitting_out is sits_out


def test_where_a_clock_runs_it_alone_decides(clock):
    _, bob = gather(clock_seconds=120)
    bob.bet()
    wait(clock, 60, bob)
    refused(bob, hosting.deal_now)


def test_no_one_acts_for_another_in_a_match(clock):
    _, bob = start_match(clock_seconds=120)
    bob.bet()
    wait(clock, 60, bob)
    with pytest.raises(Refusal):
        bob.call(hosting.deal_now)
    assert not bob.table.in_play
