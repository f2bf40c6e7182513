import pytest

from tables.coach.solutions import solution
from tables.models import Round, Seat
from tables.play.services import bots, hosting, seating

from ..cast import Person, gather, sweep

pytestmark = pytest.mark.usefixtures("committed")


@pytest.fixture
def ann(clock):
    (ann,) = gather("Ann", seats=2)
    ann.call(bots.fill_seats)
    assert solution(ann.table.rules, for_play=True, wait=120)
    return ann


def test_a_bot_flat_bets_and_plays_the_chart_at_a_human_pace(ann, deck, clock):
    deck("T 6 6 9 5 T T 2")
    ann.bet(100)
    ann.move("stand")
    sweep()
    assert ann.table.in_play
    clock.shift(2)
    sweep()
    row, bot = Round.objects.get(), ann.table.seats[1].view
    assert (row.record["moves"][1], row.movers) == ([2, "double"], ["player", "bot"])
    assert (bot.name, bot.chips) == ("Ace (bot)", 101_000)


def test_bots_never_play_on_without_a_person(ann, deck):
    ann.call(seating.sit_out, seat_id=str(ann.seat.id), out=True)
    assert (ann.row.due_at, Round.objects.count()) == (None, 0)
    deck("T T 6 9 9 T 2")
    ann.call(seating.sit_out, seat_id=str(ann.seat.id), out=False)
    ann.bet()
    ann.leave()
    assert (Seat.objects.count(), ann.table.in_play, ann.row.due_at) == (0, False, None)


@pytest.mark.parametrize("in_mid_round", [False, True])
def test_a_bot_gives_way_to_a_person(ann, deck, in_mid_round):
    deck("T T 6 9 9 T 2")
    if in_mid_round:
        ann.bet()
    Person("Bob", ann.token).sit()
    if in_mid_round:
        ann.move("stand")
    assert [(s.view.position, s.view.name) for s in ann.table.seats] == [(1, "Ann"), (2, "Bob")]


@pytest.mark.parametrize("why", ["a person wants it", "the last person leaves", "it closes"])
def test_a_bot_that_is_giving_up_its_seat_still_plays_the_chart(ann, deck, why):
    deck("T 4 6 9 3 T 4 2 T")  # 7 against a 6 draws to 11 and 13, and there the chart stands
    ann.bet()
    if why == "a person wants it":
        Person("Bob", ann.token).sit()
        ann.move("stand")
    else:
        ann.call(hosting.close if why == "it closes" else seating.leave)
    row = Round.objects.get()
    assert row.record["moves"][1:] == [[2, "hit"], [2, "hit"], [2, "stand"]]
    assert row.movers[1:] == ["bot"] * 3


def test_a_leaving_bot_with_no_chart_yet_works_out_its_own_hand(ann, deck, monkeypatch):
    monkeypatch.setattr("tables.play.steps.bots.solution", lambda *args, **options: None)
    deck("T 4 6 9 3 T 4 2 T")  # a dealer would draw on that 13
    ann.bet()
    ann.leave()
    assert Round.objects.get().record["moves"][1:] == [[2, "hit"], [2, "hit"], [2, "stand"]]


def test_a_rookie_makes_a_beginners_mistake_at_an_open_table(deck, clock, solved):
    (ann,) = gather("Ann", seats=2)
    ann.call(bots.fill_seats, level="rookie")
    deck("T T 9 9 5 T")
    ann.bet()
    ann.leave()
    assert Round.objects.get().record["moves"][1:] == [[2, "stand"]]  # on 15 against a 9
