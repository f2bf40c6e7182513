"""Win chances in the standings and on the big screen."""

import re
from functools import partial
from queue import Queue

import pytest

from tables.accounts import services as accounts
from tables.clubs import next_game
from tables.models import Table
from tables.play.services import hosting, playing
from tables.play.viewer import Viewer
from tables.room.late_answers import answered

from ..cast import all_bet, gather, settle, start_challenge, start_match
from ..contests.tournaments import Night
from ..visitors import act, browser_of, press, table_page, text_of, words
from . import test_last_round
from .test_last_round import html

pytestmark = pytest.mark.usefixtures("committed")
last_round = partial(test_last_round.last_round, chances=True)


def chances(person):
    rows = re.findall(r"<bdi>(\w+)</bdi>((?:(?!</li>).)*)", html(person, "standings"))
    return {
        name: text_of(found[1])
        for name, rest in rows
        if (found := re.search("<strong>(.*)</strong>", rest))
    }


def points(person):
    return {name: int(figure.strip("<>%")) for name, figure in chances(person).items()}


def test_equal_stacks_have_equal_chances_and_a_lead_is_worth_more(deck, answers):
    ann, bob, cy = start_match("Ann Bob Cy", chances=True)
    assert chances(ann) == {"Ann": "33%", "Bob": "33%", "Cy": "33%"}
    settle(deck, (ann, "lose"), (bob, "win"), (cy, "lose"), amount=100)
    after = points(ann)
    assert after["Bob"] > 40 > after["Ann"] == after["Cy"]
    for page in (table_page(cy), browser_of().get(f"/t/{ann.token}/screen/")):
        assert "Chance to win" in words(page)
        assert f"Bob 1,100 {after['Bob']}%" in words(page)


def test_an_earlier_round_keeps_its_figures_and_says_so(deck, answers):
    ann, bob = start_match(chances=True)
    deck("T T 9 T 6 9")
    all_bet(ann, bob, amount=100)
    assert chances(ann) == {"Ann": "50%", "Bob": "50%"}
    assert "as they were before this round" in html(ann, "standings")
    assert len(set(answers.asked)) == 1


def test_the_last_round_goes_hand_by_hand_until_the_result(deck, answers):
    ann, bob = last_round(deck, 1000, 1000)
    deck("T T 9 6 8 9 5")
    all_bet(ann, bob, amount=100)
    before = points(ann)
    ann.move("hit")
    assert points(ann)["Ann"] > 75 > before["Ann"]  # 21, from 16
    bob.move("stand")
    assert "Chance to win" not in words(table_page(ann))


def test_only_what_is_certain_is_called_0_or_100(deck, answers):
    ann, bob = last_round(deck, 1350, 850)
    deck("T 8 8 9 3 T 2")
    ann.bet(10)
    bob.bet(300)
    ann.move("stand")
    assert points(ann)["Bob"] > 40  # the chart doubles on 11

    ann, bob = last_round(deck, 1350, 850)
    deck("T T 8 9 3 T 2")
    ann.bet(10)
    bob.bet(300)
    ann.move("stand")
    assert chances(ann) == {"Ann": ">99%", "Bob": "<1%"}  # it hits 13, but Bob may double
    bob.move("hit")
    assert chances(ann) == {"Ann": "100%", "Bob": "0%"}


def test_a_play_off_leaves_the_others_no_chance(deck, answers):
    ann, bob, cy = last_round(deck, 1000, 1000, 1000)
    settle(deck, (ann, "push"), (bob, "push"), (cy, "lose"))
    assert chances(cy) == {"Ann": "50%", "Bob": "50%", "Cy": "0%"}
    deck("T T 9 T 6 9")
    all_bet(ann, bob)
    assert points(cy)["Ann"] > 70
    assert chances(cy)["Cy"] == "0%"


def test_someone_who_forfeits_in_the_last_round_is_no_rival(deck, answers):
    ann, bob, cy = last_round(deck, 1000, 1000, 1350)
    deck("T T T 9 T T T 9")
    all_bet(ann, bob, cy)
    assert chances(ann)["Cy"] == "100%"
    accounts.delete(player=cy.player)
    assert chances(ann).items() >= {"Ann": "50%", "Bob": "50%"}.items()


def test_nor_is_anyone_left_with_a_chance_when_the_only_rival_forfeits(deck, answers):
    ann, bob = last_round(deck, 1000, 1350)
    deck("T T 9 T T 9")
    all_bet(ann, bob)
    accounts.delete(player=bob.player)
    assert chances(ann)["Ann"] == "100%"


