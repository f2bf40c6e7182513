"""Ann and Bob play on one phone."""

import pytest

from tables.accounts import services
from tables.common.refusals import Refusal
from tables.models import Bankroll
from tables.play import access
from tables.play.services import chat, seating

from ..cast import Person, all_bet, gather, play_round, sweep
from ..visitors import act, browser_of, form_on, press, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


@pytest.fixture
def phone():
    return gather("Ann")[0].sit("Bob")


@pytest.fixture
def bob_has_lost(phone, deck):
    deck("T T 9 9 7 9")
    phone.bet(10)
    phone.bet(50)
    phone.move("stand", "stand")


def chips(person):
    return {seat.view.name: seat.view.chips / 100 for seat in person.seats}


@pytest.mark.usefixtures("bob_has_lost")
def test_a_new_name_starts_afresh_and_one_who_returns_has_their_own_chips(phone):
    phone.call(chat.say, text="ouch", seat_id=str(phone.seat_of("Bob").id))
    phone.free("Bob")
    phone.sit("Cy")
    press(phone, "Seat Bob again")
    assert chips(phone) == {"Ann": 1010, "Cy": 1000, "Bob": 950}
    assert [(row.name, row.rounds) for row in phone.table.leaders] == [
        ("Ann", 1),
        ("Cy", 0),
        ("Bob", 1),
    ]
    assert [line.name for line in phone.table.feed if line.text == "ouch"] == ["Bob"]


@pytest.mark.usefixtures("bob_has_lost")
def test_when_all_have_left_each_is_offered_by_name(phone):
    phone.leave()
    press(phone, "Seat Bob again")
    assert chips(phone) == {"Bob": 950}
    phone.player.refresh_from_db()
    assert phone.player.name == "Ann"


def test_a_new_name_never_takes_over_a_leavers_live_hand(phone, deck):
    deck("T T 9 9 7 9")
    all_bet(phone, phone)
    phone.free("Bob")
    phone.sit("Cy")
    assert (phone.seat_of("Cy").view.hands, chips(phone)["Cy"]) == ((), 1000)
    phone.sit("BOB")
    assert str(phone.seat_of("Bob").view.hands[0].total) == "17"


@pytest.mark.parametrize("name", ["Sam", "W" * 24])
def test_a_second_sam_returns_to_their_own_chips(name):
    _, sam = gather([name, name])
    sam.leave()
    services.set_name(player=sam.player, name="Someone else")
    press(sam, "Sit down")
    assert ([*chips(sam)], Bankroll.objects.count()) == ([f"{name} (2)"], 2)


@pytest.mark.usefixtures("bob_has_lost")
def test_no_number_of_new_names_hides_a_loss(phone):
    phone.free("Bob")
    for number in range(access.MOST_NAMES - 2):
        phone.sit(f"Kid {number}").free(f"Kid {number}")
    with pytest.raises(Refusal, match=f"limit is {access.MOST_NAMES} names"):
        phone.sit("One more")
    Person("Cy", phone.token).sit()
    assert "Bob −50" in words(table_page(phone))


def test_each_bet_has_a_take_back_that_names_it(phone):
    Person("Cy", phone.token).sit()
    phone.bet(10)
    assert "Take back 10 for Ann" in words(table_page(phone))  # while Bob is still to bet
    phone.bet(50)
    press(phone, "Take back 50 for Bob")
    assert chips(phone) == {"Ann": 990, "Bob": 1000}


def test_a_refused_bet_is_not_left_in_the_next_persons_box(phone):
    first = phone.seat.decision
    phone.bet(500)
    page = browser_of(phone).post(f"/t/{phone.token}/bet/", {"decision": first, "bet": "500"})
    assert form_on(page, "Place bet")[1]["bet"] == "5"


def test_im_back_brings_back_everyone_and_one_can_come_back_alone(phone):
    phone.call(seating.sit_out, seat_id="", out=True)
    press(phone, "I'm back")
    assert [seat.sitting_out for seat in phone.seats] == [False, False]
    act(phone, "sit-out", seat=phone.seat_of("Bob").id, on="")
    press(phone, "Bob is back")
    assert phone.seat_of("Bob").awaited


@pytest.mark.usefixtures("bob_has_lost")
def test_the_front_page_lists_everyone(phone):
    assert "as Ann 1,010 chips as Bob 950 chips" in words(browser_of(phone).get("/"))


def test_one_person_wears_the_crown(phone):
    assert [seat.view.host for seat in phone.seats] == [True, False]
    phone.free("Ann")
    assert phone.seat.view.host


def test_a_device_with_two_seats_has_two_bankrolls_and_no_clock(deck):
    deck("T T 9 9 7 9")
    (ann,) = gather("Ann")
    ann.sit("Kid")
    ann.call(seating.sit, name="Kid", holding=1)  # the same form, posted again
    all_bet(ann, ann)
    assert ann.table.deadline is None
    ann.move("stand")
    assert "Kid's turn: 17" in words(table_page(ann))
    ann.move("stand")
    assert [(s.view.name, s.view.chips) for s in ann.seats] == [("Ann", 101_000), ("Kid", 99_000)]
    ann.leave()
    assert ann.sit("kid").seat.view.chips == 99_000


