from datetime import UTC

import pytest

from tables.accounts import services as players
from tables.chances.match import Match
from tables.contests.matches import services as matches
from tables.contests.matches.format import MatchFormat
from tables.contests.review import services
from tables.history import downloads
from tables.history.people import History
from tables.models import Contest, Mistake, Player, Review, Round
from tables.play.services import hosting

from ..cast import Person, finish_review, gather, play_round, settle, start_match
from ..coach.test_match_grades import far_behind
from ..visitors import browser_of, table_page, words

pytestmark = pytest.mark.usefixtures("committed", "solved")


def review(person, table=None, query=""):
    return browser_of(person).get((table or person.row).review_url + query)


def missing(page, *parts):
    return [part for part in parts if part not in words(page)]


@pytest.fixture
def lost(deck):
    """Bob hit 13, when only a double could win."""
    ann, bob = far_behind(deck, "hit")
    finish_review(ann)
    return ann, bob


def test_a_loser_is_told_why_and_what_to_do_next_time(lost):
    _, bob = lost
    page = review(bob)
    told = [
        "Ann won. You came 2nd.",
        "Last round cost you about 30 points",
        "Ann 1,500 100",
        "You 850 425",
        "You chose Hit <1% to win Better Double 30% to win",
        "Winning this bet is not enough to pass Ann.",
    ]
    assert missing(page, *told) == []
    split = page.context["split"]
    assert (split.start, split.start + split.decisions + split.cards, split.end) == (50, 0, 0)
    assert split.decisions <= -30
    again = page.context["lessons"][0].mistake.retry_url
    assert again in page.text
    assert "From your match" in words(browser_of(bob).get(again))


def test_the_only_move_that_can_win_is_no_lesson(deck):
    _, bob = far_behind(deck, "double")
    finish_review(bob)
    assert [one for one in review(bob).context["lessons"] if one.number == 5] == []


def test_a_stranger_sees_the_chart_and_neither_mistakes_nor_the_invite(lost):
    ann, _ = lost
    address = f"{Contest.objects.get().result_url}review/"
    assert f'href="{address}"' in table_page(ann).text
    page = browser_of().get(address)
    assert missing(page, "How the match went", "Turning point: round") == []
    assert ("You chose" in page.text, ann.token in page.text) == (False, False)
    for number in range(6):
        chances = [line.chances[number] for line in page.context["course"].lines]
        assert sum(chances) == pytest.approx(1, abs=0.001)


def test_no_page_waits_for_the_coach_and_a_review_is_worked_out_once(deck, monkeypatch):
    ann, _ = far_behind(deck, "hit")
    with monkeypatch.context() as patch:
        patch.setattr(services, "work_out", lambda *args, **options: None)
        assert "The coach is going through the match" in words(review(ann))
        assert "hx-trigger" in browser_of().get(f"{Contest.objects.get().result_url}?story").text
    finish_review(ann)
    monkeypatch.setattr(services, "work_out", None)
    assert "Turning point" in words(review(ann))


def test_the_podium_names_the_turning_point(deck):
    ann, bob = start_match()
    settle(deck, (ann, "win"), (bob, "push"))  # she leads from here on
    settle(deck, (ann, "win", 250), (bob, "lose", 250))
    settle(deck, (ann, "lose"), (bob, "lose"))
    finish_review(ann)
    story = words(browser_of().get(Contest.objects.get().result_url))
    assert "Round 2 decided it: Ann" in story
    assert "Turning point: round 2. You won 250" in words(review(ann))


def test_an_older_match_has_a_chart_and_its_moves_but_no_bets(deck):
    _, bob = far_behind(deck, "stand", bet=10)
    Round.objects.update(match=None)
    finish_review(bob)
    page = review(bob)
    assert missing(page, "Turning point", "before the coach judged bets", "Better Hit") == []
    assert (len(page.context["lessons"]), page.context["split"]) == (1, None)


def test_in_a_heat_people_go_through(deck, monkeypatch):
    monkeypatch.setattr(MatchFormat, "match", lambda *args: Match(3, places=2))
    ann, bob, cy = start_match("Ann Bob Cy")
    settle(deck, (ann, "win", 100), (bob, "win", 50), (cy, "lose", 100))
    for _ in range(2):
        settle(deck, (ann, "push"), (bob, "push"), (cy, "push"))
    finish_review(ann)
    page = review(cy)
    assert missing(page, "Going through: Ann and Bob.", "chance of going through") == []
    assert ("to go through" in words(page), " to win" in words(page)) == (True, False)


def test_each_person_on_a_shared_device_has_their_own(deck):
    (phone,) = gather("Ann", format="match", rounds=3, seats=2)
    phone.sit("Bob").call(matches.start)
    deck(*["T T 9 9 7 9"] * 3)
    while not phone.table.closed:
        phone.move("stand") if phone.table.in_play else phone.bet(50 * phone.seat.view.position)
    finish_review(phone)
    pages = (review(phone, query=query) for query in ("", "?seat=2", "?seat=x"))
    assert [page.context["mine"].person.name for page in pages] == ["Ann", "Bob", "Ann"]


def test_only_a_match_that_has_a_result_has_a_review(deck):
    (alone,) = gather("Ann")
    play_round(alone)
    ann, bob = start_match(rounds=10)
    settle(deck, (ann, "win"), (bob, "lose"))
    assert [review(one).status_code for one in (alone, ann)] == [404, 404]
    ann.call(hosting.close)
    assert "This game has no review" in words(review(ann))
    assert ("/review/" in table_page(ann).text, Review.objects.exists()) == (False, False)
    assert browser_of().get("/result/nope/review/").status_code == 404


def test_history_the_club_and_the_download_show_what_was_given_up(lost):
    ann, bob = lost
    browser, points = browser_of(bob), -review(bob).context["split"].decisions
    told = ["Matches won 0 of 1", f"took {points} points off your chance of winning"]
    assert missing(browser.get("/history/"), *told) == []
    assert "Matches won 1" in words(browser_of(ann).get("/history/"))
    assert f"Bob {points} " in words(browser.get(f"/t/{bob.token}/club/"))
    (rows,) = downloads.hands(History(Player.objects.get(pk=bob.player.pk)), UTC)
    assert round(sum(row[downloads.COLUMNS.index("win_chance_given_up")] for row in rows)) == points


def test_a_review_follows_a_log_in_and_forgets_a_deleted_name(lost):
    ann, bob = lost
    table, member = ann.row, browser_of(Person("Robert"))
    new = {"username": "bob", "password1": "soft seventeen", "password2": "soft seventeen"}
    member.post("/account/register/", new)
    browser_of(bob).post("/account/log-in/", {"username": "bob", "password": "soft seventeen"})
    assert not Mistake.objects.filter(player=bob.player)
    assert missing(member.get(table.review_url), "pass Ann", "Try it again") == []
    players.delete(player=ann.player)
    assert "Ann" not in words(member.get(table.review_url))
