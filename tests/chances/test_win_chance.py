import json
import random
from pathlib import Path

import numpy as np
import pytest

from tables.chances import win_chance
from tables.chances.nets import BET, NETS
from tables.chances.outlook import RoundInPlay
from tables.chances.position import Position
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.management.commands.chances import figures
from tables.odds.positions import position_of

from .conftest import game_of
from .played_out import played_out, random_position, random_rules

REFERENCE = (Path(__file__).parents[1] / "data/chances.jsonl").read_text().splitlines()


def position(seats, cards="", moves=(), rules=None, **match):
    """A seat is its chips, or its chips and its bet."""
    seats = [{"chips": s[0], "bet": s[1]} if isinstance(s, tuple) else {"chips": s} for s in seats]
    data = {"seats": seats, "cards": [f"{c}s" for c in cards.split()], "moves": list(moves)}
    match = {"round": 10, "rounds": 10} | match
    return Position.from_json(data | {"match": match, "rules": rules or {}})


def answer(*args, **kwargs):
    asked = position(*args, **kwargs)
    return figures(game_of(asked.rules), asked)


@pytest.mark.parametrize("row", [json.loads(line) for line in REFERENCE])
def test_the_last_round_meets_the_reference(game, row):
    found = figures(game, Position.from_json(row))
    for key, expected in row["expect"].items():
        assert found[key] == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_last_round_agrees_with_the_engine_under_random_rules(seed):
    dice = random.Random(seed)
    rules = random_rules(dice)
    for dealt in (False, True):
        asked = Position.from_json(random_position(dice, rules, dealt=dealt))
        game = game_of(asked.rules)
        expected = played_out(game, asked, 1200)
        assert figures(game, asked)["chances"] == pytest.approx(expected, abs=0.04)


def test_a_round_not_yet_dealt_has_the_solvers_house_edge(game):
    dealer, spreads = game.by_spare
    assert -100 * dealer @ spreads[-1] @ NETS / BET == pytest.approx(
        game.solution.basic_edge, abs=0.02
    )


@pytest.mark.parametrize("cards", ["8 6 8 T", "2 7 2 T", "A T A 5", "9 A 2 5", "T T 6 5"])
def test_best_play_for_chips_finds_the_solvers_values(game, cards):
    round_ = position([(1000, 10)], cards, [[1, "decline"]] * (cards[2] == "A")).round
    rising = np.tile((NETS + 100) / 250, (7, 1))
    found = {
        m: (250 * worth - 100) / BET
        for m, worth in RoundInPlay(game, round_).moves(0, rising).items()
    }
    assert found == pytest.approx(game.solution.values(position_of(round_, 0)), abs=0.004)


def test_a_split_is_played_for_the_win_as_the_engine_confirms(game):
    asked = position([(1500, 10), (1000, 200)], "T 9 6 T 9 T", [[1, "stand"]])
    chosen = {}

    def best(round_, seat):
        hands = [([c[0] for c in h.cards], h.stake, h.ended) for h in round_.seats[seat].hands]
        key = repr(hands).translate(str.maketrans("JQK", "TTT"))
        if key not in chosen:
            chances = win_chance.of_moves(game, asked.standing, round_, seat)
            chosen[key] = max(chances, key=chances.get)
        return chosen[key]

    moves = figures(game, asked)["moves"]
    assert moves["stand"] == moves["hit"] == moves["double"] == 0  # it needs three bets
    assert moves["split"] == pytest.approx(played_out(game, asked, 150, best)[1], abs=0.08)


def test_insurance_is_weighed_for_the_first_seat_still_asked():
    # The second seat's 21 is lost only to a dealer's natural, when insurance keeps it ahead.
    found = answer(
        [(1000, 10), (1100, 200)],
        "T A A 9 K 5",
        [[1, "decline"]],
        {"natural_pays": "6:5", "dealer_wins_ties": True},
    )
    assert found["moves"] == pytest.approx({"insure": 1, "decline": 1 - 94 / 307}, abs=1e-4)


def test_even_money_can_fall_short():
    moves = answer([(1000, 100), (1135, 10)], "A T A K 9 5")["moves"]
    assert moves == pytest.approx({"even_money": 0, "decline": 1 - 94 / 307}, abs=0.002)


@pytest.mark.parametrize("number", [8, 10])
def test_the_hole_card_changes_nothing(number):
    seats = [(1000, 100), (1050, 100)]
    assert answer(seats, "T 9 7 6 9 2", round=number) == answer(seats, "T 9 7 6 9 T", round=number)