def test_a_broke_seat_on_a_shared_device_is_offered_its_rebuy(deck):
    deck("T T 9 9 7 9")
    (ann,) = gather("Ann", starting_chips=10)
    ann.sit("Kid")
    all_bet(ann, ann)
    ann.move("stand", "stand")
    assert "Out of chips for Kid" in words(table_page(ann))
    ann.call(seating.sit_out, seat_id=str(ann.seat.id), out=True)
    assert ann.seat.view.name == "Ann"


def test_two_on_one_device_who_come_back_in_mid_round_get_their_own_seats(deck):
    deck("T T T 9 9 9 9 9")
    ann, bob = gather()
    bob.sit("Kid")
    for person, amount in [(ann, 10), (bob, 10), (bob, 500)]:
        person.bet(amount)
    bob.leave()
    bob.sit("Kid").sit("Bob")
    assert [(seat.view.name, seat.view.bet) for seat in bob.seats] == [
        ("Bob", 1000),
        ("Kid", 50_000),
    ]


@pytest.fixture
def cy(deck):
    """A rival, who plays first. Ann will have 11, and Bob 20."""
    deck("T 6 T 9 9 5 T 9 T")
    return gather("Cy")[0]


@pytest.fixture
def pair(cy):
    return Person("Ann", cy.token).sit().sit("Bob")


def notices(person):
    return [line.words.replace("\u2068", "").replace("\u2069", "") for line in person.table.feed]


def test_the_second_person_can_bet_first(pair):
    press(pair, "Bob")
    assert "Bob, place your bet" in words(table_page(pair))
    press(pair, "Place bet", bet="50")
    assert chips(pair) == {"Ann": 1000, "Bob": 950}
    assert "Ann, place your bet" in words(table_page(pair))


def test_both_can_plan_and_each_button_says_for_whom(cy, pair):
    all_bet(cy, pair, pair)
    assert "Ann, plan ahead: 11" in words(table_page(pair))
    press(pair, "Plan to double for Ann")
    assert form_on(table_page(pair), "Plan to stand for Ann")  # a second tap stays with her
    press(pair, "Bob")
    assert "Bob, plan ahead: 20" in words(table_page(pair))
    press(pair, "Plan to stand for Bob")
    assert form_on(table_page(pair), "Ann Double")
    cy.move("stand")
    assert cy.row.round.record["moves"] == [[1, "stand"], [2, "double"], [3, "stand"]]
    assert "Ann wins 20 · Bob wins 10" in words(table_page(pair))


def test_a_turn_takes_the_controls_from_someone_who_is_planning(cy, pair):
    all_bet(cy, pair, pair)
    press(pair, "Bob")
    on_its_way = form_on(table_page(pair), "Plan to stand for Bob")
    cy.move("stand")
    browser_of(pair).post(*on_its_way)
    assert "Ann's turn: 11" in words(table_page(pair))
    assert [seat.plan for seat in pair.seats] == ["", "stand"]


def test_no_one_picks_a_seat_on_another_device(cy, pair):
    reply = act(cy, "pick", decision=pair.seat_of("Bob").decision)
    assert (reply["X-Refusal"], pair.seat.view.name) == ("not_your_seat", "Ann")


@pytest.mark.parametrize("holder", ["Ann", "Bob"])
def test_only_whoever_had_the_controls_runs_out_of_time(cy, pair, clock, holder):
    press(pair, holder)
    cy.bet()
    clock.shift(31)
    sweep()
    assert cy.table.in_play
    assert [line for line in notices(cy) if "time" in line] == [f"{holder} ran out of time"]


def test_each_person_has_a_whole_clock_and_taking_back_gains_no_more(cy, pair, clock):
    cy.bet()
    began = cy.row.awaited_since
    for seconds, deadline in [(20, 50), (25, 60), (10, 60)]:
        clock.shift(seconds)
        pair.bet()
        assert (cy.table.deadline - began).total_seconds() == deadline
        press(pair, "Take back 10 for Ann")


def test_each_has_a_whole_clock_for_insurance(deck, clock):
    deck("T T T A 9 9 9 6")
    cy, pair = gather("Cy Ann")
    all_bet(cy, pair.sit("Bob"), pair)
    press(pair, "Bob")
    clock.shift(20)
    press(pair, "No insurance")
    assert (cy.table.deadline - cy.row.awaited_since).total_seconds() == 50
    assert "Ann: insure for 5?" in words(table_page(pair))


def test_someone_who_is_out_of_chips_keeps_no_one_from_betting(deck, clock):
    deck("T T T 9 9 7 9 9", "T 9 9 9")
    cy, pair = gather("Cy Ann", starting_chips=10)
    play_round(cy, pair.sit("Bob"), pair)
    assert "Out of chips for Ann" in words(table_page(pair))
    cy.bet()
    clock.shift(31)
    sweep()
    cy.move("stand")
    assert not any("time" in line for line in notices(cy))
    press(pair, "Bob")
    assert "Bob, place your bet" in words(table_page(pair))
