import re

import pytest

from tables.coach import services
from tables.common.refusals import Refusal
from tables.engine.rules import Rules
from tables.house_rules.fields import query_for
from tables.models import Mistake, Play, Preset
from tables.play.services import coaching

from ..cast import all_bet, gather, play_round, sweep
from ..servers import until
from ..visitors import browser_of, luck_and_skill, words

pytestmark = pytest.mark.usefixtures("db", "solved")


def hint(person):
    page = browser_of(person).get(f"/t/{person.token}/hint/", headers={"HX-Request": "true"})
    return words(page)


def test_a_hint_prices_each_legal_move_for_the_one_who_asks(deck):
    deck("T 5 T 6 5 9")
    ann, bob = gather()
    all_bet(ann, bob)
    told = hint(ann)
    assert "Surrender. Playing on would cost more than half your bet" in told
    assert "Surrender −50.0% Hit −53.5% Stand −54.1% Double −106.9%" in told
    assert "busts you 61% of the time" in told
    assert "Hints are for the hand that you are playing" in hint(bob)


def test_a_hint_covers_insurance_and_split_hands_and_only_what_the_seat_can_afford(deck):
    deck("8 A 8 6 3")
    (ann,) = gather("Ann", starting_chips=25)
    ann.bet()
    assert "No insurance. The dealer has blackjack 31% of the time" in hint(ann)
    ann.move("decline", "split")
    assert "Hit. One more card cannot bust you" in hint(ann)
    assert "Double" not in hint(ann)


def test_a_hard_table_gives_no_hint_or_count(deck):
    deck("T T 6 9")
    (ann,) = gather("Ann", level="hard")
    ann.bet()
    assert "no hints at the hard level" in hint(ann)
    assert 'id="ask-hint"' not in browser_of(ann).get(f"/t/{ann.token}/").text
    with pytest.raises(Refusal):
        ann.call(coaching.practise_counting, on=True)


@pytest.mark.parametrize("hole", "29")
def test_counting_uses_the_cards_shown_and_never_the_hole_card(deck, hole):
    deck("2 3 4 5 2 3 4", f"T A 6 {hole}")
    (ann,) = gather("Ann", rules={"decks": 1, "surrender": False})
    play_round(ann)
    ann.bet()
    assert "True +" not in words(browser_of(ann).get(f"/t/{ann.token}/"))
    ann.call(coaching.practise_counting, on=True)
    told = hint(ann)
    assert "Count +6 True +7.4" in told
    assert "Insurance. The dealer has blackjack 36% of the time" in told  # 15 tens in 42 cards


def test_history_prices_a_mistake_and_splits_the_result(deck):
    deck("6 6 5 T 2", "T 7 6 T T", "4 T 4 T 8")
    (ann,) = gather("Ann")
    play_round(ann, amount=100)
    for moves in (["hit"], ["hit", "stand"]):  # 4, 4, 8 stands against a ten, unlike the chart
        ann.bet()
        ann.move(*moves)
    url = ann.player.sittings.get().get_absolute_url()
    before = words(browser_of(ann).get(url))
    assert "the best move in 3 of 4 decisions (75%)" in before
    assert luck_and_skill(browser_of(ann).get(url)) == ["−36.25", "−83.35", "−0.40", "−120"]
    assert "Double was better than stand, by 83.35 chips" in before
    assert (services.grade_some(), services.grade_some()) == (3, 0)
    assert words(browser_of(ann).get(url)) == before


def test_moves_that_a_player_did_not_make_are_not_graded(deck, clock):
    deck("6 6 6 5 5 T 2")
    ann, bob = gather()
    all_bet(ann, bob)
    clock.shift(30)
    sweep()
    bob.leave()
    assert (services.grade_some(), Mistake.objects.count()) == (2, 0)
    assert not Play.objects.filter(graded=False).exists()


def test_the_edge_and_chart_follow_the_rules(client):
    assert "House edge 0.33%. With good play you lose about 3.3 chips" in words(
        client.get("/edge/")
    )
    european = {"preset": Preset.objects.get(name="European").pk, "double": "any", "max_hands": 4}
    until(lambda: "House edge 0.52%" in words(client.get("/edge/", european)))
    row = re.search(r'row">11</th>(.*?)</tr>', client.get("/strategy/", european).text)[1]
    assert re.findall(r">(\w+)<", row) == ["Dh"] * 8 + ["H", "H"]
    coins = Preset.objects.get(name="Coins")
    form = client.get(f"/strategy/?{query_for(Rules(**coins.rules))}").context["form"]
    assert (form.chosen_preset, form.house_rules_in_use) == (coins, False)
    assert "needs a hole card" in words(client.get("/strategy/", {"hole_card": "false"}))