def sent_in_a_last_round(deck, answers, sealed=10, plan="stand", hole="9"):
    """At each moment until the dealer's turn: the standings that each viewer gets, and what the
    solver is asked."""
    ann, bob, cy = last_round(deck, 1100, 1000, 900)
    viewers, sent = [Viewer.of(None), *(Viewer.of(one.player) for one in (ann, bob, cy))], []

    def look():
        answers.asked.clear()
        sent.append([*(html(ann, "standings", viewer) for viewer in viewers), *answers.asked])
        assert len(chances(ann)) == 3

    deck(f"T T 9 A 6 9 7 {hole}" + " 2" * 9)
    bob.bet(sealed)
    look()
    bob.decide(playing.take_back)
    all_bet(ann, bob, cy, amount=200)
    for person in (ann, bob, cy):
        look()
        person.move("decline")
    if ann.table.in_play:
        bob.decide(playing.plan, move=plan)
        look()
        cy.move("hit")
        look()
    return sent


def test_no_sealed_bet_plan_or_hole_card_changes_what_is_sent(deck, answers):
    usual = sent_in_a_last_round(deck, answers)
    assert usual[0] != usual[1] != usual[-1]
    for secret in ({"sealed": 500}, {"plan": "hit"}, {"hole": "5"}):
        assert sent_in_a_last_round(deck, answers, **secret) == usual
    # The dealer's blackjack ends the round, but only once everyone has been asked about insurance.
    assert sent_in_a_last_round(deck, answers, hole="K") == usual[:4]


def test_a_heat_gives_the_chance_to_go_through(answers, deck):
    night = Night(8, rounds=1).start()
    safe, *level = night.at(night.heats[0])
    assert set(chances(safe).values()) == {"75%"}
    assert "Chance to go through" in html(safe, "standings")
    night.play(deck, night.heats[0], 50)  # so three play off for two places
    assert chances(safe) == {safe.name: "100%"} | {one.name: "67%" for one in level}


def test_the_hard_level_shows_them_only_between_rounds(deck, answers):
    ann, bob = start_match(level="hard", chances=True)
    answers.busy = True
    assert "data-awaited" in html(ann, "standings")
    answers.asked.clear()
    deck("T T 9 T 6 9")
    all_bet(ann, bob)
    assert "chances show between rounds" in html(ann, "standings")
    assert (chances(ann), answers.asked) == ({}, [])


def test_a_figure_that_is_not_ready_is_left_out_and_comes_with_a_poll_or_a_reload(deck, answers):
    ann, bob = start_match(chances=True)
    assert chances(ann)
    answers.busy = True
    settle(deck, (ann, "win"), (bob, "lose"), amount=100)
    poll = f"/t/{ann.token}/poll/?have={ann.table.version}"
    assert chances(ann) == {}
    assert browser_of(ann).get(f"{poll}&awaits=1").status_code == 204
    answers.busy = False
    assert browser_of(ann).get(poll).status_code == 204
    assert 'class="chance"' in browser_of(ann).get(f"{poll}&awaits=1").text
    assert 'class="chance"' in table_page(ann).text


def test_nothing_is_worked_out_for_a_match_that_no_one_looks_at_or_any_other_game(deck, answers):
    last_round(deck, 1000, 1100)
    others = [gather()[0], gather(format="match", rounds=3)[0], start_challenge()[1]]
    assert not any("Chance to win" in words(table_page(person)) for person in others)
    assert answers.asked == []


def test_the_solvers_process_says_when_it_has_answered(solved, solvers_process):
    ann, _ = start_match(rounds=17, chances=True)  # a position that no other test asks about
    told = Queue()

    def tell(token, **signal):
        told.put(token)

    answered.connect(tell)
    assert chances(ann) == {}
    while told.get(timeout=120) != ann.token:
        pass
    assert chances(ann) == {"Ann": "50%", "Bob": "50%"}


def test_the_host_turns_them_off_and_a_rematch_remembers(answers):
    ann, bob = start_match(chances=True)
    assert act(bob, "chances", off="")["X-Refusal"] == "not_host"
    press(ann, "Hide win chances")
    answers.asked.clear()
    assert "Chance to win" not in words(table_page(bob))
    assert answers.asked == []
    ann.call(hosting.close)
    ann.token = next_game.play_next(ann.token, player=ann.player).token
    assert not ann.table.chances
    press(ann, "Show win chances")
    assert ann.table.chances


@pytest.mark.parametrize(("chosen", "shown"), [("", True), ("off", False)])
def test_they_can_be_off_from_the_start(chosen, shown):
    browser_of().post("/", {"name": "Ann", "format": "match", "chances": chosen})
    assert Table.objects.get().chances is shown
