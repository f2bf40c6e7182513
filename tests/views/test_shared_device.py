"""Ann and Bob play on one phone."""

import pytest

from tables.game import access
from tables.models import Bankroll
from tables.services import chat, play, players, seating
from tables.services.refusals import Refusal

from ..cast import Person, all_bet, gather
from .visitors import act, browser_of, form_on, press, table_page, words

pytestmark = pytest.mark.usefixtures("db")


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
    assert [(row.name, row.rounds) for row in phone.table.standings] == [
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
    assert phone.seat_of("Bob").view.hands[0].total == "17"


@pytest.mark.parametrize("name", ["Sam", "W" * 24])
def test_a_second_sam_returns_to_their_own_chips(name):
    _, sam = gather([name, name])
    sam.leave()
    players.set_name(player=sam.player, name="Someone else")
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


def test_a_new_game_is_no_rebuy_and_starts_at_the_lowest_bet(deck):
    deck("T 9 7 9")
    (ann,) = gather("Ann", starting_chips=100, rebuys=False)
    ann.bet(100)
    ann.move("stand")
    ann.decide(play.new_game)
    assert form_on(table_page(ann), "Place bet")[1]["bet"] == "5"
    for page in (table_page(ann), browser_of().get(f"/t/{ann.token}/history/")):
        assert "1 new game" in words(page)
        assert "rebuy" not in words(page)
