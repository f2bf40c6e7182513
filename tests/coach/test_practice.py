"""The practice path."""

import re
from random import Random

import pytest

from tables.accounts import services
from tables.coach.cells import Cell
from tables.coach.practice import readiness
from tables.coach.practice.memory import Memory, remember
from tables.coach.practice.selectors import DRILLS, steps
from tables.coach.solutions import indices_for, solution
from tables.engine.cards import VALUES
from tables.engine.rules import Rules
from tables.house_rules.fields import query_for
from tables.models import Player, Progress
from tables.odds.decisions import unsplit
from tables.upkeep import cleanup

from ..accounts.test_account import SECRET
from ..cast import Person
from ..visitors import browser_of, words

pytestmark = pytest.mark.usefixtures("db", "solved")
CASINO = Rules()
COINS = Rules(double="none", max_hands=1, surrender=False, insurance=False)


def hidden_fields(page):
    return dict(re.findall(r'type="hidden" name="(\w+)"[^>]* value="([^"]*)"', page.text))


def right_answer(name, fields):
    """Worked out from the cards, and not by the drill's own judge."""
    asked = DRILLS[name](CASINO, None).ask(fields["fact"], Random(int(fields["seed"])))
    if name in ("running", "deck"):
        ranks = [card[0] for card in asked.cards]
        return {"count": sum(r in "23456" for r in ranks) - sum(r in "TJQKA" for r in ranks)}
    if name == "true":
        return {"count": int(asked.running / (6 - asked.played))}
    return {"move": solution(CASINO).chart_move(asked.position)}


def answer(browser, name, **given):
    """Rightly, unless `given` says otherwise."""
    path = f"/practice/{name}/"
    fields = hidden_fields(browser.get(path))
    fields |= {key: given.pop(key) for key in ("fact",) if key in given}
    return browser.post(path, fields | right_answer(name, fields) | given)


def test_a_miss_comes_back_soon_and_what_is_known_only_when_nothing_is_new():
    memory, asked = Memory(Progress(), list("abcdefghijklmnop"), 1), []
    for turn in range(21):
        asked.append(memory.next_fact(Random(turn)))
        remember(memory.progress, asked[-1], "hit", right=turn > 0)
        assert memory.mastered == (turn >= 17)
    assert [turn for turn, fact in enumerate(asked) if fact == asked[0]] == [0, 4, 13]
    assert len(set(asked[:18])) == 16
    assert asked[18:] == asked[1:4]


@pytest.mark.parametrize(("name", "answers"), [("surrender", 12), ("running", 5), ("true", 8)])
def test_a_step_says_when_it_is_mastered(name, answers):
    browser = browser_of()
    said = ["Mastered" in words(answer(browser, name)) for _ in range(answers)]
    assert said == [False] * (answers - 1) + [True]
    assert words(browser.get("/practice/")).count("Mastered") == 1
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    "rules", [CASINO, COINS, Rules(decks=1).hard()], ids=["casino", "coins", "hard"]
)
def test_every_fact_deals_the_hand_that_it_names_and_has_a_right_answer(rules):
    assert solution(rules, wait=120)
    for drill in steps(None, rules):
        for seed, fact in enumerate(drill.facts if drill.template == "hand" else []):
            asked = drill.ask(fact, Random(seed))
            position = unsplit(rules, [VALUES[card] for card in asked.cards], VALUES[asked.up])
            assert str(Cell.of(position)) == fact or position.cards == (10, 10)
            assert drill.judge(asked, drill.solved.chart_move(asked.position)).right


def test_the_verdict_stands_beside_the_hand_with_its_rows_rule():
    page = answer(browser_of(), "hard", fact="hard-12-3", move="stand")
    assert "Your hand 12 Stand is a mistake Hard 12: stand against 4–6; otherwise hit." in words(
        page
    )


def test_the_chart_fills_in_and_errors_are_priced():
    browser = browser_of()
    answer(browser, "hard", fact="hard-11-6")
    assert "no mistake would cost you" in words(browser.get("/practice/"))
    answer(browser, "pairs", fact="pair-10-6", move="split")
    page = browser.get("/practice/")
    assert re.findall(r'<td[^>]*class="(cell-\w|missed)', page.text) == ["cell-D", "missed"]
    values = solution(CASINO).values(unsplit(CASINO, (10, 10), 6))
    cost = 24 / 312 * 96 / 311 * 95 / 310 * (values["stand"] - values["split"]) * 1000
    assert f"still make would cost {cost:.2f} chips in 100 rounds" in words(page)


def test_an_error_costs_after_a_hit_too_but_a_missed_double_does_not():
    solved = solution(CASINO)

    def on_two_cards(fact, wrong):
        cell, total = Cell.named(fact), 0
        for a, b in cell.hands:
            values = solved.values(unsplit(CASINO, (a, b), cell.up))
            chance = 24 / 312 * 2 * (96 if b == 10 else 24) / 311 * 24 / 310
            total += chance * (max(values.values()) - values[wrong])
        return total

    missed_double = readiness.cost(solved, {"hard-11-7": "hit"}, {})
    assert missed_double == pytest.approx(on_two_cards("hard-11-7", "hit"), rel=0.02)
    stood = readiness.cost(solved, {"hard-15-7": "stand"}, {})
    assert stood > 1.2 * on_two_cards("hard-15-7", "stand")


