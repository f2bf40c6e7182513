import pytest

from tables.chances import puzzles
from tables.chances.puzzle_ideas import IDEAS, ideas_for
from tables.chances.verdicts import POINT
from tables.engine.moves import legal_moves
from tables.engine.record import Record, replay
from tables.engine.rules import Rules

from .conftest import game_of

COINS = Rules(double="none", max_hands=1, surrender=False, insurance=False)


def assert_one_answer_stands_out(game, puzzle):
    """The judge is asked afresh, as a match's hints and grades would ask it."""
    verdicts = {each: puzzles.judge(game, puzzle.problem, each) for each in puzzle.verdicts}
    assert verdicts == puzzle.verdicts
    (best,) = [each for each, verdict in verdicts.items() if each in verdict.right]
    others = [verdict.given_up(each) for each, verdict in verdicts.items() if each != best]
    assert min(others) >= 5 * POINT


@pytest.mark.parametrize("name", IDEAS)
def test_each_idea_has_puzzles_whose_one_best_answer_is_for_its_reason(game, name):
    made = [puzzles.generate(game, Rules(), name, seed) for seed in (0, 1)]
    assert made[0] != made[1]
    for puzzle in made:
        assert_one_answer_stands_out(game, puzzle)
        assert puzzles.judge(game, puzzle.problem).reason.why in IDEAS[name].whys
        if round_ := puzzle.problem.round:
            assert len(set(round_.cards)) == len(round_.cards)  # one pack could deal it
            assert replay(Record.of(round_)).round == round_
            assert tuple(puzzle.verdicts) == legal_moves(round_, puzzle.problem.seat)


def test_a_seed_always_gives_the_same_puzzle(game):
    first, again = (puzzles.generate(game, Rules(), "crowd_move", 7) for _ in range(2))
    assert first == again


def test_ideas_go_from_easy_to_hard_and_need_no_move_that_the_rules_lack():
    levels = [idea.difficulty for idea in IDEAS.values()]
    assert levels == sorted(levels)
    left_out = set(IDEAS) - set(ideas_for(COINS))
    assert left_out == {"double", "no_double", "surrender", "split", "insure"}


def test_an_idea_with_no_clear_position_gives_way_to_another():
    game = game_of(COINS)
    assert_one_answer_stands_out(game, puzzles.generate(game, COINS, "double", 0))
