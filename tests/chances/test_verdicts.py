import pytest

from tables.chances.reasons import Why
from tables.chances.verdicts import chance_per_chip, judge_bet, judge_move
from tables.coach.match_advice import REASONS, advise, estimate
from tables.engine.money import chips
from tables.engine.state import Move

from .test_win_chance import position

NAMES = ["Ann", "Bo", "Cy"]
STAND = [[1, "stand"]]


def on_move(game, seats, cards, moves=(), move=None, **match):
    asked = position(seats, cards, moves, **match)
    return judge_move(game, asked.standing, asked.round, asked.round.waiting_for[0], move)


def on_bet(game, stacks, bet=None, **match):
    return judge_bet(game, position(stacks, **match).standing, 0, bet and chips(bet))


def test_far_behind_in_the_last_round_only_a_double_on_13_is_right(game):
    verdict = on_move(game, [(1500, 100), (850, 425)], "9 K 8 8 3 Q", STAND)
    assert (verdict.best, verdict.right) == (Move.DOUBLE, {Move.DOUBLE})
    assert verdict.given_up(Move.HIT) == pytest.approx(0.296, abs=0.002)
    advice = advise(verdict, NAMES, Move.HIT)
    assert advice.sentence.startswith("Winning this bet is not enough to pass Ann.")
    assert advice.aside == "Hit: that takes 30 points off your chance."
    assert [(bar.name, bar.value) for bar in advice.bars][:2] == [("Double", "30%"), ("Hit", "<1%")]


@pytest.mark.parametrize(
    ("seats", "cards", "moves", "best", "why"),
    [
        ([(1100, 300), (1000, 300)], "T T 8 T 2 9", STAND, "double", Why.RAISE_IF_BOTH_WIN),
        ([(1000, 10), (1400, 300)], "T 6 6 T 5 9", STAND, "hit", Why.RAISE_RISKS_THE_LEAD),
        ([(1000, 500), (1000, 500)], "T T 9 8 7 9", STAND, "surrender", Why.HALF_IS_ENOUGH),
        ([(1100, 300), (1000, 10)], "T T A T T 9", [], "insure", Why.INSURE_THE_LEAD),
    ],
)
def test_a_move_against_the_chart_comes_with_its_reason(game, seats, cards, moves, best, why):
    verdict = on_move(game, seats, cards, moves)
    assert (verdict.best, verdict.reason.why) == (best, why)


def test_once_the_match_is_safe_every_move_is_right_and_the_charts_is_advised(game):
    verdict = on_move(game, [(3000, 10), (500, 10)], "T T 6 T 9 9")
    assert (verdict.best, verdict.reason.why) == (Move.STAND, Why.ANY_MOVE)
    assert verdict.given_up(Move.HIT) == 0


def test_a_round_earlier_the_chart_stays_right_and_so_is_what_beats_it(game):
    verdict = on_move(game, [(2600, 10), (1000, 500)], "T T 6 T 2 9", STAND, round=9)
    assert (verdict.best, verdict.right) == (Move.STAND, {Move.STAND, Move.DOUBLE})


@pytest.mark.parametrize(
    ("stacks", "bet", "why"),
    [
        ([1100, 1000], 10, Why.COVER_THEIR_WIN),
        ([1300, 1000], 10, Why.AHEAD_EITHER_WAY),
        ([2000, 1000], 500, Why.OUT_OF_REACH),
        ([1000, 1300], 10, Why.COVER_THE_GAP),
        ([850, 1500], 10, Why.ROOM_TO_DOUBLE),
    ],
)
def test_a_poor_last_bet_is_a_mistake_with_a_reason(game, stacks, bet, why):
    verdict = on_bet(game, stacks, bet)
    assert verdict.given_up(chips(bet)) >= 0.03
    assert verdict.reason == (why, 1, chips(abs(stacks[0] - stacks[1])))


def test_the_hinted_bet_is_the_one_that_a_grade_goes_by(game):
    hint, grade = (
        on_bet(game, [1000, 1200, 900], round=9),
        on_bet(game, [1000, 1200, 900], 37, round=9),
    )
    assert hint.best == grade.best
    assert hint.chances.items() < grade.chances.items()


def test_noise_makes_no_mistake_of_an_opening_bet(game):
    verdict = on_bet(game, [1000] * 7, 100, round=1, rounds=20)
    assert verdict.right == set(verdict.chances)
    assert (verdict.best, verdict.reason.why) == (chips(10), Why.THERE_IS_TIME)


def test_in_a_heat_the_rival_is_the_one_at_the_line(game):
    assert on_bet(game, [1000, 3000, 1300], 10, places=2).reason.rival == 2


def test_a_chip_is_worth_more_in_a_close_match(game):
    close, won = (position(s, round=5).standing for s in ([1000, 1000], [3500, 500]))
    assert chance_per_chip(game, close, 0) > 5 * chance_per_chip(game, won, 0)


def test_every_reason_has_its_words_and_no_estimate_is_certain():
    assert set(REASONS) == set(Why)
    assert [estimate(chance) for chance in (0, 0.294, 1)] == ["<1%", "29%", ">99%"]
