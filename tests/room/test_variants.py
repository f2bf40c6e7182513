"""Spanish and Free Bet at a table."""

import re
from random import Random

import pytest

from tables.coach.count import count_of
from tables.coach.practice.selectors import steps
from tables.coach.practice.variant_drills import VariantDrill
from tables.coach.rulings import Ruling
from tables.coach.solutions import solution
from tables.engine import challenge, proof
from tables.engine.record import Record, replay
from tables.engine.rules import Rules
from tables.history.shoes import proof_of
from tables.house_rules.fields import query_for
from tables.house_rules.forms import RulesForm
from tables.models import Mistake, Preset, Shoe, Transfer

from ..cast import gather, grade_all, play_out, play_round, start_challenge
from ..visitors import browser_of, press, table_page, words

pytestmark = pytest.mark.usefixtures("audited")

SPANISH, FREE_BET = {"variant": "spanish"}, {"variant": "free_bet"}


def solved_for(rules):
    return solution(Rules(**rules), for_play=True, wait=120)


def test_a_free_stake_becomes_chips_only_if_its_hand_wins(deck):
    deck("8 K 8 9 3 K 9")
    (ann,) = gather("Ann", FREE_BET, starting_chips=10)
    assert solved_for(FREE_BET)
    ann.bet(10)
    assert 'data-best="split"' in browser_of(ann).get(f"/t/{ann.token}/hint/").text
    press(ann, "Free split")
    assert "Free 10" in words(table_page(ann))
    press(ann, "Free double")
    assert (ann.chips, ann.seat.view.bet) == (0, 1000)
    press(ann, "Stand")
    assert ann.chips == 30
    assert "17 loses to 19: only the free bet is gone" in words(table_page(ann))
    assert [t.amount for t in Transfer.objects.filter(kind=Transfer.Kind.BET)] == [1000]


def test_a_dealers_22_explains_itself_and_is_never_called_a_bust(deck):
    deck("K 6 K K 6")
    (ann,) = gather("Ann", FREE_BET)
    play_round(ann)
    page = table_page(ann)
    assert "22 is no bust here: a push, you keep your bet" in words(page)
    assert not re.search('22, bust|class="busted"', page.text)


def test_a_bonus_explains_itself(deck):
    deck("6h 9 7h 9 8h")
    (ann,) = gather("Ann", SPANISH)
    ann.bet(10)
    press(ann, "Hit")
    assert "6-7-8 in one suit pays 2 to 1: you win 20" in words(table_page(ann))


def test_a_rescue_is_hinted_graded_and_downloaded(deck):
    deck("5 K 6 9 2")
    assert solved_for(SPANISH)
    (ann,) = gather("Ann", SPANISH)
    ann.bet(10)
    press(ann, "Double")
    hint = browser_of(ann).get(f"/t/{ann.table.token}/hint/")
    assert "Standing would cost more than half" in words(hint)
    press(ann, "Rescue")
    assert "Rescued, with half the stake back: you lose 10" in words(table_page(ann))
    grade_all()
    assert not Mistake.objects.filter(move=1).exists()
    rows = b"".join(browser_of(ann).get("/history/hands.csv").streaming_content).decode()
    assert "20.00,rescue,-10.00" in rows


def test_a_spanish_shoe_has_its_own_pack_count_and_proof(seeded_shoes):
    (ann,) = gather("Ann", SPANISH | {"decks": 2, "penetration": 0})
    assert ann.table.shoe.size == 96
    assert count_of(ann.table.shoe.shown, ann.table.rules)[:2] == ("−8", "−4.0")
    play_round(ann)
    written = proof_of(ann.row, 1)
    assert (written["version"], Shoe.objects.get(number=1).version) == (2, 2)
    assert proof.check(written)[1] >= 4


def test_a_spanish_challenge_commits_to_its_pack(seeded_shoes):
    contest, ann = start_challenge("Ann", rules=Rules(**SPANISH))
    play_out(ann)
    contest.refresh_from_db()
    rounds = [
        row.record | {"round": row.number, "expect": replay(Record.from_json(row.record)).to_json()}
        for row in ann.row.rounds.order_by("number")
    ]
    written = challenge.write(contest.seeds, [rounds])
    assert (written["pack"], challenge.check(written)[1]) == ("A23456789JQK", 3)


@pytest.mark.parametrize(
    ("rules", "part", "own_steps"),
    [(SPANISH, "R is rescue", ["many", "rescue"]), (FREE_BET, "only a free bet", ["free"])],
)
def test_a_variant_has_its_own_part_of_the_chart_and_of_the_path(client, rules, part, own_steps):
    solved, rules = solved_for(rules), Rules(**rules)
    assert part in words(client.get(f"/strategy/?{query_for(rules)}"))
    drills = [step for step in steps(None, rules) if isinstance(step, VariantDrill)]
    assert [drill.name for drill in drills] == own_steps
    for drill in drills:
        assert client.get(f"/practice/{drill.name}/?{query_for(rules)}").status_code == 200
        for seed, fact in enumerate(drill.facts):
            asked = drill.ask(fact, Random(seed))
            assert drill.judge(asked, Ruling(solved, asked.position).charted[0]).right


def test_the_form_offers_both_and_says_what_a_variant_cannot_have():
    *_, spanish, free_bet, _classic, _coins = Preset.offered()
    assert [spanish.rules["variant"], free_bet.rules["variant"]] == ["spanish", "free_bet"]
    form = RulesForm({"preset": Preset.objects.get(key="european").pk, "variant": "spanish"})
    assert form.errors == {"hole_card": ["Spanish and Free Bet need a hole card."]}
