import csv
import json
import re

import pytest
from django.urls import reverse

from tables.coach.grades import report_card
from tables.coach.solutions import solution
from tables.engine.record import Record, replay
from tables.engine.rules import Rules
from tables.engine.side_bets import USUAL_PAYS
from tables.models import Round, Seat, Transfer
from tables.play.services import hosting, operator, playing

from ..cast import gather, grade_all, start_challenge, start_match
from ..visitors import act, browser_of, form_on, luck_and_skill, press, table_page, words

pytestmark = pytest.mark.usefixtures("audited")

OFFERED = {"side_bets": USUAL_PAYS}
ALL_THREE = {"pairs": 5, "three_card": 2, "dealer_bust": 3}


def circles(page):
    return {key: form_on(page, "Place bet")[1].get(key) for key in ALL_THREE}


def test_a_plain_table_says_nothing_of_side_bets_and_refuses_them():
    (ann,) = gather("Ann")
    assert not re.search("side-bets|Pairs|pay-tables|circles", table_page(ann).text)
    assert "Pairs: this table does not offer" in words(act(ann, "bet", bet="10", pairs="5"))
    assert ann.chips == 1000


def test_each_offer_shows_its_pay_table_and_its_cost():
    (ann,) = gather("Ann", rules={"decks": 1, "side_bets": {"pairs": [25, 30, 11]}})
    shown = words(table_page(ann))
    assert "A pair in one colour 30 to 1" in shown
    assert "Pairs wins 8 chips in 100" in shown
    assert not re.search("A pair in one suit|Dealer bust", shown)
    assert "Dealer bust loses 6 chips in 100" in words(table_page(gather("Bob", OFFERED)[0]))


def test_a_round_pays_at_the_deal_and_at_the_end_and_the_whole_table_sees(deck):
    deck("8h T 6c 8d 9 6 2 K")
    ann, bob = gather(rules=OFFERED)
    press(ann, "Place bet", bet="10", pairs=" $5 ", three_card="2", dealer_bust="3")
    assert (ann.chips, bob.table.seats[0].view.bet) == (980, 1000)
    bob.bet()
    assert (ann.chips, bob.table.seats[0].view.bet) == (1045, 1000)
    assert 'data-cards="A pair in one colour" data-net="+60"' in table_page(bob).text
    ann.move("stand")
    bob.move("stand")
    assert ann.chips == 1000 + 60 - 2 + 6 + 10
    assert re.search(r"A bust with 4 cards pays 2 to 1: \W?Ann\W? wins 6", words(table_page(bob)))
    assert "Side bets: you win 64" in words(table_page(ann))
    assert circles(table_page(ann)) == {key: str(stake) for key, stake in ALL_THREE.items()}


def test_the_longest_odds_are_paid(deck):
    deck("7h 7h 7h T")
    (ann,) = gather("Ann", {"side_bets": {"pairs": [1000] * 3, "three_card": [1000] * 5}})
    ann.bet(100, side_bets={"pairs": 100, "three_card": 100})
    ann.move("stand")
    assert ann.chips == 1000 + 200_000 - 100


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"pairs": "11"}, "Pairs: a side bet is from 1 up to your bet of 10."),
        ({"dealer_bust": "-1"}, "Dealer bust: a side bet is from 1 up to"),
        ({"three_card": "2.5"}, "Three cards: Use whole chips"),
        ({"pairs": "10", "dealer_bust": "6"}, "come to 26, and you have only 25."),
    ],
)
def test_a_refusal_gives_its_reason_stakes_nothing_and_keeps_what_was_typed(typed, reason):
    (ann,) = gather("Ann", OFFERED, starting_chips=25)
    url, fields = form_on(table_page(ann), "Place bet")
    page = browser_of(ann).post(url, fields | typed | {"bet": "10"})
    assert reason in words(page)
    assert circles(page) == dict.fromkeys(ALL_THREE, "") | typed
    assert not Transfer.objects.filter(kind="bet").exists()


