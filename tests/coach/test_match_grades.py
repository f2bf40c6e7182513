import pytest

from tables.chances.verdicts import judge_move
from tables.coach import services
from tables.coach.match_grades import moment_of
from tables.engine.money import chips
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.models import Mistake, Play, Report, Round

from ..cast import grade_all, settle, start_match, sweep
from ..chances.conftest import game_of
from ..visitors import browser_of, text_of

pytestmark = pytest.mark.usefixtures("committed", "solved")


def far_behind(deck, move, bet=425):
    """The last round: Bob has 850 against Ann's 1,500, and holds 13 against an 8."""
    ann, bob = start_match(rounds=5)
    settle(deck, (ann, "win", 100), (bob, "lose", 100))
    settle(deck, (ann, "win", 100), (bob, "lose", 30))
    settle(deck, (ann, "win", 250), (bob, "lose"))
    settle(deck, (ann, "win", 50), (bob, "lose"))
    assert (ann.chips, bob.chips) == (1500, 850)
    deck("9 K 8 8 3 Q 9")
    ann.bet(100)
    bob.bet(bet)
    ann.move("stand")
    bob.move(move)
    return ann, bob


def session_page(person):
    return text_of(browser_of(person).get(person.player.sittings.get().get_absolute_url()).text)


def mistakes_of(person, number):
    return Mistake.objects.filter(player=person.player, play__round__number=number)


def test_the_only_move_that_can_win_is_a_mistake_nowhere(deck):
    _, bob = far_behind(deck, "double")
    assert "was better than double" not in session_page(bob)
    grade_all()
    assert not mistakes_of(bob, 5)
    assert "was better than double" not in session_page(bob)
    assert "5 of 5 decisions" in session_page(bob)
    assert not bob.player.mistakes.exclude(move=None)  # so Retry cannot ask it


def test_the_charts_move_is_a_mistake_when_it_cannot_win_and_is_priced_in_points(deck):
    _, bob = far_behind(deck, "hit")
    grade_all()
    mistake = mistakes_of(bob, 5).get()
    assert (mistake.cost, mistake.given_up) == (0, pytest.approx(0.296, abs=0.002))
    assert "Double was better than hit: it adds 30 points to your chance" in session_page(bob)

    bob.player.mistakes.exclude(pk=mistake.pk).update(learned=True)
    assert mistake.retry_url in browser_of(bob).get("/trainer/mistakes/").text

    moment = moment_of(mistake)
    assert (moment.names, moment.chosen, moment.round.hole) == (["Ann", "Bob"], Move.HIT, None)
    again = judge_move(game_of(Rules()), moment.standing, moment.round, moment.seat, Move.HIT)
    assert (again.best, again.reason) == (moment.verdict.best, moment.verdict.reason)
    assert again.chances == pytest.approx(moment.verdict.chances)


def test_a_bet_that_cannot_win_is_a_mistake_that_leaves_accuracy_alone(deck):
    _, bob = far_behind(deck, "hit", bet=10)
    grade_all()
    mistake = mistakes_of(bob, 5).get()
    moment = moment_of(mistake)
    assert (mistake.move, moment.round, moment.chosen) == (None, None, chips(10))
    assert moment.verdict.given_up(chips(10)) == mistake.given_up > 0.05
    assert "was better than bet 10: it adds" in session_page(bob)
    report = Report.objects.get(sitting__player=bob.player)
    assert (report.decisions, report.mistakes, report.bets) == (5, 0, 5)


def test_a_bet_is_judged_the_same_whatever_the_rival_bet_and_the_cards_did(deck):
    verdicts = []
    for bet, fate in [(10, "win"), (500, "lose")]:
        ann, bob = start_match()
        settle(deck, (ann, "win", 100), (bob, "lose", 100))
        settle(deck, (ann, "push"), (bob, "push"))
        settle(deck, (ann, fate, bet), (bob, "win", 10))
        grade_all()
        verdicts.append(mistakes_of(bob, 3).get(move=None).verdict)
    assert verdicts[0] == verdicts[1]


def test_what_the_clock_did_is_not_graded(deck, clock):
    ann, bob = start_match()
    settle(deck, (ann, "win", 100), (bob, "lose", 100))
    settle(deck, (ann, "push"), (bob, "push"))
    deck("T 5 T T 6 9")
    ann.bet(10)
    for _ in range(2):
        clock.shift(120)
        sweep()
        if ann.seats and ann.seat.moves:
            ann.move("stand")
    assert ann.table.closed
    grade_all()
    assert not mistakes_of(bob, 3)
    assert Report.objects.get(sitting__player=bob.player).bets == 2


def test_early_on_a_move_goes_by_the_chart_and_has_a_price_in_points_too(deck):
    ann, bob = start_match(rounds=10)
    deck("T T 6 T 9 T 9 9")
    ann.bet(100)
    bob.bet(10)
    ann.move("hit")
    bob.move("stand")
    grade_all()
    mistake = mistakes_of(ann, 1).get(move=0)
    assert (mistake.verdict, mistake.cost > chips(100)) == (None, True)
    assert 0.02 < mistake.given_up < 0.15
    asked = browser_of(ann).get(mistake.retry_url).context["question"]
    assert asked.position.cards == (10, 10)
    assert browser_of(bob).get(mistake.retry_url).status_code == 404


def test_a_round_before_the_last_a_move_that_raises_the_win_chance_is_right(deck):
    ann, bob = start_match(rounds=6)
    for bet in (100, 100, 250, 250):
        settle(deck, (ann, "win", bet), (bob, "lose", 100))
    deck("T T 6 T 2 9 9 9")
    ann.bet(10)
    bob.bet(300)
    ann.move("stand")
    bob.move("double")
    grade_all()
    assert not mistakes_of(bob, 5).exclude(move=None)


def test_insurance_in_the_last_round_goes_by_the_win_chance(deck):
    ann, bob = start_match()
    settle(deck, (ann, "win", 100), (bob, "push"))
    settle(deck, (ann, "push"), (bob, "push"))
    deck("T T A T T K")
    ann.bet(200)
    bob.bet(10)
    bob.move("decline")
    ann.move("decline")
    grade_all()
    assert moment_of(mistakes_of(ann, 3).get(move=1)).verdict.best is Move.INSURE


def test_a_match_from_before_is_graded_by_the_chart_alone(deck):
    _, bob = far_behind(deck, "double")
    Round.objects.update(match=None)
    grade_all()
    assert [(one.move, one.verdict) for one in bob.player.mistakes.all()] == [(1, None)]
    assert Report.objects.get(sitting__player=bob.player).given_up is None


def test_a_report_has_no_gap_while_an_earlier_round_waits_for_the_solver(deck, monkeypatch):
    far_behind(deck, "hit")
    monkeypatch.setattr(
        services, "mistakes_in_a_match", lambda play, *_: None if play.round.number == 2 else []
    )
    services.grade_some()
    assert set(Play.objects.filter(graded=True).values_list("round__number", flat=True)) == {1}
