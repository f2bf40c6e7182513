import json
from pathlib import Path

import pytest

from tables.engine.money import chips
from tables.engine.moves import legal_moves
from tables.engine.record import Record, replay
from tables.engine.state import Phase
from tables.words.results import results
from tables.words.story import tell

from .hands import play, stack

WORKED = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/rounds.jsonl").read_text().splitlines()
]
NO_HOLE = {"hole_card": False, "surrender": False}


def offered(round_, seat=0):
    return " ".join(legal_moves(round_, seat))


@pytest.mark.parametrize("worked", WORKED, ids=lambda worked: worked["name"])
def test_a_worked_round(worked):
    assert replay(Record.from_json(worked)).to_json() == worked["expect"]


@pytest.mark.parametrize(
    ("cards", "moves", "options", "expected"),
    [
        ("8 9 8 7", "", {}, "hit stand double split surrender"),
        ("K 9 T 7", "", {}, "hit stand double split surrender"),
        ("8 9 8 7", "", {"holding": 19}, "hit stand surrender"),
        ("8 9 8 7", "", {"max_hands": 1, "double": "none"}, "hit stand surrender"),
        ("5 9 4 7", "", {"double": "9-11"}, "hit stand double surrender"),
        ("5 9 4 7", "", {"double": "10-11"}, "hit stand surrender"),
        ("A 9 8 7", "", {"double": "9-11"}, "hit stand surrender"),
        ("2 9 3 7 2", "hit", {}, "hit stand"),
        ("8 9 8 7 3", "split", {}, "hit stand double"),
        ("8 9 8 7 3", "split", {"double_after_split": False}, "hit stand"),
        ("8 9 8 7 8", "split", {"max_hands": 2}, "hit stand double"),
        ("A 9 A 7 A", "split", {"resplit_aces": True}, "stand split"),
        ("T A 6 7", "", {}, "insure decline"),
        ("T A 6 7", "insure", {}, "hit stand double surrender"),
        ("T A 6 7", "", {"holding": 14}, "hit stand surrender"),
        ("A A K 7", "", {"holding": 10}, "even_money decline"),
        ("A A K 7", "", {"natural_pays": "6:5"}, "insure decline"),
    ],
)
def test_the_moves_on_offer(cards, moves, options, expected):
    assert offered(play(cards, moves, **options)) == expected


def test_a_split_ace_that_draws_an_ace_ends_when_the_seat_cannot_pay_to_split_again():
    round_ = play("A 9 A 9 A 9", "split", holding=20, resplit_aces=True)
    assert round_.finished
    assert round_.seats[0].net == 0


def test_a_split_hand_is_played_out_before_the_next_gets_its_card():
    round_ = play("8h 9 8d T 3 5", "split hit")
    assert [hand.cards for hand in round_.seats[0].hands] == [stack("8h 3 5"), stack("8d")]


def test_insurance_is_answered_in_any_order_and_play_waits_for_all():
    round_ = play("T T A 9 9 K", "2:insure", seats=2)
    assert (round_.phase, offered(round_, 0), offered(round_, 1)) == (
        Phase.INSURANCE,
        "insure decline",
        "",
    )


def test_without_a_hole_card_open_insurance_makes_the_dealer_take_one_card():
    round_ = play("T A 6 K 2 9", "insure hit", **NO_HOLE)
    assert round_.dealer.cards == stack("A 2")
    assert round_.seats[0].net == chips(-15)


def test_without_a_hole_card_the_dealer_takes_nothing_when_all_are_bust():
    assert play("T 5 6 K 2", "hit", **NO_HOLE).dealer.cards == stack("5")


@pytest.mark.parametrize(("cards", "moves"), [("A 5 K 6 9", ""), ("T 5 6 6 9", "surrender")])
def test_the_dealer_does_not_draw_against_a_hand_that_needs_no_total(cards, moves):
    assert play(cards, moves).dealer.cards == stack("5 6")


def test_a_dealers_natural_beats_a_drawn_21():
    assert play("7 T 7 7 A", "hit", **NO_HOLE).seats[0].net == chips(-10)


def test_natural_against_natural_loses_when_the_dealer_wins_ties():
    assert play("A K K A", dealer_wins_ties=True).seats[0].net == chips(-10)


def test_a_win_at_3_to_2_is_paid_on_the_doubled_stake():
    assert play("6 9 5 9 T", "double", win_pays="3:2").seats[0].net == chips(30)


@pytest.mark.parametrize(
    ("cards", "moves", "options", "expected"),
    [
        ("T 9 9 9", "stand", {"bet": 25}, ["19 beats 18: you win 25"]),
        ("T 9 7 9", "stand", {}, ["17 loses to 18: you lose 10"]),
        ("T 9 8 9", "stand", {}, ["18 ties 18: a push, you keep your bet"]),
        ("T 9 7 7 T", "stand", {}, ["The dealer busts with 26: you win 10"]),
        ("T 9 7 9 9", "hit", {}, ["Bust with 26: you lose 10"]),
        ("A 9 K 9", "", {"bet": 5}, ["Blackjack: you win 7.50"]),
        (
            "T 9 8 9",
            "stand",
            {"dealer_wins_ties": True},
            ["18 ties 18, and the dealer wins ties: you lose 10"],
        ),
        (
            "T A 9 K",
            "insure",
            {},
            ["The dealer's blackjack beats 19: you lose 10", "Insurance pays 2 to 1: you win 10"],
        ),
    ],
)
def test_each_result_has_its_reason_and_amount(cards, moves, options, expected):
    round_ = play(cards, moves, **options)
    assert results(round_.seats[0], round_.dealer) == expected


def test_the_story_says_when_an_ace_changes():
    round_ = play("A 9 6 9 9c", "hit")
    told = [line for event in round_.events for line in tell(event, ["Sam"])]
    assert told[-2:] == [
        "Sam has the ace of spades and the six of spades: soft 17",
        "Sam draws the nine of clubs: 16. The ace now counts 1",
    ]
