import re
from dataclasses import replace

import pytest

from tables.coach.rulings import Ruling
from tables.coach.solutions import Solver, indices_for, solution
from tables.engine.rules import Rules
from tables.house_rules.fields import query_for
from tables.house_rules.forms import RulesForm
from tables.models import Preset
from tables.odds.decisions import unsplit

from ..visitors import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def no_indices(monkeypatch):
    monkeypatch.setattr("tables.coach.views.indices_for", lambda rules: None)


def test_a_tables_link_shows_its_game_and_level(client, monkeypatch):
    monkeypatch.setattr(Solver, "_ask", lambda *args: None)
    for preset in Preset.objects.all():
        easy = Rules(**preset.rules)
        for level, rules in [("easy", easy), ("hard", easy.hard())]:
            page = client.get(f"/strategy/?{query_for(rules)}")
            form = page.context["form"]
            assert (form.chosen_preset, form.house_rules_in_use) == (preset, False)
            assert re.search(rf'value="{level}"[^>]+checked', page.text)
            assert form.rules_in_force == replace(rules, side_bets=())


def test_half_of_the_hard_level_stays_a_house_rule():
    form = RulesForm({"dealer_wins_ties": "true"})
    assert form.is_valid()
    tidied = form.tidied()
    assert tidied.is_valid()
    assert tidied.rules_in_force == replace(Rules(), dealer_wins_ties=True)


def test_without_splitting_two_aces_and_two_twos_have_rows(client, no_indices):
    rules = Rules(decks=1, max_hands=1)
    assert solution(rules, wait=120)
    page = client.get(f"/strategy/?{query_for(rules)}")
    hard, soft = page.context["parts"]
    assert hard.rows[0] == ("2,2", ["H"] * 10)
    assert soft.rows[0] == ("A,A", ["H"] * 3 + ["Dh"] * 2 + ["H"] * 5)
    assert f'href="/practice/?{query_for(rules)}"' in page.text.replace("&amp;", "&")


def test_the_chart_does_not_wait_for_the_index_plays(client, solved, no_indices):
    page = words(client.get("/strategy/"))
    assert "Hard totals" in page
    assert "for counting cards Working it out" in page


def test_the_page_lists_index_plays_and_the_edge_at_each_count(client, solved):
    assert indices_for(Rules(), wait=120)
    page = words(client.get("/strategy/"))
    assert "Take insurance at +3.0 or above" in page
    assert "12 against 3 Hit +1.6 Stand" in page
    assert "15 against 10 if you cannot surrender Hit +4.1 Stand" in page
    assert " 0 −0.33% +1 +0." in page


def test_with_no_splitting_the_coach_reads_the_charts_row_for_two_aces():
    rules = Rules(decks=1, max_hands=1)
    solved = solution(rules, wait=120)
    assert solved.chart.pair[1][4] == "Dh"
    assert Ruling(solved, unsplit(rules, (1, 1), 6)).charted[0] == "double"
