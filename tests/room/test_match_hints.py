"""In a match, hints and the table's corrections go by the win chance, as its grades do."""

import html
import re

import pytest

from tables.chances.verdicts import Verdict
from tables.coach import services as grading
from tables.engine.state import Move
from tables.models import Mistake
from tables.play.services import coaching, playing
from tables.room.hints import MOST_TRIES
from tables.words.hands import MOVE_NAMES

from ..cast import all_bet, gather, settle, start_challenge, start_match
from ..contests.tournaments import Night
from ..visitors import browser_of, form_on, table_page, text_of, words
from .test_last_round import html as region
from .test_last_round import last_round

pytestmark = pytest.mark.usefixtures("db", "solved", "answers")


def ask(person, address=None):
    address = address or f"/t/{person.token}/hint/?decision={person.seat.decision}"
    return browser_of(person).get(address, headers={"HX-Request": "true"})


def hint(person):
    told = text_of(ask(person).text.partition('<div id="hint"')[2].partition(">")[2])
    return re.sub("[\u2068\u2069]", "", told)


def remarks(person):
    return text_of(region(person, "coaching"))


def only_a_double_can_win(deck, **setup):
    """Bob has 13 against an 8, which the chart hits."""
    ann, bob = last_round(deck, 1350, 850, hints=True, **setup)
    bob.call(coaching.point_out_mistakes, on=True)
    deck("T T 8 9 3 T 2")
    ann.bet(10)
    bob.bet(300)
    ann.move("stand")
    return ann, bob


def test_a_bet_has_a_hint_only_in_a_match_with_hints():
    ann, _ = start_match(hints=True)
    assert 'id="ask-hint"' in table_page(ann).text
    assert re.match(r"Bet \d+\. .* Bet \d+ \d+% .*Your win chance after each choice", hint(ann))
    ann.bet()
    assert "Hints are for the hand" in words(ask(ann))
    hard = start_match(hints=True, level="hard")[0]
    waiting = gather(format="match", hints=True)[0]
    for person in (start_match()[0], hard, waiting, gather()[0], start_challenge()[1]):
        assert 'id="ask-hint"' not in table_page(person).text
        assert "win chance after" not in words(ask(person))


def test_a_last_bets_hint_names_the_rival_and_is_made_ready_without_javascript(deck):
    ann, bob = last_round(deck, 1200, 1000, hints=True)
    bet = re.match(r"Bet (\d+)\. .*\bBob\b", hint(ann))[1]
    page = browser_of(ann).get(f"/t/{ann.token}/hint/")
    assert form_on(page, "Place bet")[1]["bet"] == bet
    assert " Ann" in hint(bob)


def test_each_seat_of_a_shared_device_gets_its_own():
    ann, _ = start_match(rounds=6, hints=True)
    ann.sit("Cy")
    for seat in ann.seats:
        reply = ask(ann, f"/t/{ann.token}/hint/?decision={seat.decision}")
        assert f'data-decision="{seat.decision}" data-best-bet' in reply.text


def test_a_last_move_goes_by_the_win_chance_and_an_earlier_one_by_the_chart(deck):
    _, bob = only_a_double_can_win(deck)
    assert hint(bob).startswith("Double. Winning this bet is not enough to pass Ann.")

    ann, bob = start_match(hints=True)
    deck("T T 8 3 9 T")
    all_bet(ann, bob)
    assert re.match(r"Hit\..*Average gain", hint(ann))


def test_a_play_off_and_insurance_go_by_it_too_for_whoever_asks_first(deck):
    ann, bob = last_round(deck, 1000, 1000, hints=True)
    settle(deck, (ann, "push"), (bob, "push"))
    deck("T T A 9 9 9")
    all_bet(ann, bob, amount=100)
    for person in (ann, bob):
        assert re.search(r"Insurance [<>]?\d+%.*Your win chance", hint(person))


def test_in_a_heat_it_is_the_chance_to_go_through():
    ann = Night(hints=True).start().host
    assert "Your chance to go through" in hint(ann)
    assert "win chance" not in hint(ann)


