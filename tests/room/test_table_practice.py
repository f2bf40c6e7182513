"""Mistakes pointed out, the count asked for, and what History and the summary make of it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach import services
from tables.coach.count import count_of
from tables.coach.rulings import counted_values
from tables.coach.solutions import solver
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.odds.decisions import Position
from tables.play.services import changes, coaching, playing
from tables.play.snapshot import snapshots
from tables.play.steps import shoes
from tables.play.view import Switches
from tables.play.viewer import Viewer
from tables.room.regions import regions
from tables.room.scene import scene

from .. import commits
from ..cast import all_bet, gather, play_round, run_a_shoe_out
from ..visitors import act, browser_of, form_on, luck_and_skill, press, table_page, text_of, words

pytestmark = pytest.mark.usefixtures("committed", "solved")

PLUS_ONE = "T 4 9 6 7"  # 19 stands against 17


def region_of(person, name="coaching"):
    parts = regions(scene(person.token), Viewer.of(person.player))
    return text_of(next(part.html for part in parts if part.id == name))


def asked_for_the_count(deck):
    deck(*[PLUS_ONE] * 3)
    (ann,) = gather("Ann")
    press(ann, "Show the count")
    press(ann, "Ask me for the count")
    heard = []
    for _ in range(3):
        heard.append(region_of(ann))
        play_round(ann)
    assert heard == ["The count is 0. Keep it from here.", "", ""]
    return ann


def test_a_mistake_is_pointed_out_at_once_and_until_the_next_deal(deck):
    deck("T 6 3 T 5 9", "T 9 T 9")
    (ann,) = gather("Ann")
    press(ann, "Point out my mistakes")
    ann.bet()
    assert "On 13 against 6, Stand beats Hit." in words(press(ann, "Hit"))
    ann.move("stand")
    assert "On 13 against 6, Stand beats Hit." in words(table_page(ann))
    play_round(ann)
    assert region_of(ann) == ""


def test_a_planned_mistake_is_pointed_out_only_once_it_is_played(deck):
    deck("T 6 6 9 5 T 2")
    ann, bob = gather()
    press(bob, "Point out my mistakes")
    all_bet(ann, bob)
    bob.decide(playing.plan, move="stand")
    assert region_of(bob) == ""
    ann.move("stand")
    assert region_of(bob) == "On 11 against 6, Double beats Stand."


def test_someone_who_joins_a_device_shares_its_switches_and_is_named(deck):
    deck("T 6 6 9 5 T 2")
    (phone,) = gather("Ann")
    press(phone, "Point out my mistakes")
    press(phone, "Show the count")
    phone.sit("Bob")
    all_bet(phone, phone)
    assert phone.seat_of("Bob").seen
    phone.move("stand", "stand")
    assert re.fullmatch(r"\W?Bob\W?: On 11 against 6, Double beats Stand.", region_of(phone))


def test_everyone_else_gets_the_same_bytes_whatever_i_practise(deck):
    deck(*["T T 4 9 9 6 7"] * 2, "6 T 6 5 9 T 2")
    ann, bob = gather()

    def others():
        return [regions(scene(ann.token), viewer) for viewer in (Viewer.of(bob.player), Viewer())]

    for _ in range(3):
        play_round(ann, bob)
    before = others()
    press(ann, "Point out my mistakes")
    press(ann, "Ask me for the count")
    assert ("Double beats Stand" in region_of(ann), others()) == (True, before)
    assert "Keep it from here" in region_of(ann)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("3", "Right: the count is +3."),
        (" +３ ", "Right: the count is +3."),
        ("− 2", "The count is +3, not −2."),
    ],
)
def test_the_count_is_hidden_and_asked_for_and_the_first_answer_stands(deck, typed, told):
    ann = asked_for_the_count(deck)
    assert (region_of(ann), region_of(ann, "count")) == ("What is the running count? Check", "")
    url, fields = form_on(table_page(ann), "Check")
    assert told in words(browser_of(ann).post(url, fields | {"count": typed}, follow=True))
    browser_of(ann).post(url, fields | {"count": "7"})
    assert region_of(ann) == told


def test_an_answer_that_is_no_number_or_is_late_is_refused(deck):
    ann = asked_for_the_count(deck)
    for typed in ("", "three", "1.5", "99999"):
        assert "Type the count as a whole number" in words(press(ann, "Check", count=typed))
    deck(PLUS_ONE)
    ann.bet()
    assert act(ann, "give-count", round=3, count=3)["X-Refusal"] == "count_too_late"


@pytest.mark.parametrize("switch", ["corrections", "quiz", "give-count"])
def test_a_table_without_hints_has_no_practice(switch):
    (ann,) = gather("Ann", hints=False)
    assert act(ann, switch, on="", count=0)["X-Refusal"] == "no_hints"


@pytest.mark.parametrize("restarted", [False, True])
def test_the_last_count_of_a_shoe_stays_until_the_next_deal(deck, restarted):
    deck(PLUS_ONE, "T 9 T 9")
    (ann,) = gather("Ann", rules={"penetration": 0})
    press(ann, "Show the count")
    ann.bet()
    if restarted:
        for cache in (snapshots, changes._games):
            cache._kept.clear()
    ann.move("stand")
    assert region_of(ann, "count") == "Last shoe Count +1 True +0.2"
    ann.bet()
    assert region_of(ann, "count") == "Hi-Lo Count −2 True −0.3"


def test_the_count_is_asked_for_when_a_shoe_ends(deck):
    deck(*[PLUS_ONE] * 2)
    (ann,) = gather("Ann", rules={"penetration": 0.03})
    press(ann, "Ask me for the count")
    play_round(ann)
    play_round(ann)
    assert region_of(ann) == "What was the last shoe's count? Check"
    assert "Right, it was +2. A new shoe starts at 0." in words(press(ann, "Check", count="2"))


def test_a_counter_is_told_of_a_shuffle_that_comes_with_the_deal(deck, monkeypatch):
    deck(*[PLUS_ONE] * 2)
    (ann,) = gather("Ann")
    press(ann, "Ask me for the count")
    play_round(ann)
    old_shoe = ann.row.shoe_id
    monkeypatch.setattr(shoes, "_is_doubted", lambda game: game.table.shoe.pk == old_shoe)
    ann.bet()  # the first change since a restart
    assert region_of(ann) == "A new shoe: count from 0, starting with these cards."


def test_a_shoe_that_has_run_out_has_no_true_count(seeded_shoes):
    shoe = run_a_shoe_out()
    host = shoe.table.host
    coaching.practise_counting(shoe.table.token, player=host, on=True)
    parts = regions(scene(shoe.table.token), Viewer.of(host))
    shown = text_of(next(part.html for part in parts if part.id == "count"))
    assert re.fullmatch(r"Last shoe Count \S+", shown)


@pytest.mark.parametrize(("tens", "true"), [(12, "+52.0"), (14, "+52.0"), (15, ""), (20, "")])
def test_the_true_count_needs_cards_to_come(tens, true):
    assert count_of((*[4] * 9, tens), Rules(decks=1)).true == true


@pytest.mark.parametrize(("hole_card", "tens_seen"), [(True, 16), (False, 14)])
def test_insurance_is_not_judged_by_a_shoe_that_cannot_last(hole_card, tens_seen):
    rules = Rules(decks=1, hole_card=hole_card, surrender=False)
    offer = Position((2, 3), 1, (Move.INSURE, Move.DECLINE))
    assert counted_values(rules, offer, (*[4] * 9, tens_seen)) is None


def test_practice_adds_no_query_and_no_wait_to_a_move(deck, monkeypatch):
    def queries(*switches):
        deck("T 6 3 T 5")
        (ann,) = gather("Ann")
        for switch in switches:
            ann.call(switch, on=True)
        ann.bet()
        decision = ann.seat.decision
        with CaptureQueriesContext(connection) as made:
            act(ann, "move", move="hit", decision=decision)
        return len(made), region_of(ann)

    plain, _ = queries()
    both = coaching.point_out_mistakes, coaching.ask_for_the_count
    assert queries(*both) == (plain, "On 13 against 6, Stand beats Hit.")
    waits = []
    monkeypatch.setattr(solver, "_find", lambda rules: None)
    monkeypatch.setattr(solver, "_ask", lambda *args: None)
    monkeypatch.setattr(solver.changed, "wait_for", lambda done, wait: waits.append(wait))
    assert queries(*both) == (plain, "The coach is still working out these rules.")
    assert set(waits) == {0}


def test_a_rounds_mistakes_name_their_hands(deck):
    deck("8s 6c 8h T 3d 2c T")
    (ann,) = gather("Ann")
    ann.bet()
    ann.move("split", "stand", "stand")
    page = browser_of(ann).get(ann.player.sittings.get().get_absolute_url()).text
    rounds = page.partition('id="rounds"')[2]
    named = re.findall(
        r'<div class="held">((?:(?!</div>).)*)</div>\s*<p class="mistake"', rounds, re.S
    )
    hands = [re.findall(r"#card-(\w+)", line) for line in named]
    assert hands == [["8s", "3d", "6c"], ["8h", "2c", "6c"]]


def test_leaving_shows_the_split_and_history_charts_each_sessions_accuracy(deck):
    deck("6 6 5 T 2", PLUS_ONE, PLUS_ONE)
    (ann,) = gather("Ann")
    play_round(ann, amount=100)
    play_round(ann)
    left = browser_of(ann).post(f"/t/{ann.token}/leave/", follow=True)
    assert "the best move in 1 of 2 decisions (50%)" in words(left)
    assert luck_and_skill(left) == ["−6.28", "−83.35", "−0.37", "−90"]
    play_round(ann.sit())
    ann.leave()
    ann.sit()  # a session with no decisions has no accuracy
    services.grade_some()
    history = browser_of(ann).get("/history/")
    assert [(dot.percent, dot.y) for dot in history.context["accuracy"].dots] == [
        (50, 50),
        (100, 0),
    ]
    assert "50%, with 1 of 2 right" in words(history)


def test_a_devices_switches_outlast_whoever_set_them_and_leaving():
    _, phone = gather()
    press(phone, "Point out my mistakes")
    press(phone, "Show the count")
    phone.sit("Kid").free("Bob")
    assert phone.table.coaching == Switches(counting=True, corrected=True)
    phone.leave()
    assert phone.table.coaching == Switches()
    commits.forget_cached_tables()
    assert phone.sit().table.coaching == Switches(counting=True, corrected=True)
