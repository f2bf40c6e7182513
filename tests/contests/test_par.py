"""The daily challenge's par."""

import pytest

from tables.coach.solutions import solution
from tables.contests.daily import services as daily
from tables.contests.daily.par import by_the_chart, par_of
from tables.engine.money import chips
from tables.engine.rules import Rules
from tables.models import Bankroll, Contest, Round
from tables.odds.positions import position_of
from tables.words.numbers import show

from ..cast import Person, play_out
from ..engine.hands import stack
from ..visitors import browser_of, words

pytestmark = pytest.mark.usefixtures("solved", "seeded_shoes")

WIN, LOSS, WINNING_DOUBLE, LOSING_DOUBLE = "T 9 T 9", "T 9 7 9", "6 9 5 9 T", "6 9 5 9 2"


@pytest.mark.parametrize(
    ("rounds", "par"),
    [
        ([(100, WINNING_DOUBLE), (50, LOSS)], 1150),
        ([(400, LOSING_DOUBLE), (500, WIN)], 400),  # it has 200 to bet
        ([(400, LOSING_DOUBLE), (150, WINNING_DOUBLE)], 350),  # it cannot double, and hits
        ([(498, LOSING_DOUBLE), (500, WIN)], 4),  # it is out
    ],
)
def test_the_chart_plays_my_bets_as_far_as_its_own_stack_allows(rounds, par):
    dealt = [(chips(bet), stack(cards)) for bet, cards in rounds]
    found = by_the_chart(solution(Rules()), Rules(), dealt, held=chips(1000), lowest=chips(10))
    assert found == chips(par)


def play_by_the_chart(person, bet):
    person.bet(bet)
    row = Round.objects.latest("pk")
    while not (round_ := row.replayed()).finished:
        person.move(solution(Rules()).chart_move(position_of(round_, 0)))
        row.refresh_from_db()


def page(person):
    return words(browser_of(person).get("/daily/"))


@pytest.fixture
def today(db, clock):
    Contest.objects.filter(pk=daily.todays().pk).update(seed="ab" * 32, public_id="a" * 20)
    return daily.todays()


def test_par_is_what_someone_made_who_played_the_chart_with_the_same_bets(today):
    ann, bob = Person("Ann").enter(today), Person("Bob").enter(today)
    for _ in range(today.length):
        assert "Par" not in page(ann)
        play_by_the_chart(ann, 10)
    play_out(bob)
    anns, bobs = Bankroll.objects.order_by("pk")
    assert anns.balance != bobs.balance
    assert f"chart finishes with {show(anns.balance)}" in page(ann)
    assert f"chart finishes with {show(anns.balance)}" in page(bob)
    assert "Par" not in page(None)


def test_a_round_that_i_did_not_play_has_no_part_in_my_par(today):
    ann = Person("Ann").enter(today)
    for bet in (10, 40, 25):
        play_by_the_chart(ann, bet)
    entry = Bankroll.objects.get()
    assert par_of(today, entry, solution(Rules())) == entry.balance