def test_no_hint_changes_with_a_sealed_bet_a_plan_or_the_hole_card(deck, answers):
    def hints(sealed, plan, hole):
        ann, bob = last_round(deck, 1000, 1100, hints=True, chances=False)
        answers.asked.clear()
        bob.bet(sealed)
        for_the_bet = hint(ann)
        bob.decide(playing.take_back)
        deck(f"T T 9 3 6 {hole}")
        all_bet(ann, bob, amount=200)
        bob.decide(playing.plan, move=plan)
        return for_the_bet, hint(ann), [*answers.asked]

    first = hints(10, "stand", "K")
    assert first == hints(500, "double", "5")
    assert len(first[2]) == 2


def test_the_page_asks_again_while_the_coach_thinks_and_then_gives_up(answers):
    ann, _ = start_match(hints=True)
    answers.busy = True
    reply, addresses = ask(ann), []
    while again := re.search(r'class="advice" hx-get="([^"]+)"', reply.text):
        addresses.append(html.unescape(again[1]))
        reply = ask(ann, addresses[-1])
        assert len(addresses) <= MOST_TRIES
    assert "The coach is busy" in words(reply)
    assert browser_of(ann).get(addresses[0])["Refresh"] == f"1; url={addresses[1]}"
    answers.busy = False
    assert "data-best-bet" in ask(ann, addresses[0]).text
    ann.bet()
    assert "Hints are for" not in words(ask(ann, addresses[0]))


def test_a_last_move_is_corrected_by_the_win_chance_once_that_is_known(deck, answers):
    _, bob = only_a_double_can_win(deck, chances=False)
    answers.busy = True
    bob.move("hit")
    poll = f"/t/{bob.token}/poll/?have={bob.table.version}&awaits=1"
    assert (remarks(bob), browser_of(bob).get(poll).status_code) == ("", 204)
    answers.busy = False
    assert "On 13 against 8, Double beats Hit." in words(browser_of(bob).get(poll))


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ("T T 8 3 9 T 2", "hit"),
        ("T T 8 3 9 T 2", "stand"),
        ("T T A 9 9 9", "insure"),
        ("T T A 9 9 9", "decline"),
    ],
)
def test_the_hint_the_correction_and_the_grade_agree(deck, cards, move):
    ann, bob = last_round(deck, 850, 1200, hints=True, chances=False)
    ann.call(coaching.point_out_mistakes, on=True)
    deck(cards + " T T T")
    ann.bet(int(re.search(r'data-best-bet="(\d+)"', ask(ann).text)[1]))
    bob.bet(100)
    hinted = hint(ann).partition(".")[0]
    ann.move(move)
    correction = remarks(ann)
    while mover := next((one for one in (ann, bob) if one.seats and one.seat.moves), None):
        mover.move("decline" if "decline" in mover.seat.moves else "stand")
    while grading.grade_some(wait=120):
        pass
    last = Mistake.objects.filter(play__round__number=3, play__place=0)
    graded = {mistake.move: Verdict.from_json(mistake.verdict).best for mistake in last}
    assert None not in graded  # the hinted bet
    assert bool(correction) == (0 in graded)
    if correction:
        assert MOVE_NAMES[graded[0]] == hinted != MOVE_NAMES[Move(move)]
        assert re.search(f"{hinted} (beats|was better)", correction)


def test_two_rounds_from_the_end_a_move_against_the_chart_may_be_right(deck):
    def told_after(cards, move):
        ann, bob = start_match(rounds=4, hints=True)
        settle(deck, (ann, "lose", 100), (bob, "win", 100))
        settle(deck, (ann, "lose", 100), (bob, "win", 100))
        ann.call(coaching.point_out_mistakes, on=True)
        deck(cards)
        ann.bet(150)
        bob.bet(10)
        ann.move(move)
        return remarks(ann)

    assert told_after("5 T 2 4 T T 9", "double") == ""
    assert told_after("T T 6 T T T 9", "hit") == "On 20 against 6, Stand beats Hit."
