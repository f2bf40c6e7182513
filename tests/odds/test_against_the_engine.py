"""The solver and the engine play the same game."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice

import pytest
from hypothesis import example, given, settings

from tables.engine.cards import RANKS, SUITS
from tables.engine.errors import OutOfCards
from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.engine.state import Bet, Move
from tables.odds.decisions import behind, bust_chance, unsplit, values_from_shoe
from tables.odds.play import ShortShoe
from tables.odds.positions import position_of
from tables.odds.simulation import estimate, move_for_the_edge, results
from tables.odds.solver import solve

from ..engine.strategies import any_rules
from .presets import PRESETS


def mean_over_every_deal(rules, shoe, choose, in_every_suit=()):
    """Play the engine through every order in which the cards can come."""
    held = Counter()
    for value, count in enumerate(shoe, 1):
        suits = SUITS if value in in_every_suit else "s"
        held.update({RANKS[value - 1] + suit: count // len(suits) for suit in suits})

    def mean(step, cards):
        try:
            round_ = step(cards)
        except OutOfCards:
            left = held - Counter(cards)
            return sum(n * mean(step, (*cards, card)) for card, n in left.items()) / left.total()
        if round_.finished:
            return round_.seats[0].net / 100
        move = choose(position_of(round_, 0))
        return mean(lambda more: play(round_, 0, move, more), cards)

    return mean(lambda cards: deal(rules, [Bet(10_000, 100)], cards), ())


@pytest.mark.parametrize("shoe", [[6, 0, 0, 0, 0, 0, 0, 0, 7, 9], [2, 0, 0, 0, 0, 5, 0, 0, 0, 14]])
@settings(max_examples=5)
@given(rules=any_rules())
@example(rules=Rules(resplit_aces=True, win_pays="3:2"))
@example(rules=Rules(hole_card=False, surrender=False, max_hands=3, dealer_wins_ties=True))
def test_the_edge_is_exactly_what_the_engine_pays_over_every_deal(rules, shoe):
    solved = solve(rules, shoe)
    paid = mean_over_every_deal(rules, shoe, partial(move_for_the_edge, solved.chart))
    assert solved.basic_edge == pytest.approx(-100 * paid, abs=1e-9)
    assert solved.optimal_edge <= solved.basic_edge + 1e-9


ACES_AND_NINES, FOURS_AND_FIVES = [5, 0, 0, 0, 0, 0, 0, 0, 7, 9], [0, 0, 0, 5, 3, 0, 0, 0, 0, 14]
FIVES_AND_SIXES, SEVENS = [0, 0, 0, 0, 3, 4, 0, 0, 0, 14], [0, 0, 0, 0, 0, 0, 8, 0, 0, 14]


@pytest.mark.parametrize(
    ("variant", "shoe", "options"),
    [
        ("spanish", ACES_AND_NINES, {"resplit_aces": True, "max_hands": 3}),
        ("spanish", FOURS_AND_FIVES, {"dealer_wins_ties": True, "max_hands": 2}),
        ("spanish", FOURS_AND_FIVES, {"double": "9-11", "double_after_split": False}),
        ("spanish", SEVENS, {"decks": 2, "max_hands": 1, "surrender": False}),
        ("free_bet", ACES_AND_NINES, {"resplit_aces": True, "max_hands": 3}),
        ("free_bet", FIVES_AND_SIXES, {"dealer_wins_ties": True, "max_hands": 3}),
        ("free_bet", FOURS_AND_FIVES, {"double_after_split": False, "max_hands": 2}),
    ],
)
def test_a_variants_edge_is_exactly_what_the_engine_pays_over_every_deal(variant, shoe, options):
    rules = Rules(variant=variant, **options)
    solved = solve(rules, shoe)
    paid = mean_over_every_deal(rules, shoe, partial(move_for_the_edge, solved.chart), [7])
    assert solved.basic_edge == pytest.approx(-100 * paid, abs=1e-9)


@pytest.mark.parametrize(("cards", "pays"), [("6s 7s", 3), ("6h 7h", 2), ("6h 7d", 1.5)])
def test_at_the_table_a_hit_is_valued_with_the_hands_own_suits(cards, pays):
    rules, (first, second) = Rules(variant="spanish"), cards.split()
    position = position_of(deal(rules, [Bet(10_000, 100)], [first, "6c", second, "Kc"]), 0)
    mean_bonus, bonus = (3 + 3 * 2 + 60 * 1.5) / 64, (pays + 3 * 1.5) / 4
    any_suits = values_from_shoe(rules, unsplit(rules, [6, 7], 6))[Move.HIT]
    expected = any_suits + 24 / 285 * (bonus - mean_bonus)
    assert values_from_shoe(rules, position)[Move.HIT] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_seeded_simulation_agrees_with_the_computed_edge(rules):
    solved = solve(rules)
    seats = islice(results(rules, solved.chart, random.Random(1).randrange), 8000)
    found = estimate(seat.net for seat in seats)
    assert found.error < 1.5
    assert abs(found.edge - solved.basic_edge) < 3 * found.error


def test_a_resplit_is_valued_with_the_hands_that_are_left():
    rules = Rules(decks=2)
    third_hand = unsplit(rules, [8, 8], 6)._replace(hands=3)
    no_resplit = values_from_shoe(replace(rules, max_hands=2), third_hand._replace(hands=1))
    assert values_from_shoe(rules, third_hand)[Move.SPLIT] == pytest.approx(no_resplit[Move.SPLIT])


def test_the_chance_of_busting_knows_that_the_hole_card_is_no_ten():
    rules, shoe = Rules(), [1, 3, 0, 0, 0, 0, 0, 0, 0, 3]
    position = unsplit(rules, [10, 2], 1)
    # Two twos and two tens are left. The hole card is a two, so two of three cards bust.
    assert bust_chance(rules, position, behind(rules, position, shoe)) == pytest.approx(2 / 3)


def test_a_shoe_that_could_run_out_is_refused():
    with pytest.raises(ShortShoe):
        values_from_shoe(Rules(), unsplit(Rules(), [10, 2], 2), [0, 6, 0, 0, 0, 0, 0, 0, 0, 1])