def test_a_nought_or_a_blank_is_no_side_bet_and_a_second_tap_stakes_nothing_more():
    ann, _ = gather(rules=OFFERED)
    post = {"decision": ann.seat.decision, "bet": "10", "pairs": "0", "three_card": " "}
    for _ in range(2):
        act(ann, "bet", **post, dealer_bust="4")
    assert (ann.chips, Seat.objects.get(pk=ann.seat.id).side_bets) == (986, {"dealer_bust": 400})


@pytest.mark.parametrize(
    "undo",
    [
        lambda ann: press(ann, "Take back 20"),
        lambda ann: ann.leave(),
        lambda ann: ann.call(hosting.close),
        lambda ann: operator.change_limits(ann.token, min_bet=25),
    ],
)
def test_side_bets_come_back_with_the_bet(undo):
    ann, _ = gather(rules=OFFERED)
    ann.bet(side_bets=ALL_THREE)
    undo(ann)
    assert (ann.chips, ann.bankroll.stake) == (1000, 0)


def test_a_bet_made_after_taking_back_has_only_its_own_side_bets():
    ann, _ = gather(rules=OFFERED)
    ann.bet(side_bets=ALL_THREE)
    ann.decide(playing.take_back)
    operator.change_limits(ann.token, min_bet=1, max_bet=4)
    assert circles(table_page(ann)) == {"pairs": "4", "three_card": "2", "dealer_bust": "3"}
    ann.bet(4)
    assert ann.chips == 996


def test_side_bets_are_not_made_ready_beyond_the_chips_that_are_left(deck):
    deck("Th 9 7c 9")
    (ann,) = gather("Ann", OFFERED, starting_chips=35)
    ann.bet(side_bets=ALL_THREE)
    ann.move("stand")
    assert (ann.chips, circles(table_page(ann))) == (15, dict.fromkeys(ALL_THREE, ""))


def test_someone_who_leaves_in_a_round_is_still_paid_for_the_bust(deck):
    deck("T T 6 9 9 T K")
    ann, bob = gather(rules=OFFERED)
    ann.bet(side_bets={"dealer_bust": 10})
    bob.bet()
    ann.leave()
    bob.move("stand")
    assert ann.chips == 1020


def test_each_person_on_a_shared_device_has_their_own():
    phone, _ = gather(rules=OFFERED)
    phone.sit("Cy")
    phone.bet(side_bets=ALL_THREE)
    assert circles(table_page(phone)) == dict.fromkeys(ALL_THREE, "")
    assert "Take back 20 for Ann" in words(table_page(phone))


def test_contests_leave_side_bets_out():
    entrant = start_challenge(rules=Rules(**OFFERED))[1]
    for person in start_match(rules=OFFERED)[0], entrant:
        assert person.table.rules.side_bets == ()
        assert "does not offer" in words(act(person, "bet", bet="10", pairs="5"))


def test_history_counts_side_bets_apart_from_luck(deck):
    deck(*["Th 6c Td T K"] * 2)
    (ann,), (bob,) = gather("Ann", OFFERED), gather("Bob", OFFERED)
    for person, side_bets in ((ann, ALL_THREE), (bob, {})):
        person.bet(side_bets=side_bets)
        person.move("stand")
    solved = solution(Rules(), for_play=True, wait=120)
    sitting, plain = (person.player.sittings.get() for person in (ann, bob))
    for _ in ("fresh", "graded"):
        card = report_card(solved, sitting)
        assert (card.report.side_net, card.luck) == (6100, report_card(solved, plain).luck)
        grade_all()
    browser = browser_of(ann)
    assert luck_and_skill(browser.get(sitting.get_absolute_url()))[3] == "+61"
    step = browser.get(Round.objects.get(table=ann.row).get_absolute_url() + "?step=2")
    assert "A pair in one colour pays 12 to 1" in words(step)

    def download(name):
        return b"".join(browser.get(reverse(name)).streaming_content).decode("utf-8-sig")

    (row,) = csv.DictReader(download("hands_csv").splitlines())
    assert list(row.items())[-2:] == [("side_bets", "10.00"), ("side_bets_net", "61.00")]
    assert (row["stake"], row["net"], row["chips_after"]) == ("10.00", "10.00", "1071.00")
    record = json.loads(download("round_records"))
    assert record["seats"][0]["side_bets"] == ALL_THREE
    assert replay(Record.from_json(record)).to_json() == record["expect"]
