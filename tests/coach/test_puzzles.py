"""Last-round puzzles, and trying a match's mistakes again."""

import re

import pytest

from tables.chances.match import Match
from tables.coach.practice import last_round
from tables.coach.practice.last_round import LastRound
from tables.engine.money import CHIP
from tables.engine.rules import Rules
from tables.models import Mistake, Player, Progress, Round

from ..cast import finish_review, grade_all, settle, start_match
from ..chances.conftest import game_of
from ..visitors import browser_of, words
from .puzzling import PUZZLES, first_puzzle, solver_catches_up
from .test_match_grades import far_behind, mistakes_of
from .test_practice import hidden_fields

pytestmark = pytest.mark.usefixtures("db", "solved")


@pytest.fixture(autouse=True)
def _nothing_kept():
    last_round._kept.cache_clear()


@pytest.fixture
def at_once(monkeypatch):
    def work_out(urgency, work, rules, *args):
        return work(game_of(Rules()), *args)

    monkeypatch.setattr(last_round, "work_out", work_out)


def offered(page):
    return re.findall(r'name="move"\s+value="(\w+)"', page.text)


def best_answer(page):
    puzzle = LastRound(Rules(), None).question(hidden_fields(page)).puzzle
    best = next(iter(puzzle.verdicts.values())).best
    return best // CHIP if isinstance(best, int) else best.value


def send(browser, page, path=PUZZLES, **given):
    return browser.post(path, hidden_fields(page) | given, follow=True)


def solve_one(browser):
    page = browser.get(PUZZLES)
    return send(browser, page, move=best_answer(page))


def test_a_visitor_goes_from_easy_to_hard_and_masters_the_step(at_once):
    browser = browser_of()
    assert "In a match only first place counts" in words(browser.get(PUZZLES))
    assert not Player.objects.exists()
    said = [words(solve_one(browser)) for _ in range(14)]
    assert all(" is right" in each for each in said)
    levels = [re.search(r"(\w+) Last round", each)[1] for each in said]
    assert levels == ["Easy"] * 5 + ["Medium"] * 5 + ["Hard"] * 4
    assert ["Mastered" in each for each in said] == [False] * 13 + [True]
    assert "The last round Mastered" in words(browser.get("/practice/"))


def test_the_next_puzzle_is_made_while_this_one_is_on_the_page_whatever_the_answer():
    browser = browser_of()
    page = first_puzzle(browser)
    for right in (False, True, True, True):  # and then the miss comes back
        best = str(best_answer(page))
        answer = best if right else next(each for each in offered(page) if each != best)
        solver_catches_up()
        assert ("is right" in words(send(browser, page, move=answer))) is right
        page = browser.get(PUZZLES)
        assert len(offered(page)) > 1


def test_an_answer_is_kept_until_the_solver_can_judge_it(at_once, monkeypatch):
    browser = browser_of()
    page = browser.get(PUZZLES)
    with monkeypatch.context() as busy:
        busy.setattr(last_round, "work_out", lambda *args: None)
        typed = send(browser, page, bet="$25")
        assert "What do you bet" not in words(typed)
        last_round._kept.cache_clear()  # as a restart would
        assert "setting up your puzzle" in words(browser.get(PUZZLES))
        restarted = send(browser, typed)
        assert "checking your answer" in words(restarted)
    assert not Player.objects.exists()
    assert "Bet 25 is a mistake" in words(send(browser, restarted))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (" 25 ", "Bet 25 is a mistake"),
        ("$499", "Bet 499 is right"),
        ("1,000", "That is out of range. Choose from 10 to 500."),
        ("9", "That is out of range."),
        ("lots", "That is not a whole number."),
        ("", "Type an amount."),
    ],
)
def test_a_bet_can_be_typed(at_once, typed, said):
    browser = browser_of()
    assert said in words(send(browser, browser.get(PUZZLES), bet=typed))
    assert Progress.objects.count() == said.startswith("Bet")


def test_a_reload_keeps_the_puzzle_and_a_second_answer_to_it_does_not_count(at_once):
    browser = browser_of()
    page = browser.get(PUZZLES)
    assert words(browser.get(PUZZLES)) == words(page)
    send(browser, page, move=10)
    assert "is right" in words(send(browser, page, move=best_answer(page)))
    assert Progress.objects.get().answers == 1
    assert "0 of 14" in words(browser.get(PUZZLES))


