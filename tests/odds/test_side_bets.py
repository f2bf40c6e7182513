import json
from collections import Counter
from pathlib import Path

import pytest

from tables.engine.cards import total
from tables.engine.rules import Rules
from tables.engine.side_bets import dealer_bust
from tables.odds.side_bets import house_edges, line_chances

ROWS = (Path(__file__).parents[1] / "data/side_bet_odds.jsonl").read_text().splitlines()


@pytest.mark.parametrize("row", [*map(json.loads, ROWS)])
def test_each_house_edge_is_the_reference_figure(row):
    assert house_edges(Rules.from_json(row["rules"])) == pytest.approx(row["side_bets"], abs=1e-6)


def test_one_deck_holds_no_pair_in_one_suit():
    assert line_chances(Rules(decks=1), "pairs") == pytest.approx((0, 1 / 51, 2 / 51))


def test_a_spanish_pack_has_no_straight_with_a_ten():
    rules = Rules(variant="spanish", decks=1)
    runs, hands = 9, 48 * 47 * 46 / 6  # ace-two-three to seven-eight-nine, and two of courts
    flushes = 4 * 12 * 11 * 10 / 6
    ways = (0, 4 * runs, 12 * 4, 60 * runs, flushes - 4 * runs)
    assert line_chances(rules, "three_card") == pytest.approx([way / hands for way in ways])
    assert line_chances(rules, "pairs") == pytest.approx((0, 1 / 47, 2 / 47))


def test_the_dealers_busts_from_a_spanish_pack_are_those_of_every_draw():
    rules, found = Rules(variant="spanish", decks=1, dealer_hits_soft_17=True), Counter()
    left = {rank + "s": 4 for rank in "A23456789"} | {"Ks": 12}

    def draw(cards, chance):
        if not rules.dealer_draws_on(total(cards)):
            found[dealer_bust((), cards)] += chance
            return
        for card, count in left.items():
            if copies := count - cards.count(card):
                draw((*cards, card), chance * copies / (48 - len(cards)))

    draw((), 1)
    assert line_chances(rules, "dealer_bust") == pytest.approx([found[n] for n in range(6)])
