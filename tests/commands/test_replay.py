import io
import json
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tables.management import jsontext

from ..servers import blackjack

ROUNDS = Path(__file__).parents[1] / "data/rounds.jsonl"
LINES = ROUNDS.read_text().splitlines()
EXPECTED = [json.loads(line)["expect"] for line in LINES]


@pytest.fixture
def replay(tmp_path, capsys):
    def run(data, *options):
        path = tmp_path / "rounds.jsonl"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        call_command("replay", path, *options)
        return capsys.readouterr().out

    return run


def test_replay_needs_no_data_directory(tmp_path):
    done = blackjack("replay", ROUNDS, "--json", "--check", data_dir=tmp_path / "none")
    assert [json.loads(line) for line in done.stdout.splitlines()] == EXPECTED
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize(
    "data",
    [
        "\r\n\r\n".join(LINES).encode("utf-8-sig"),
        "\r\n".join(LINES).encode("utf-16"),
        "\r".join(LINES),
        "\n\ufeff".join(LINES),
        json.dumps([json.loads(line) for line in LINES], indent=2),
    ],
    ids=["notepad", "powershell", "old mac", "joined", "pretty array"],
)
def test_files_saved_on_any_system_are_read(replay, data):
    assert [json.loads(line) for line in replay(data, "--json").splitlines()] == EXPECTED


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cards": ["As"]}, "too few cards"),
        ({"cards": ["11s"]}, '"11s" is no card'),
        ({"rules": {"decks": 9}}, "rule 'decks' must be"),
        ({"seats": []}, "1 to 7 seats"),
        ({"seats": [{"chips": 5, "bet": 10}]}, "more than its 5.00 chips"),
        ({"seats": [{"chips": "9.999", "bet": 1}]}, '"chips" must be'),
        ({"seats": [{"chips": 9, "bet": 1.5}]}, '"bet" must be'),
        ({"seats": [{"chips": 9, "bet": True}]}, '"bet" must be'),
        ({"moves": [[1, "fly"]]}, "is no move"),
        ({"moves": None}, '"moves" must be a list'),
    ],
)
def test_a_malformed_record_names_its_line_and_cause(replay, change, cause):
    with pytest.raises(CommandError, match=f"line 3: .*{cause}"):
        replay(f"{LINES[0]}\n\n{json.dumps(json.loads(LINES[0]) | change)}")


@pytest.mark.parametrize("text", [LINES[0][:50], "[" * 100_000, "1" * 5000, "\x89PNG"], ids=len)
def test_what_is_not_json_names_its_line(replay, text):
    with pytest.raises(CommandError, match="line 2: "):
        replay(f"{LINES[0]}\n{text}")


def test_without_json_the_round_is_told_in_words(replay):
    assert "18 loses to 19: Seat 1 loses 10.\n  Seat 1 ends with 90." in replay(LINES[1])


def test_check_fails_when_an_expectation_is_not_met(replay):
    with pytest.raises(CommandError, match="1 of 1 rounds"):
        replay(LINES[0].replace('"90.00"', '"95.00"'), "--check")


def test_a_file_of_any_length_is_read_a_piece_at_a_time():
    text = "[" + ",\r\n".join(['{"a": "é"}'] * 500) + "]" + " " * 300 + "\n{}"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        reader, found = (
            jsontext.Reader(io.BufferedReader(io.BytesIO(text.encode(encoding))), 50),
            [],
        )
        for record in reader.records():
            found.append(record)
            assert len(reader.text) <= 101
        assert found == [(1, {"a": "é"})] * 500 + [(501, {})]


@pytest.mark.parametrize(
    "value", ['"' + "x" * 2**21 + '"', "[" + "[]," * 2**20 + "0]"], ids=["text", "list"]
)
def test_a_record_over_the_limit_is_refused_by_its_line(tmp_path, value):
    (file := tmp_path / "long.jsonl").write_text(f'\n{{"note": {value}}}')
    with pytest.raises(CommandError, match="line 2: the limit is 1,048,576 characters a record"):
        call_command("replay", file)


def test_no_depth_of_nesting_is_a_traceback(tmp_path):
    for depth in range(sys.getrecursionlimit() - 200, sys.getrecursionlimit()):
        card = "[" * depth + "]" * depth
        record = f'{{"seats": [{{"chips": 9, "bet": 1}}], "cards": [{card}], "moves": []}}'
        (file := tmp_path / "deep.jsonl").write_text(record)
        with pytest.raises(CommandError, match="line 1"):
            call_command("replay", file)