def test_a_plain_post_leads_to_an_address_that_shows_the_verdict_and_records_nothing(at_once):
    browser = browser_of()
    ((address, _),) = send(browser, browser.get(PUZZLES), move=10).redirect_chain
    assert "Bet 10 is a mistake" in words(browser_of().get(address))
    assert (Player.objects.count(), Progress.objects.get().answers) == (1, 1)


def test_a_missed_idea_comes_back_in_a_new_position(at_once):
    browser = browser_of()
    missed = browser.get(PUZZLES)
    send(browser, missed, move=10)
    for _ in range(3):
        solve_one(browser)
    again = browser.get(PUZZLES)
    assert hidden_fields(again)["fact"] == hidden_fields(missed)["fact"]
    gaps = {re.search(r"You are \d+ behind", words(page))[0] for page in (missed, again)}
    assert len(gaps) == 2


def test_a_matchs_move_is_tried_again_with_its_sums_and_only_by_its_owner(deck, monkeypatch):
    ann, bob = far_behind(deck, "hit")
    finish_review(bob)
    monkeypatch.setattr(last_round, "work_out", None)  # its verdict is stored
    browser, link = browser_of(bob), mistakes_of(bob, 5).get().retry_url
    page = browser.get(link)
    assert "Ann 1,500 17 Stands 100 1,600 1,400 You 850 13 425 1,275 425" in words(page)
    assert "#card-Q" not in page.text.split("<main")[1]  # the hole card
    for stranger in (browser_of(ann), browser_of()):
        assert stranger.get(link).status_code == 404
        assert send(stranger, page, link, move="double").status_code == 404
        assert "1,275" not in send_as_a_puzzle(stranger, page, monkeypatch).text

    judged = send(browser, page, link, move="double")
    assert "Double 850 1,700 0 Double is right" in words(judged)
    assert link in browser.get(re.search(r'id="next"\s+href="(.*?)"', judged.text)[1]).text
    send(browser, page, link, move="hit")  # Back, and another answer
    assert mistakes_of(bob, 5).get().learned
    assert not Progress.objects.exists()


def send_as_a_puzzle(browser, page, monkeypatch):
    with monkeypatch.context() as busy:
        busy.setattr(last_round, "work_out", lambda *args: None)
        return send(browser, page, move="double")


def test_a_matchs_bet_is_tried_again_without_what_the_rival_went_on_to_bet(deck, at_once):
    _, bob = far_behind(deck, "hit", bet=17)
    grade_all()
    browser, link = browser_of(bob), mistakes_of(bob, 5).get(move=None).retry_url
    page = browser.get(link)
    assert "Ann 1,500 10–500 1,510–2,000 1,000–1,490 You 850 ? ? ?" in words(page)
    assert "17" in offered(page)
    assert "Bet 17 is a mistake" in words(send(browser, page, link, move=17))
    assert "Bet 18 is a mistake" in words(send(browser, page, link, bet="18"))


def test_in_a_heat_it_is_about_going_through(deck):
    ann, bob, cy = start_match("Ann Bob Cy", rounds=5)
    for _ in range(2):
        settle(deck, (ann, "win", 100), (bob, "lose", 100), (cy, "win", 90))
    for _ in range(3):
        settle(deck, (ann, "push"), (bob, "push"), (cy, "push"))
    Round.objects.update(match=Match(rounds=5, places=2)._asdict())
    grade_all()
    said = words(browser_of(bob).get(mistakes_of(bob, 5).get(move=None).retry_url))
    assert "Last round. The top 2 go through." in said
    assert "You are 380 behind Cy." in said


@pytest.mark.postgres
def test_every_third_puzzle_is_my_own_missed_last_round_until_i_get_it_right(deck, at_once):
    _, bob = far_behind(deck, "hit")
    grade_all()
    earlier = Mistake.objects.filter(player=bob.player, play__round__number__lt=5)
    assert earlier.filter(verdict__isnull=False)  # which are for the review alone
    browser, answers, own = browser_of(bob), ["stand", "double"], []
    for turn in range(9):
        page = browser.get(PUZZLES)
        if "From your match" in words(page):
            own.append(turn)
            send(browser, page, move=answers.pop(0))
        else:
            send(browser, page, move=best_answer(page))
    assert own == [2, 5]
    assert "7 of 14" in words(browser.get(PUZZLES))
