"""The answer to insurance and even money follows from the rules, and every voice gives it."""

from itertools import product

import pytest

from tables.coach import advice, grades
from tables.coach.rulings import Ruling
from tables.coach.solutions import solution
from tables.engine.cards import RANKS
from tables.engine.round import deal, play
from tables.engine.rules import CHOICES, Rules
from tables.engine.state import Bet, Move
from tables.house_rules.fields import query_for
from tables.models import Round
from tables.odds.decisions import takes_even_money
from tables.odds.positions import position_of
from tables.odds.solver import Solution
from tables.play.services import bots
from tables.room.hints import advice_for

from ..cast import gather
from ..engine.hands import stack
from ..visitors import table_page, words

TIES_LOSE = {"dealer_wins_ties": True}
SWITCHES = ("dealer_wins_ties", "natural_always_wins", "hole_card", "insurance")


def rules_that_bear_on_it():
    pays = [*((natural, "1:1") for natural in CHOICES["natural_pays"]), ("3:2", "3:2")]
    for decks, (natural, win), *on in product((1, 2, 6, 8), pays, *[(False, True)] * 4):
        switches = dict(zip(SWITCHES, on, strict=True))
        yield Rules(decks, natural_pays=natural, win_pays=win, surrender=False, **switches)


def paid_on_average(rules, move):
    """By the engine, to a blackjack against an ace, over every second card of the dealer's."""
    left = {rank: 4 * rules.decks - "AAK".count(rank) for rank in RANKS}
    total = 0
    for rank, count in left.items():
        cards = stack(f"A A K {rank}")
        ended = play(deal(rules, [Bet(1000, 100)], cards), 0, move, cards)
        total += count * ended.seats[0].net / 100
    return total / sum(left.values())


def test_the_charts_answer_is_the_one_that_the_engine_pays_most_for():
    answers = set()
    for rules in rules_that_bear_on_it():
        dealt, best = deal(rules, [Bet(1000, 100)], stack("A A K 5")), None
        if not dealt.finished:
            position, solved = position_of(dealt, 0), Solution(rules, *[None] * 7)
            paid = {move: paid_on_average(rules, move) for move in position.legal}
            best, worst = sorted(paid, key=paid.get, reverse=True)
            ruling = Ruling(solved, position)
            assert (solved.chart_move(position), ruling.best) == (best, best), rules
            assert (ruling.loss(best), advice.explain(ruling).aside) == (0, ""), rules
            assert ruling.loss(worst) == pytest.approx(paid[best] - paid[worst]), rules
        assert takes_even_money(rules) == (best is Move.EVEN_MONEY), rules
        answers.add(best)
    assert answers == {None, Move.DECLINE, Move.EVEN_MONEY}


@pytest.mark.parametrize(
    ("rules", "risk", "best", "cost", "line"),
    [
        ({}, "risk a push", "No insurance", 0, "Decline insurance, and even money"),
        (TIES_LOSE, "risk losing it", "Even money", 269, "but take even money"),
    ],
)
def test_the_offer_hint_grade_and_pages_follow_the_rules(
    db, deck, client, rules, risk, best, cost, line
):
    solved = solution(Rules(**rules), for_play=True, wait=120)
    deck("A A K 5")
    (ann,) = gather("Ann", rules=rules)
    ann.bet()
    assert f"Win your bet now, or {risk} for 3 to 2" in words(table_page(ann))
    hint = advice_for(ann.table, ann.seat)
    assert (hint.best, hint.aside) == (best, "")
    ann.move("decline")
    assert [grade.cost for grade in grades.grades(solved, Round.objects.get(), 0)] == [cost]
    for page in ("strategy", "practice"):
        assert line in words(client.get(f"/{page}/?{query_for(Rules(**rules))}"))


@pytest.mark.parametrize(("rules", "move"), [({}, "decline"), (TIES_LOSE, "even_money")])
def test_a_bot_gives_the_charts_answer(db, deck, rules, move):
    deck("T A A 9 K 6")
    (ann,) = gather("Ann", rules=rules, seats=2)
    ann.call(bots.fill_seats)
    ann.bet()
    ann.leave()
    assert [2, move] in Round.objects.get().record["moves"]
