import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def run(capsys):
    def run(line):
        call_command(*line.split())
        return capsys.readouterr().out

    return run


def test_odds_prints_the_edge_and_the_chart(run):
    found = json.loads(run('odds --json --rules {"decks":8}'))
    assert found["house_edge"] == pytest.approx({"optimal": 0.3547628369, "basic": 0.3565416105})
    assert (found["chart"]["hard"]["16"][-1], found["chart"]["pair"]["1"][0]) == ("Rh", "Ph")


def test_odds_values_one_decision_however_its_cards_are_written(run):
    found = json.loads(run("odds --hand k,6 --up T --json"))
    assert (found["best"], found["ev"]["hit"]) == ("surrender", pytest.approx(-0.534675562453))
    assert run("odds --hand A,10 --up 6").startswith(
        "Best: stand\n     stand +1.500000\nDealer: 17"
    )


def test_indices_prints_insurance_the_plays_and_the_edges(run):
    rules = '--rules {"decks":1,"max_hands":1}'
    found = json.loads(run(f"indices --json {rules}"))
    assert list(found) == ["insurance", "plays"]
    play = {"kind": "hard", "total": 12, "up": 3, "below": "hit", "above": "stand"}
    assert play | {"index": pytest.approx(3, abs=1)} in found["plays"]
    printed = run(f"indices {rules}")
    assert printed.startswith("Take insurance from a true count of +1.")
    assert "stand, if you cannot surrender" in printed
    assert printed.splitlines()[-1].startswith(" +6   +")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --hand 10,6", "--hand with one card for --up"),
        ("odds --hand 10,x --up 2", "--hand takes cards"),
        ("odds --hand 10,6,9 --up 2", "bust, with 25"),
        ("odds --hand 5 --up 2", "from 2 to 21 cards"),
        ("odds --hand 2,2 --up 2 --shoe 1,2", "ten counts"),
        ("odds --hand 2,2 --up 2 --shoe 9,2,9,9,9,9,9,9,9,9", "too few cards of value 2"),
        ("odds --hand 10,10 --up A --shoe 1,0,0,0,0,0,0,0,0,9", "sure to have a natural"),
        ("odds --shoe 0,0,0,0,0,0,0,0,0,0", "too few cards"),
        ("odds --shoe 0,0,0,0,0,0,0,0,0,2", "too few cards"),
        ("odds --rules {decks:2}", "not valid JSON"),
        ('odds --rules {"deck":2}', "'deck' is unknown"),
        ('indices --rules {"decks":0}', "from 1 to 8"),
        ("simulate --rounds 0", "whole number from 2"),
    ],
)
def test_bad_arguments_are_named(run, line, cause):
    with pytest.raises(CommandError, match=cause):
        run(line)


def test_simulate_repeats_itself_for_a_seed_and_shows_the_computed_edge(run):
    line = 'simulate --rounds 2,000 --seed 7 --rules {"surrender":false}'
    printed = run(line)
    assert "Computed edge: 0.406%" in printed
    assert run(line) == printed


def test_odds_and_simulate_give_each_side_bet_its_own_edge(run):
    rules = '--rules {"surrender":false,"side_bets":{"pairs":[25,12,6]}}'
    assert json.loads(run(f"odds --json {rules}"))["side_bets"] == {
        "pairs": pytest.approx(1900 / 311)
    }
    game, side = run(f"simulate --rounds 1000 --seed 7 {rules}").split("Side bet: pairs")
    assert run('simulate --rounds 1000 --seed 7 --rules {"surrender":false}').startswith(game[:-1])
    assert "Computed edge: 6.109%, inside" in side
