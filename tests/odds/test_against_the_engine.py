"""The solver and the engine play the same game."""

import random
from dataclasses import replace
from functools import partial
from itertools import islice

import pytest
from hypothesis import example, given, settings

from tables.engine.cards import RANKS, VALUES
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


def mean_over_every_deal(rules, shoe, choose):
    """Play the engine through every order in which the cards can come."""

    def mean(step, cards):
        try:
            round_ = step(cards)
        except OutOfCards:
            used = [VALUES[card] for card in cards]
            left = {value: n - used.count(value) for value, n in enumerate(shoe, 1)}
            draws = (n * mean(step, (*cards, RANKS[v - 1] + "s")) for v, n in left.items() if n)
            return sum(draws) / sum(left.values())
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