def test_a_wrong_double_is_priced_where_the_chart_would_surrender():
    browser, solved, cost = browser_of(), solution(CASINO), 0
    answer(browser, "hard", fact="hard-16-10", move="double")
    for cards, ways in (((6, 10), 24 * 95), ((7, 9), 24 * 24)):
        values = solved.values(unsplit(CASINO, cards, 10))
        chance = 96 / 312 * 2 * ways / 311 / 310 * (1 - 24 / 309)  # the dealer has no blackjack
        cost += 1000 * chance * (values["hit"] - values["double"])
    assert f"still make would cost {cost:.2f} chips" in words(browser.get("/practice/"))
    doubled = {"hard-16-10": "double"}
    also_hit = readiness.cost(solved, doubled, about_surrender={"hard-16-10": "hit"})
    assert 1000 * also_hit == pytest.approx(cost)


@pytest.mark.parametrize("rules", [CASINO, Rules(decks=1).hard()], ids=["casino", "hard"])
def test_every_answer_that_a_drill_marks_wrong_has_a_price(rules, monkeypatch):
    solved = solution(rules, wait=120)
    met = {up: list(readiness._decisions(solved, up)) for up in range(1, 11)}
    for drill in steps(None, rules):
        for seed, fact in enumerate(drill.facts if drill.template == "hand" else []):
            asked, cell = drill.ask(fact, Random(seed)), Cell.named(fact)
            opening = [m for m in met[cell.up] if len(m[0].cards) == 2 and Cell.of(m[0]) == cell]
            monkeypatch.setattr(readiness, "_decisions", lambda *args, only=opening: only)
            for move in asked.position.legal:
                errors = ({}, {fact: move}) if drill.name == "surrender" else ({fact: move}, {})
                assert readiness.cost(solved, *errors) or drill.judge(asked, move).right, errors


def test_the_cheapest_error_is_not_rounded_to_nothing():
    browser = browser_of()
    answer(browser, "soft", fact="soft-15-4", move="hit")
    assert "still make would cost 0.01 chip in" in words(browser.get("/practice/"))


def test_a_second_answer_to_one_question_counts_for_nothing():
    browser = browser_of(Person("Ann"))
    fields = hidden_fields(browser.get("/practice/hard/")) | {"fact": "hard-17-10"}
    for move in ("hit", "stand", "stand"):
        browser.post("/practice/hard/", fields | {"move": move})
    assert Progress.objects.values_list("answers", "facts").get() == (
        1,
        {"hard-17-10": [0, 4, "hit"]},
    )


def test_a_count_that_is_no_number_is_asked_again_with_the_same_cards():
    browser = browser_of()
    fields = hidden_fields(browser.get("/practice/true/"))
    page = browser.post("/practice/true/", fields | {"count": "two"})
    assert "Type the count as a whole number" in words(page)
    assert hidden_fields(page)["seed"] == fields["seed"]
    count = right_answer("true", fields)["count"]
    typed = f" {count:+d} ".replace("-", "−")
    assert "is right" in words(browser.post("/practice/true/", fields | {"count": typed}))


def test_only_a_right_count_sets_a_best_time():
    browser = browser_of()
    for given in ({"time": 31_400}, {"time": 9000, "count": 99}, {"time": 40_000}, {"time": 80}):
        page = answer(browser, "deck", **given)
    assert "Your best is 31.4 s." in words(page)


def test_plays_are_asked_from_both_sides_of_their_index():
    found, drill = indices_for(CASINO, wait=120), DRILLS["plays"](CASINO, None)
    index = next(p.index for p in found.plays if (p.kind, p.total, p.up) == ("hard", 12, 3))
    for side, move in (("below", "hit"), ("above", "stand")):
        asked = drill.ask(f"hard-12-3-stand/{side}", Random(0))
        assert (asked.true_count > index) == (side == "above")
        assert [m for m in ("hit", "stand") if drill.judge(asked, m).right] == [move]
    assert drill.judge(drill.ask("insurance/above", Random(0)), "insure").right


def test_the_rules_are_saved_with_the_player_and_have_their_own_steps():
    assert solution(COINS, wait=120)
    browser, path = browser_of(), f"/practice/hard/?{query_for(COINS)}"
    answer(browser, "hard")
    browser.post(path, hidden_fields(browser.get(path)) | {"fact": "hard-17-2", "move": "stand"})
    page = words(browser.get("/practice/"))
    assert "1 of 100 Soft totals 0 of 80 The last round 0 of 9 The running count" in page
    assert Progress.objects.count() == 2
    assert browser.get("/practice/pairs/").status_code == 302


def test_progress_follows_a_log_in_outlasts_the_clean_up_and_goes_with_its_player(clock):
    home, phone = browser_of(), browser_of()
    answer(home, "deck", time=20_000)
    home.post("/account/register/", {"username": "ann", "password1": SECRET, "password2": SECRET})
    for _ in range(2):
        answer(phone, "deck", time=30_000)
    answer(phone, "hard")
    clock.shift(8 * 24 * 3600)
    cleanup.clean_up()
    phone.post("/account/log-in/", {"username": "ann", "password": SECRET})
    ann = Player.objects.get(user__username="ann")
    kept = ann.progress.order_by("drill").values_list("drill", "answers", "best_time")
    assert list(kept) == [("deck", 2, 20_000), ("hard", 1, None)]
    services.delete(player=ann)
    assert not Progress.objects.exists()


def test_an_answer_given_while_the_rules_are_solved_again_is_kept(monkeypatch):
    browser = browser_of(Person("Ann"))
    fields = hidden_fields(browser.get("/practice/hard/")) | {"fact": "hard-17-2", "move": "stand"}
    with monkeypatch.context() as restarted:
        restarted.setattr("tables.coach.practice.drill.solution", lambda rules: None)
        waiting = browser.post("/practice/hard/", fields)
    assert "Your answer will be checked in a moment" in words(waiting)
    judged = words(browser.post("/practice/hard/", hidden_fields(waiting)))
    assert ("Stand is right" in judged, "1 of 100" in judged) == (True, True)
