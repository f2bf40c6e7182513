import json
from pathlib import Path

import pytest

from tables.engine.errors import RecordError, RulesError
from tables.engine.money import chips
from tables.engine.moves import legal_moves
from tables.engine.record import Record, replay
from tables.engine.rules import Rules

from .hands import play

LINES = (Path(__file__).parents[1] / "data/variant_rounds.jsonl").read_text().splitlines()
WORKED = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("worked", WORKED, ids=lambda worked: worked["name"])
def test_a_worked_round(worked):
    assert replay(Record.from_json(worked)).to_json() == worked["expect"]


@pytest.mark.parametrize("variant", ["spanish", "free_bet"])
@pytest.mark.parametrize(
    ("key", "value"), [("hole_card", False), ("win_pays", "3:2"), ("max_cards", 5)]
)
def test_a_rule_that_a_variant_cannot_have_is_named(variant, key, value):
    with pytest.raises(RulesError) as caught:
        Rules.from_json({"variant": variant, key: value})
    assert caught.value.key == key


def test_a_ten_in_a_spanish_record_is_an_error():
    record = WORKED[0]
    with pytest.raises(RecordError, match='"10h" is a ten'):
        Record.from_json(record | {"cards": [*record["cards"], "10h"]})


@pytest.mark.parametrize(
    ("cards", "moves", "won"),
    [
        ("6h 9 7d 9 8c", "hit", 15),
        ("8h 9 6h 9 7h", "hit", 20),
        ("7 9 7 9 7", "hit", 30),
        ("2 9 3 9 4 2 4 6", "hit hit hit hit", 20),
        ("2 9 3 9 4 2 4 2 2 2", "hit hit hit hit hit hit", 30),
        ("2 9 3 9 4 2 K", "hit hit double", 20),
        ("7h 9 7d 9 7h 7h 2", "split hit stand", 20 - 10),
    ],
)
def test_what_a_spanish_21_is_paid(cards, moves, won):
    round_ = play(cards, moves, variant="spanish", dealer_wins_ties=True)
    assert round_.seats[0].net == chips(won)


@pytest.mark.parametrize(
    ("variant", "cards", "moves", "options", "expected"),
    [
        ("spanish", "2 9 3 7 4", "hit", {}, "hit stand double"),
        ("spanish", "2 9 3 7 4", "hit", {"double": "10-11"}, "hit stand"),
        ("spanish", "2 9 3 7 4", "double", {"surrender": False}, "stand rescue"),
        ("spanish", "A 9 A 7 A", "split", {}, "hit stand double"),
        ("spanish", "A 9 A 7 A", "split", {"resplit_aces": True}, "hit stand double split"),
        ("spanish", "A 9 A 7 2", "split", {"double_after_split": False}, "hit stand"),
        ("spanish", "A 9 A 7 K 5", "split", {"holding": 20}, "hit stand double"),
        ("spanish", "A A K 7", "", {}, ""),
        ("free_bet", "5 9 5 7", "", {"holding": 10}, "hit stand double split surrender"),
        ("free_bet", "K 9 K 7", "", {"holding": 10}, "hit stand surrender"),
        ("free_bet", "4 9 5 7", "", {"double": "10-11"}, "hit stand surrender"),
        ("free_bet", "2 9 3 7 5", "hit", {}, "hit stand"),
        ("free_bet", "5 9 5 7 5", "split", {"max_hands": 2, "holding": 10}, "hit stand double"),
    ],
)
def test_the_moves_on_offer(variant, cards, moves, options, expected):
    round_ = play(cards, moves, variant=variant, **options)
    assert " ".join(legal_moves(round_, 0)) == expected


def test_a_free_hand_that_pays_to_double_risks_one_bet_to_win_two():
    won = play("2 K 2 7 K 6 K", "split stand double", variant="free_bet").seats[0].hands[1]
    lost = play("2 K 2 9 K 6 K", "split stand double", variant="free_bet").seats[0].hands[1]
    assert (won.stake, won.free) == (chips(10), chips(10))
    assert (won.net, lost.net) == (chips(20), chips(-10))


def test_a_dealers_22_pushes_all_but_a_natural_even_where_the_dealer_wins_ties():
    round_ = play("A 5 6 K 6 K 9 6", "2:double", seats=2, variant="free_bet", dealer_wins_ties=True)
    assert [seat.net for seat in round_.seats] == [chips(15), 0]
