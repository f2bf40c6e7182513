"""Hints, grades, the trainer, Retry and the table's corrections agree."""

import random
from collections import Counter
from itertools import product

import pytest

from tables.coach import grades, questions, services
from tables.coach.practice.trainer import Retry, Trainer
from tables.coach.rulings import Ruling
from tables.coach.solutions import solution
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.models import Mistake, Play, Round
from tables.odds.chart import MOVES, UP_CARDS
from tables.odds.decisions import unsplit
from tables.play.services import coaching, playing
from tables.room.coaching import coaching as remarks_for
from tables.room.hints import advice_for
from tables.words.hands import MOVE_NAMES

from ..cast import all_bet, gather, play_round
from ..visitors import browser_of, words

pytestmark = pytest.mark.usefixtures("db", "solved")

ONE_DECK = {"decks": 1, "penetration": 0.75}
RETRY = "/trainer/mistakes/"
LOW_CARDS = "2 3 4 5 2 3 4"  # a round that leaves one deck rich in tens


@pytest.fixture
def one_deck():
    return solution(Rules(**ONE_DECK), for_play=True, wait=120)


def stored_mistakes():
    while services.grade_some():
        pass
    return {(m.play.round.number, m.move): m for m in Mistake.objects.all()}


@pytest.mark.parametrize("counts", [0, 0.8], ids=["by the chart", "mostly counting"])
def test_every_voice_gives_the_same_verdict_on_the_same_decision(seeded_shoes, one_deck, counts):
    dice, heard, kinds = random.Random(1), {}, Counter()
    (ann,) = gather("Ann", rules=ONE_DECK, starting_chips=30)  # often too few to split or double
    ann.call(coaching.point_out_mistakes, on=True)
    for _ in range(60):
        if ann.seat.broke:
            ann.decide(playing.rebuy)
        ann.call(coaching.practise_counting, on=dice.random() < counts)
        ann.bet(min(10, int(ann.chips)))
        while (seat := ann.seat).moves:
            hint = advice_for(ann.table, seat)
            hinted = next(move for move in seat.moves if MOVE_NAMES[move] == hint.best)
            move = dice.choice([hinted, dice.choice(seat.moves)])
            if counts and dice.random() < 0.3:
                ann.call(coaching.practise_counting, on=False)
            ann.move(move)
            seat = ann.seat
            just_this = seat._replace(choices=seat.choices[-1:])
            corrected = bool(remarks_for(ann.table, [just_this]).remarks)
            heard[ann.table.round_number, seat.choices[-1].number] = hint, hinted, move, corrected

    stored = stored_mistakes()
    graded = [g for row in Round.objects.all() for g in grades.grades(one_deck, row, 0)]
    assert len(graded) == len(heard)
    judge = Trainer(one_deck.rules, 0, 0).judge
    for grade in graded:
        key = grade.round.number, grade.move
        hint, hinted, move, corrected = heard[key]
        asked = questions.HandQuestion(grade.cards, grade.up, grade.position, grade.seen)
        trainer = judge(asked, move)
        assert corrected == grade.mistake == (key in stored) == (not trainer.right)
        assert trainer.advice.bars == hint.bars
        assert judge(asked, hinted).right
        if trainer.right and move != hinted:
            assert str(MOVE_NAMES[move]) in trainer.advice.aside
        if grade.mistake:
            assert "right" not in trainer.advice.aside
            retry = Retry(stored[key]).question({})
            assert (retry, grade.better) == (asked, hint.best)
        kinds["mistakes"] += grade.mistake
        kinds["right only by the count"] += bool(
            trainer.right and Ruling(one_deck, grade.position).loss(move)
        )
    assert kinds["mistakes"] > 10
    assert bool(kinds["right only by the count"]) == bool(counts)


@pytest.mark.parametrize("rules", [{}, ONE_DECK])
def test_a_cells_fallback_is_right_whenever_what_comes_before_it_is_barred(rules):
    solved = solution(Rules(**rules), for_play=True, wait=120)
    extras = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
    for first, second, up in product(range(1, 11), repeat=3):
        opening = unsplit(solved.rules, (first, second), up)
        if opening.natural:
            continue
        points = first + second + 10 * (1 in (first, second))
        cell = solved.chart.by_total(points, 1 in (first, second), up)
        if first == second:
            cell = solved.chart.pair[first][UP_CARDS.index(up)]
        for barred in product(*([None, move] for move in extras)):
            position = opening._replace(legal=tuple(m for m in opening.legal if m not in barred))
            move = next(MOVES[x] for x in cell.upper() if MOVES[x] in position.legal)
            assert Ruling(solved, position).loss(move) == 0, (position, cell)


