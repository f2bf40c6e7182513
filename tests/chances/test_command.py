import json

import pytest
from django.core.management import CommandError, call_command

from tables.management.commands import chances

from .conftest import game_of

GOOD = {
    "match": {"round": 10, "rounds": 10},
    "seats": [{"chips": 1200, "bet": 200}, {"chips": 1000, "bet": 300}],
    "cards": ["Kh", "Ts", "6d", "Qd", "9c", "5h"],
    "moves": [[1, "stand"]],
}
UNBET = {"match": GOOD["match"], "seats": [{"chips": 1200}, {"chips": 1000}]}


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(chances, "_game", game_of)  # solved once for all the tests

    def run(*positions, flags=()):
        (file := tmp_path / "positions.jsonl").write_text("\n".join(map(json.dumps, positions)))
        call_command("chances", str(file), *flags)
        return capsys.readouterr().out

    return run


def test_each_moment_of_a_round_has_its_own_keys(run):
    lines = run(UNBET, GOOD | {"cards": [], "moves": []}, GOOD, flags=["--json"]).splitlines()
    found = [json.loads(line) for line in lines]
    assert [list(each) for each in found] == [
        ["chances", "bets"],
        ["chances"],
        ["chances", "moves"],
    ]
    assert list(found[0]["bets"][1][0]) == ["bet", "chance"]


def test_without_json_it_answers_in_words(run):
    told = run(GOOD, UNBET)
    assert "Seat 1 wins 100.0%, with 200 bet" in told
    assert "Seat 2 to move: double 13.7%, hit 1.3%" in told
    assert "If it bets 10: " in told


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (7, "must be a JSON object"),
        (GOOD | {"match": None}, 'needs a "match"'),
        (GOOD | {"match": {"round": 1}}, '"rounds" must be a whole number from 1 to 50'),
        (GOOD | {"match": {"round": True, "rounds": 3}}, '"round" must be'),
        (GOOD | {"match": {"round": 11, "rounds": 10}}, "is a play-off"),
        (GOOD | {"match": {"round": 3, "rounds": 3, "places": 3}}, '"places" must be'),
        (GOOD | {"match": {"round": 3, "rounds": 3, "place": 2}}, 'not "place"'),
        (GOOD | {"match": {"round": 1, "rounds": 10}}, "from 10 to 100 in round 1 of 10"),
        (GOOD | {"seats": [{"chips": 50, "bet": 10}, {"chips": 50}]}, 'seat 2: "bet"'),
        (GOOD | {"seats": UNBET["seats"]}, 'every seat needs a "bet"'),
        (GOOD | {"cards": ["Kh"]}, "too few cards"),
        (GOOD | {"moves": [[2, "hit"]]}, "out of turn"),
        (UNBET | {"seats": []}, "1 to 7 seats"),
        (UNBET | {"seats": [{"chips": -1}]}, 'seat 1: "chips"'),
        (UNBET | {"seats": [{"chips": 10**20}]}, "the limit is 100,000 chips"),
        (UNBET | {"seats": [{"chips": 5}, {"chips": 0}]}, "every seat is out"),
        (UNBET | {"rules": {"decks": 0}}, "decks"),
    ],
)
def test_a_malformed_position_is_named_by_its_line(run, position, message):
    with pytest.raises(CommandError, match=f"line 2: .*{message}"):
        run(GOOD, position)
