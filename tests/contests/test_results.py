"""Which games get a winner, and which of those go in a club's record."""

import pytest

from tables.accounts import services as players
from tables.clubs.record import nights_of, record_of
from tables.contests import results
from tables.contests.challenges import services
from tables.contests.matches import services as matches
from tables.live.hub import Hub
from tables.live.sweeper import Sweeper
from tables.models import Contest, Entrant
from tables.play.services import bots, hosting

from ..cast import Person, gather, play_alone, settle, start_challenge, start_match, sweep
from ..play.test_clocks import wait
from ..visitors import browser_of, table_page, words
from .pages import clubs_challenge, get

pytestmark = pytest.mark.usefixtures("committed", "audited", "solved", "clock")


def end(challenge, clock):
    services.close(challenge.token, player=challenge.host)
    wait(clock, 300)
    challenge.refresh_from_db()


def games_in_the_record(contest):
    return sum(line.played for line in record_of(contest.club).lines)


@pytest.mark.parametrize("entered", [0, 1, 2])
def test_with_no_card_dealt_there_is_no_winner(clock, entered):
    challenge, *people = clubs_challenge()
    for person in people[:entered]:
        person.enter(challenge)
    end(challenge, clock)
    assert (challenge.decided, games_in_the_record(challenge)) == (False, 0)
    for page in (get(None, challenge), browser_of().get(challenge.result_url)):
        assert "No card was dealt, so there is no winner" in words(page)
    assert get(None, challenge, "results.json").json() == {"finished": True, "places": []}


@pytest.mark.parametrize(("bob_plays", "counted"), [("", 0), ("lose", 2)])
def test_a_challenge_counts_only_if_two_people_played_a_round(deck, clock, bob_plays, counted):
    challenge, ann, bob = clubs_challenge()
    play_alone(deck, ann.enter(challenge), "win push push")
    play_alone(deck, bob.enter(challenge), bob_plays)
    end(challenge, clock)
    assert "Ann wins" in words(get(None, challenge))
    assert games_in_the_record(challenge) == counted


def test_a_match_against_bots_has_a_winner_and_is_in_no_record(deck, clock):
    (ann,) = gather("Ann", format="match", rounds=3, seats=2)
    ann.call(bots.fill_seats)
    ann.call(matches.start)
    for _ in range(2):
        deck("T T 9 T T 9")
        ann.bet()
        while ann.table.in_play:
            clock.shift(2)
            ann.move("stand") if ann.seat.moves else sweep()
    ann.call(hosting.close)
    match = Contest.objects.get()
    assert (match.decided, games_in_the_record(match)) == (True, 0)


def test_a_challenge_from_the_front_page_is_a_friendly_and_in_no_record(deck, clock):
    challenge, ann, bob = start_challenge()
    assert "Just for fun" in words(get(None, challenge))
    play_alone(deck, ann, "win push push")
    play_alone(deck, bob, "push push push")
    end(challenge, clock)
    for page in (get(None, challenge), browser_of().get(challenge.result_url)):
        assert ("Ann wins" in words(page), "Just for fun" in words(page)) == (True, True)
    assert (games_in_the_record(challenge), nights_of(challenge.club, 1).rows) == (0, [])


def test_the_sweeper_writes_the_one_result_that_a_crash_left_out(deck, monkeypatch):
    ann, bob = start_match()
    with monkeypatch.context() as crash:
        crash.setattr(results, "end_if_over", lambda contest_id: None)
        for _ in range(3):
            settle(deck, (ann, "win"), (bob, "push"))
    assert (ann.table.closed, ann.around.ending) == (True, None)
    assert table_page(ann).status_code == 200
    Sweeper(Hub()).patrol_contests()
    written = Contest.objects.get()
    assert "Ann wins" in words(table_page(bob))
    Sweeper(Hub()).patrol_contests()
    results.end_if_over(written.pk)
    assert Contest.objects.get().result_id == written.result_id
    assert list(Entrant.objects.values_list("place", flat=True)) == [1, 2]


def test_results_json_is_english_whatever_the_reader_speaks(deck, clock):
    challenge, ann, bob = start_challenge()
    play_alone(deck, ann, "win push push")
    match = start_match("Ann Bob")
    settle(deck, (match[0], "win"), (match[1], "push"))
    for person in (bob, match[1]):
        players.delete(player=person.player)
    end(challenge, clock)
    for url in (challenge.get_absolute_url(), f"/t/{match[0].token}/"):
        reply = browser_of(Person("Cy")).get(f"{url}results.json", HTTP_ACCEPT_LANGUAGE="de")
        assert reply.json() == {
            "finished": True,
            "places": [
                {"place": 1, "name": "Ann", "chips": "1010.00"},
                {"place": 2, "name": "Former player", "chips": "1000.00"},
            ],
        }