def hit_eights_with_no_chips_to_split(deck):
    deck("8 T 8 9 T")
    (ann,) = gather("Ann", starting_chips=10)
    ann.bet()
    ann.move("hit")
    return ann


def test_hitting_eights_against_a_ten_with_no_chips_to_split_is_no_mistake(deck):
    hit_eights_with_no_chips_to_split(deck)
    assert stored_mistakes() == {}


def test_a_grade_that_is_already_stored_stays_on_every_page(deck):
    ann = hit_eights_with_no_chips_to_split(deck)
    services.grade_some()
    row = Play.objects.get()
    Mistake.objects.create(play=row, move=0, cost=35, sitting=row.sitting, player=ann.player)
    page = words(browser_of(ann).get(row.sitting.get_absolute_url()))
    assert page.count("Surrender was better than hit, by 0.35 chips") == 2
    assert browser_of(ann).get(RETRY).context["question"].position.cards == (8, 8)


def test_the_trainer_says_when_the_chart_and_the_exact_cards_differ(client):
    told = words(client.post("/trainer/", {"cards": "4c Th 2d", "move": "stand"}))
    assert "Stand is right" in told
    assert "The chart says Stand, but these exact cards slightly favour Hit. Both are right" in told
    assert "Hit. The dealer" not in told


def test_a_mistake_is_not_followed_by_both_are_right(client):
    told = words(client.post("/trainer/", {"cards": "4c Th 2d", "move": "double"}))
    assert "Double is a mistake" in told
    assert "The chart says Stand, and these cards favour Hit. Either beats Double." in told
    assert "Both are right" not in told


@pytest.mark.parametrize(("counting", "mistakes"), [(True, 0), (False, 1)])
def test_insurance_in_a_rich_shoe_is_right_only_for_a_counter(deck, one_deck, counting, mistakes):
    deck(LOW_CARDS, "T A T 9")
    (ann,) = gather("Ann", rules=ONE_DECK)
    play_round(ann)
    ann.call(coaching.practise_counting, on=counting)
    ann.bet()
    ann.move("insure", "stand")
    ann.call(coaching.practise_counting, on=not counting)  # too late to matter
    assert sum(number == 2 for number, move in stored_mistakes()) == mistakes


def test_retry_gives_a_counter_the_count_and_takes_what_the_hint_said(deck, one_deck):
    deck(LOW_CARDS, "T 6 T 9 5 9")
    (ann,) = gather("Ann", rules=ONE_DECK)
    play_round(ann)
    ann.call(coaching.practise_counting, on=True)
    ann.bet()
    assert advice_for(ann.table, ann.seat).best == "Split"
    ann.move("double")
    stored = stored_mistakes()
    stored[1, 0].delete()
    assert "the count was +6" in words(browser_of(ann).get(RETRY))
    told = words(browser_of(ann).post(RETRY, {"mistake": stored[2, 0].pk, "move": "split"}))
    assert "Split is right" in told
    assert "The chart says Stand, but the cards seen favour Split" in told


def test_a_plan_is_graded_on_the_cards_seen_when_it_was_made(deck):
    deck("2 T 9 3 6 9 4 5")
    ann, bob = gather()
    bob.call(coaching.practise_counting, on=True)
    all_bet(ann, bob)
    bob.decide(playing.plan, move="stand")
    ann.move("hit", "hit", "stand")
    assert Round.objects.get().seen == {"3": [0, 1, 1, 0, 0, 1, 0, 0, 1, 1]}


def test_retry_says_so_while_grading_is_under_way(deck):
    deck("T 9 T 9")
    (ann,) = gather("Ann")
    play_round(ann)
    waiting = words(browser_of(ann).get(RETRY))
    assert ("still being graded" in waiting, "No mistakes" in waiting) == (True, False)
    services.grade_some()
    assert "No mistakes are waiting" in words(browser_of(ann).get(RETRY))
