"""A record that someone typed means the same as one that the site wrote."""

import pytest

from tables.engine.errors import RecordError
from tables.engine.record import Record, as_printed, replay


def record(cards, moves=()):
    seats = [{"chips": 100, "bet": 10}]
    return Record.from_json({"seats": seats, "cards": cards, "moves": [[1, m] for m in moves]})


def test_cards_are_read_in_any_case_with_10_or_with_suit_signs():
    typed = ["AS", "as", "aS", " As ", "Ａｓ", "A♠", "A ♠\ufe0f", "10h", "10♡", "tH"]
    assert record(typed).cards == ("As",) * 7 + ("Th",) * 3


@pytest.mark.parametrize("typed", ["A", "1s", "11s", "sA", "As Kd", "", 10, ["As"]])
def test_what_is_no_card_is_quoted(typed):
    with pytest.raises(RecordError, match="is no card"):
        record([typed])


def test_moves_are_read_in_any_case():
    moves = record([], ["HIT", " Stand ", "even money", "Even-Money"]).moves
    assert [move.value for _, move in moves] == ["hit", "stand", "even_money", "even_money"]


def test_an_expectation_is_compared_by_what_it_means():
    ending = replay(record(["KS", "10C", "QS", "9D"], ["Stand"])).to_json()
    expected = {"finished": True, "chips": [110], "dealer": ["10C", "9D"], "refused": []}
    assert as_printed(expected) == ending
    assert as_printed(expected | {"chips": ["110.01"]}) != ending
    assert as_printed(expected | {"dealer": ["10C", "9H"]}) != ending
