import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.chances.position import Position
from tables.engine.errors import EngineError
from tables.engine.money import chips
from tables.engine.moves import beyond_means, legal_moves
from tables.engine.record import Record, replay
from tables.engine.rules import Rules
from tables.engine.side_bets import SIDE_BETS, USUAL_PAYS, dealer_bust, pairs, three_card
from tables.engine.state import Bet, SideStake
from tables.words.results import brief_results, results
from tables.words.story import tell

from .hands import stack
from .strategies import any_rules
from .test_properties import random_states

ROWS = (Path(__file__).parents[1] / "data/side_bet_rounds.jsonl").read_text().splitlines()
ALL = Rules(side_bets=USUAL_PAYS).to_json()


def record(cards, moves="", *, holding=100, rules=None, **side_bets):
    return {
        "rules": ALL | (rules or {}),
        "seats": [{"chips": holding, "bet": 10, "side_bets": side_bets}],
        "cards": list(stack(cards)),
        "moves": [[1, move] for move in moves.split()],
    }


def play(*args, **options):
    round_, refused = replay(Record.from_json(record(*args, **options)))
    assert not refused
    return round_


@pytest.mark.parametrize("worked", [*map(json.loads, ROWS)], ids=lambda worked: worked["name"])
def test_a_worked_round(worked):
    assert replay(Record.from_json(worked)).to_json() == worked["expect"]


def test_the_first_line_that_fits_is_paid():
    def lines(bet, hands):
        return [bet(hand.split()[:2], hand.split()[2:]) for hand in hands]

    assert lines(pairs, ["8h 8h", "8s 8c", "8h 8c", "Kh Qh"]) == [0, 1, 2, None]
    wins = ["7h 7h 7h", "Ah 3h 2h", "7h 7h 7s", "Qh As Kd", "9h 9h 2h"]
    assert lines(three_card, wins) == [0, 1, 2, 3, 4]
    assert lines(three_card, ["Kh As 2d", "9h Js Qd", "8h 9s Jd", "5h 5s 6d"]) == [None] * 4
    dealers = ["T 6 5", "T 6 6", "2 2 2 2 2 2 K", "2 2 2 2 2 2 2 K", "2 2 2 2 2 2 2 2 K"]
    assert [dealer_bust((), stack(cards)) for cards in dealers] == [None, 0, 4, 5, 5]


def test_winnings_at_the_deal_can_pay_for_insurance():
    won, lost = (play(cards, holding=15, pairs=5) for cards in ("8h A 8s 7", "8h A 9s 7"))
    assert (legal_moves(won, 0), beyond_means(won, 0)) == (("insure", "decline"), ())
    assert "insure" not in legal_moves(lost, 0)
    assert "insure" in beyond_means(lost, 0)


def test_with_no_hole_card_the_dealer_draws_out_for_a_bet_on_the_bust():
    rules = {"hole_card": False, "surrender": False}
    assert play("T 6 6 K T 2", "hit", rules=rules, pairs=1).dealer.cards == stack("6")
    round_ = play("T 6 6 K 2 5 K", "hit", rules=rules, dealer_bust=5)
    assert (round_.dealer.cards, round_.seats[0].chips) == (stack("6 2 5 K"), chips(100))


def test_each_side_bet_is_told_once_when_it_is_settled():
    round_ = play("8h 6c 8d T K", "stand", pairs=5, three_card=2, dealer_bust=3)
    told = [line for event in round_.events for line in tell(event, ["Ann"])]
    assert told[2:4] == [
        "A pair in one colour pays 12 to 1: Ann wins 60",
        "Side bet on Three cards: Ann loses 2",
    ]
    assert told[-2:] == [
        "The dealer busts with 26: Ann wins 10",
        "A bust with 3 cards pays 1 to 1: Ann wins 3",
    ]
    assert brief_results(round_.seats[0], round_.dealer)[1:] == ["Side bets: you win 61"]
    lost = play("8h 7c 2d T", "stand", pairs=5, three_card=2, dealer_bust=3)
    assert results(lost.seats[0], lost.dealer)[1:] == ["Side bets: you lose 10"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (record("", pairs=11), "from 1 up to the bet of 10, not 11"),
        (record("", pairs=0), "from 1 up to the bet"),
        (record("", pairs="1.50"), "a whole number"),
        (record("", pairs=True), "a whole number"),
        (record("", holding=19, pairs=5, dealer_bust=5), "more than its 19.00 chips"),
        (record("", rules={"side_bets": {}}, pairs=5), "the rules do not offer"),
        (record("") | {"seats": [{"chips": 9, "bet": 1, "side_bets": [1]}]}, "must be like"),
        *(
            (record("", rules={"side_bets": offered}), "rule 'side_bets'")
            for offered in [
                *(None, [], {"pears": [25, 12, 6]}, {"pairs": 25}, {"pairs": [25, 12]}),
                *({"pairs": [25, 12, last]} for last in (0, 1001, 1.5, True, "6")),
            ]
        ),
    ],
)
def test_a_bad_side_bet_is_named(data, cause):
    with pytest.raises(EngineError, match=cause):
        Record.from_json(data)


def test_a_position_in_a_match_has_no_side_bets():
    with pytest.raises(EngineError, match='a match has no "side_bets"'):
        Position.from_json(record("", pairs=5) | {"match": {"round": 1, "rounds": 10}})


@given(any_rules(), st.integers())
def test_side_bets_change_no_hand_and_their_record_replays(rules, seed):
    rng, offering = random.Random(seed), replace(rules, side_bets=USUAL_PAYS)
    sides = [
        tuple(SideStake(key, chips(rng.randint(1, 9))) for key in SIDE_BETS if rng.random() < 0.5)
        for _ in range(rng.randint(1, 7))
    ]
    plain = random_states(rules, [Bet(chips(999), chips(9))] * len(sides), seed)[1][-1]
    bets = [Bet(chips(999), chips(9), placed) for placed in sides]
    last = random_states(offering, bets, seed)[1][-1]
    for seat, without in zip(last.seats, plain.seats, strict=True):
        assert seat.net - seat.side_net == without.net
        assert all(side.settled for side in seat.side_bets)
    assert replay(Record.from_json(Record.of(last).to_json())) == (last, ())
    assert "side_bets" not in json.dumps(Record.of(plain).to_json())
