"""A match as the win chance reads it from the public view."""

import random

import pytest

from tables.accounts import services as accounts
from tables.chances.match import Match, Standing
from tables.engine.money import chips
from tables.play.game import load
from tables.play.match_position import before_move, match_position
from tables.play.services import hosting
from tables.play.snapshot import snapshot

from ..cast import all_bet, gather, settle, start_challenge, start_match

pytestmark = pytest.mark.usefixtures("db")


def position(person):
    return match_position(snapshot(person.token).public)


def names(found):
    return [seat and seat.view.name for seat in found.seats]


def test_only_a_match_that_is_under_way_has_one():
    closed, _ = start_match()
    closed.call(hosting.close)
    others = [gather()[0], gather(format="match")[0], start_challenge()[1], closed]
    assert [position(person) for person in others] == [None] * 4


def test_seats_are_in_dealing_order_with_their_chips_before_the_bets(deck):
    ann, bob, cy = start_match("Ann Bob Cy")
    settle(deck, (ann, "win", 50), (bob, "lose", 20), (cy, "push"))
    expected = Standing(Match(3), 2, (chips(980), chips(1000), chips(1050)))
    deck("T T T 9 9 9 9 9")
    for person in (ann, bob, cy):
        assert position(ann).round is None
        assert position(ann).standing == match_position(ann.table).standing == expected
        assert names(position(ann)) == ["Bob", "Cy", "Ann"]
        person.bet(70)
    assert (position(ann).standing, names(position(ann))) == (expected, ["Bob", "Cy", "Ann"])
    assert [seat.bet.amount for seat in position(ann).round.seats] == [chips(70)] * 3


def test_a_play_off_has_only_those_who_are_level(deck):
    ann, bob, cy = start_match("Ann Bob Cy")
    for _ in range(3):
        settle(deck, (ann, "push"), (bob, "lose"), (cy, "push"))
    assert (position(bob).standing.round, names(position(bob))) == (4, ["Ann", "Cy"])


def test_someone_who_forfeits_in_mid_round_moves_no_one_elses_place(deck):
    ann, bob, cy = start_match("Ann Bob Cy")
    deck("T T T 9 9 9 9 9")
    all_bet(ann, bob, cy)
    accounts.delete(player=ann.player)
    found = position(bob)
    assert (names(found)[1:], len(found.standing.chips)) == (["Bob", "Cy"], 3)
    assert found.round.turn == (1, 0)


@pytest.mark.parametrize("rules", [{}, {"hole_card": False, "surrender": False}])
def test_the_round_is_the_engines_less_what_is_hidden(deck, seeded_shoes, rules):
    people, dice = start_match("Ann Bob Cy", rounds=5, rules=rules), random.Random(1)
    deck("8 A T A 8 K 6 9" + " 3 8 T" * 12)  # insurance, even money and a pair
    for _ in range(4):
        all_bet(*people)
        earlier = []
        while real := load(people[0].token).in_play:
            earlier.append((position(people[0]).standing, position(people[0]).round))
            assert position(people[0]).round == real._replace(hole=None, cards=(), events=())
            mover = next(person for person in people if person.seat.moves)
            moves = mover.seat.moves
            mover.move("split" if "split" in moves else dice.choice(moves))
        assert [before_move(people[0].table, n) for n in range(len(earlier))] == earlier
