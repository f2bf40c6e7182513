"""Published figures are Don Schlesinger's (Blackjack Attack), for six decks and whole counts."""

from functools import cache

import pytest

from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.odds.decisions import unsplit, values_from_shoe
from tables.odds.indices import indices
from tables.odds.solver import solve

NO_SURRENDER = Rules(surrender=False)
found = cache(indices)


def plays(rules, kind, total, up):
    return [play for play in found(rules).plays if play[:3] == (kind, total, up)]


@pytest.mark.parametrize(
    ("kind", "total", "up", "below", "above", "published"),
    [
        ("hard", 16, 9, "hit", "stand", 5),
        ("hard", 16, 10, "hit", "stand", 0),
        ("hard", 15, 10, "hit", "stand", 4),
        ("hard", 13, 2, "hit", "stand", -1),
        ("hard", 12, 2, "hit", "stand", 3),
        ("hard", 12, 3, "hit", "stand", 2),
        ("hard", 12, 4, "hit", "stand", 0),
        ("hard", 12, 5, "hit", "stand", -2),
        ("hard", 12, 6, "hit", "stand", -1),
        ("hard", 10, 10, "hit", "double", 4),
        ("hard", 10, 1, "hit", "double", 4),
        ("hard", 9, 2, "hit", "double", 1),
        ("hard", 9, 7, "hit", "double", 3),
        ("pair", 10, 5, "stand", "split", 5),
    ],
)
def test_an_index_is_close_to_the_published_one(kind, total, up, below, above, published):
    (play,) = plays(NO_SURRENDER, kind, total, up)
    assert (play.below, play.above) == (below, above)
    assert play.index == pytest.approx(published, abs=0.6)


def test_insurance_pays_from_a_count_of_three():
    assert found(NO_SURRENDER).insurance == pytest.approx(3, abs=0.1)


def test_common_hands_come_before_rare_ones():
    order = [play[:3] for play in found(NO_SURRENDER).plays]
    assert ("hard", 16, 10) in order[:3]
    assert order.index(("hard", 15, 10)) < order.index(("pair", 2, 8))


def test_the_edge_starts_from_the_house_edge_and_gains_half_a_point_a_count():
    edges = found(NO_SURRENDER).edges
    assert list(edges) == list(range(-6, 7))
    assert edges[0] == pytest.approx(-solve(NO_SURRENDER).basic_edge)
    assert all(0.4 < edges[count + 1] - edges[count] < 0.6 for count in range(-6, 6))


def test_a_total_that_is_best_surrendered_also_has_an_index_for_when_it_cannot_be():
    changes = {play[3:5]: play.if_no_surrender for play in plays(Rules(), "hard", 15, 10)}
    assert changes == {(Move.HIT, Move.SURRENDER): False, (Move.HIT, Move.STAND): True}


@pytest.mark.parametrize(
    "rules",
    [
        Rules(decks=1, hole_card=False, surrender=False),
        Rules(decks=2, double="none", max_hands=1, surrender=False, insurance=False),
        Rules(decks=8, max_hands=1, max_cards=3, win_pays="3:2").hard(),
    ],
    ids=["one deck and no hole card", "hit or stand", "hard"],
)
def test_under_any_rules_each_move_wins_on_its_own_side_of_the_index(rules):
    """Checked on a shoe that the indices were not made from."""
    assert (found(rules).insurance is None) == (not rules.insurance)
    assert len(found(rules).plays) > 5
    for play in found(rules).plays:
        if play.kind == "hard":
            continue
        cards = (play.total,) * 2 if play.kind == "pair" else (1, play.total - 11)
        assert {play.below, play.above} <= set(unsplit(rules, cards, play.up).legal)
    for play in [play for play in found(rules).plays if play.kind == "hard"][:5]:
        low = min(10, play.total - 2)
        position = unsplit(rules, (low, play.total - low), play.up)
        for count, better, worse in [
            (play.index - 5, play.below, play.above),
            (play.index + 5, play.above, play.below),
        ]:
            tilt = round(10 * count)  # of a hundred decks
            shoe = [400 + tilt, *[400 - tilt] * 5, 400, 400, 400, 1600 + 4 * tilt]
            values = values_from_shoe(rules, position, shoe)
            assert values[better] > values[worse], play


def test_a_hand_that_no_card_can_help_or_harm_always_hits():
    rules = Rules(decks=1, max_cards=3, max_hands=1, double="none", surrender=False)
    assert solve(rules).chart.hard[5] == ["H"] * 10
    assert [play for play in found(rules).plays if play.total <= 5] == []