def test_a_round_that_has_ended_is_certain_and_a_tie_is_shared():
    seats = [(1000, 100), (1000, 100), (1050, 100), (900, 10)]
    assert answer(seats, "9 9 9 9 A 9 9 9 9 K", rules={"insurance": False}, places=2) == {
        "chances": [0.5, 0.5, 1, 0]
    }


def test_those_who_go_out_together_are_level():
    found = answer([(105, 100), (100, 100)], "9 9 T 9 9 A")
    assert found == {"chances": [0.5, 0.5]}


@pytest.mark.parametrize("places", [1, 2])
def test_earlier_chances_repeat_add_up_and_follow_the_chips(places):
    stacks = [1600, 1100, 600, 5, 0]
    found = answer(stacks, round=7, places=places)
    assert found == answer(stacks, round=7, places=places)
    first, second, third, *out = found["chances"]
    assert first > second > third > 0
    assert first + second + third == pytest.approx(places, abs=0.001)
    assert (out, found["bets"][3:]) == ([0, 0], [[], []])


def test_the_bets_weighed_are_legal_and_far_behind_the_biggest_is_best():
    leader, chaser = answer([1300, "420.50"])["bets"]
    assert [leader[0]["bet"], leader[-1]["bet"], chaser[-1]["bet"]] == [10, 500, 420]
    assert chaser[0]["chance"] < chaser[-1]["chance"] < 0.05


def test_an_earlier_move_is_weighed_by_rollouts():
    found = answer([(1000, 500), (1000, 10)], "T 9 6 T 9 T", round=9)
    assert max(found["moves"], key=found["moves"].get) is Move.STAND
    assert found["moves"]["stand"] == pytest.approx(found["chances"][0], abs=0.02)
    assert found["moves"]["hit"] < 0.3


def test_rollouts_link_the_seats_through_the_dealer():
    dealer, spreads = game_of(Rules()).by_spare
    given = spreads[-1] @ NETS
    variance = dealer @ spreads[-1] @ NETS**2 - (dealer @ given) ** 2
    assert (dealer @ given**2 - (dealer @ given) ** 2) / variance == pytest.approx(0.37, abs=0.02)


@pytest.mark.parametrize("variant", ["spanish", "free_bet"])
def test_a_variants_round_not_yet_dealt_has_the_solvers_house_edge(variant):
    game = game_of(Rules(variant=variant))
    dealer, spreads = game.by_spare
    edge = -100 * dealer @ spreads[-1] @ NETS / BET
    assert edge == pytest.approx(game.solution.basic_edge, abs=0.03)


@pytest.mark.parametrize(
    ("variant", "cards", "moves"),
    [
        ("spanish", "6 5 7 K", ""),
        ("spanish", "A 9 A K", ""),
        ("spanish", "2 K 3 9 2 4", "hit hit"),
        ("spanish", "5 K 6 9 3", "double"),
        ("free_bet", "4 K 5 9", ""),
        ("free_bet", "4 6 4 K", ""),
        ("free_bet", "8 7 8 K K 9", "split stand"),
    ],
)
def test_best_play_for_chips_finds_a_variants_values(variant, cards, moves):
    asked = position([(1000, 10)], cards, [[1, m] for m in moves.split()], {"variant": variant})
    game, round_ = game_of(asked.rules), asked.round
    felt = RoundInPlay(game, round_)
    rising = np.tile((NETS + 100) / 250, (len(felt.draws.endings), 1))
    found = {m: (250 * worth - 100) / BET for m, worth in felt.moves(0, rising).items()}
    expected = game.solution.values(position_of(round_, 0))
    earlier_hands = found["stand"] - expected["stand"] if "split" in moves else 0
    assert found == pytest.approx({m: v + earlier_hands for m, v in expected.items()}, abs=0.008)


@pytest.mark.parametrize(
    ("variant", "cards"), [("spanish", "6 5 9 7 6 K"), ("free_bet", "9 5 2 9 6 K")]
)
def test_a_variants_last_round_agrees_with_the_engine(variant, cards):
    asked = position([(1000, 100), (1120, 50)], cards, rules={"variant": variant})
    game = game_of(asked.rules)
    expected = played_out(game, asked, 1000)
    assert figures(game, asked)["chances"] == pytest.approx(expected, abs=0.04)
