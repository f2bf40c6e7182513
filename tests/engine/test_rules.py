import pytest

from tables.engine.errors import RulesError
from tables.engine.rules import Rules


@pytest.mark.parametrize(
    ("data", "key"),
    [
        ({"deks": 2}, "deks"),
        ({"decks": 0}, "decks"),
        ({"decks": 9}, "decks"),
        ({"decks": True}, "decks"),
        ({"decks": "6"}, "decks"),
        ({"decks": None}, "decks"),
        ({"penetration": 0.86}, "penetration"),
        ({"penetration": float("nan")}, "penetration"),
        ({"hole_card": 1}, "hole_card"),
        ({"double": ["any"]}, "double"),
        ({"max_hands": 5}, "max_hands"),
        ({"max_cards": 2}, "max_cards"),
        ({"natural_pays": "6:5", "win_pays": "3:2"}, "natural_pays"),
        ({"hole_card": False}, "surrender"),
    ],
)
def test_a_bad_rule_is_named(data, key):
    with pytest.raises(RulesError, match=key) as caught:
        Rules.from_json(data)
    assert caught.value.key == key


def test_the_hard_level_overrides_the_house_rules():
    assert Rules(decks=2).hard().to_json() == {
        "decks": 2,
        "dealer_hits_soft_17": True,
        "dealer_wins_ties": True,
    }
