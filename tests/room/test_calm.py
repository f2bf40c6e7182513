"""The table says each thing once, and keeps what few need off the felt."""

import re

import pytest

from tables.play.services import bots, playing, watching

from ..cast import Person, all_bet, gather, play_round, start_match
from ..visitors import browser_of, table_page, text_of, words

pytestmark = pytest.mark.usefixtures("committed")


def felt(page):
    return text_of(re.search(r'<section class="felt.*?</section>', page.text, re.S)[0])


def results(person):
    (listed,) = re.findall(r'<ul class="results.*?</ul>', table_page(person).text, re.S)
    return [text_of(line) for line in re.findall(r"<li>(.*?)</li>", listed)]


def test_canned_remarks_need_someone_to_hear_them():
    (ann,) = gather("Ann", seats=3)
    ann.sit("Kid").call(bots.fill_seats)
    assert "Nice hand!" not in words(table_page(ann))
    Person("Cy", ann.token).call(watching.watch, name="Cy", queued=False)
    assert "Nice hand!" in words(table_page(ann))


def test_the_felt_has_no_remarks_and_no_link_to_the_shuffle():
    page = table_page(gather()[0])
    for thing in ("Nice hand!", "Fair shuffle"):
        assert (thing in words(page), thing in felt(page)) == (True, False)


def test_a_limit_is_said_once():
    assert "Bets 5 to 500" in felt(table_page(gather()[0]))
    ann, _ = start_match()
    limit = str(ann.table.limits.max_bet)
    for page in (table_page(ann), browser_of().get(f"/t/{ann.token}/screen/")):
        assert f"Limit {limit}" in words(page)
        assert f"to {limit}" not in felt(page)


def test_the_standings_say_who_plays_first(deck):
    ann, bob = start_match()
    deck("T T 9 9 9 9")
    all_bet(ann, bob)
    assert "Ann plays first this round." in words(table_page(bob))


@pytest.mark.parametrize(
    ("cards", "line"),
    [
        ("8 6 8 T  8 T 9 T  9", "The dealer busts with 25: you win 30"),
        ("8 9 8 9  8 A T 2", "1 hand wins, 1 hand ties, 1 hand loses: you break even"),
        ("8 9 8 9  8 A 9 2", "1 hand wins, 2 hands lose: you lose 10"),
    ],
)
def test_three_split_hands_have_one_line(deck, cards, line):
    deck(cards)
    (ann,) = gather("Ann")
    ann.bet()
    ann.move("split", "split", "stand", "stand", "stand")
    assert results(ann) == [line]


def test_people_on_one_device_hear_of_the_dealers_bust_once(deck):
    deck("T T 6 9 7 T 9")
    phone = gather("Ann")[0].sit("Bob")
    play_round(phone, phone)
    assert results(phone) == ["The dealer busts with 25: Ann wins 10 · Bob wins 10"]


def test_a_game_over_counts_the_whole_game_and_no_earlier_one(deck):
    (ann,) = gather("Ann", starting_chips=20, rebuys=False)

    def play(*rounds):
        for cards in rounds:
            deck(cards)
            play_round(ann)

    win, lose = "T 9 T 9", "T 9 7 9"
    for _ in range(2):
        play(win, lose)
        ann.leave()
        ann.sit()
        play(lose, lose)
        page = words(table_page(ann))
        assert "Rounds 4 Wins 1 Losses 3" in page
        assert "Starting chips 20 Final chips 0 Won or lost −20" in page
        ann.decide(playing.new_game)
