import html
import json
import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.contests.challenges import services
from tables.contests.daily import services as daily
from tables.models import Contest, SiteLimits, Table

from ..cast import Person, crowd, gather, play_alone, play_out, play_round, start_challenge
from ..visitors import browser_of, form_on, words
from .pages import get, press_twice

pytestmark = pytest.mark.usefixtures("committed", "solved")


@pytest.fixture
def short_days(monkeypatch, clock):
    monkeypatch.setattr(daily, "ROUNDS", 3)


def test_the_front_page_makes_one_challenge_and_its_link_says_what_it_is():
    data = {"name": "Ann", "format": "challenge", "rounds": "10", "once": "1"}
    browser = browser_of()
    browser.get("/")
    replies = {browser.post("/", data)["Location"] for _ in range(2)}
    challenge = Contest.objects.get()
    assert (replies, challenge.terms.hours) == ({challenge.get_absolute_url()}, 24)
    preview = dict(
        re.findall(r'property="og:(\w+)"\s+content="([^"]*)"', get(None, challenge).text)
    )
    assert preview["title"] == "Ann challenges you at blackjack"
    assert "10 rounds, with the same cards for everyone" in preview["description"]


def test_a_newcomer_who_presses_enter_twice_has_one_entry():
    challenge, _ = start_challenge("Ann")
    browser = browser_of()
    url, fields = form_on(browser.get(challenge.get_absolute_url()), "Enter")
    assert browser.post(url, {"name": " "}).context["form"].errors
    cookies = str(browser.cookies)
    replies = set()
    for _ in range(2):  # the second leaves before the first's cookie arrives
        tab = browser_of()
        tab.cookies.load(cookies.replace("Set-Cookie: ", ""))
        replies.add(tab.post(url, fields | {"name": "Bob"})["Location"])
    assert replies == {challenge.tables.get(host__name="Bob").get_absolute_url()}
    assert "Round 1 of 3" in words(tab.get(replies.pop()))


def test_only_the_host_has_the_controls_and_a_get_does_nothing():
    challenge, ann, bob = start_challenge()
    assert "Close challenge" not in words(get(bob, challenge))
    for action in ("close/", "lock/", "drop/"):
        for person in (bob, None):
            reply = browser_of(person).post(challenge.get_absolute_url() + action, {"on": ""})
            assert (reply["X-Refusal"], "Only the host" in words(reply)) == ("not_host", True)
        assert get(ann, challenge, action)["Location"] == challenge.get_absolute_url()
    challenge.refresh_from_db()
    assert (challenge.locked, challenge.is_closed) == (False, False)


def test_the_host_locks_unlocks_and_closes(clock):
    challenge, ann = start_challenge("Ann")
    press_twice(ann, challenge, "Lock to newcomers")
    assert "locked this challenge" in words(get(None, challenge))
    press_twice(ann, challenge, "Unlock")
    assert form_on(get(None, challenge), "Enter")
    assert "has 5 minutes more" in words(press_twice(ann, challenge, "Close challenge"))
    assert "Closing: 5 minutes left" in words(get(ann, challenge, "board/?upto=0"))


def test_a_race_is_shown_as_of_the_slowest_until_they_are_dropped(deck, clock):
    challenge, ann, bob = start_challenge()
    play_alone(deck, ann, "win win win")
    play_alone(deck, bob, "lose")
    assert "Scan to join" in words(get(ann, challenge, "screen/"))
    press_twice(ann, challenge, "Lock and show the race")
    assert re.search(
        "After round 1 of 3.*Ann 1,010.*Bob 990", words(get(None, challenge, "screen/"))
    )
    clock.shift(120)
    assert "Ann wins" in words(press_twice(ann, challenge, "Drop Bob"))
    assert "Ann wins" in words(get(None, challenge, "screen/"))
    assert get(None, challenge, "results.json").json() == {
        "finished": True,
        "places": [
            {"place": 1, "name": "Ann", "chips": "1030.00"},
            {"place": 2, "name": "Bob", "chips": "990.00"},
        ],
    }
    press_twice(ann, challenge, "Rematch")
    assert challenge.club.contests.count() == 2
    assert "Go to the next game" in words(get(ann, challenge))
    assert Contest.objects.latest("pk").token not in get(bob, challenge).text


def test_the_board_is_sent_again_only_when_it_has_changed(deck, clock):
    challenge, ann, bob = start_challenge()
    play_alone(deck, ann, "win")
    poll = f"board/?have={get(ann, challenge).context['signature']}"
    assert get(ann, challenge, poll, HX_Request="true").status_code == 204
    play_alone(deck, bob, "lose")
    assert "Bob 990" in words(get(ann, challenge, poll, HX_Request="true"))
    assert "1st 20 ahead" in words(get(ann, challenge, "board/?upto=1"))


def test_my_line_stays_in_view_however_many_lead_me(deck):
    challenge, ann, bob = start_challenge()
    play_alone(deck, ann, "lose")
    play_alone(deck, bob, "win")
    near = [Person(f"P{number}").enter(challenge) for number in range(7)]
    for person in near:
        play_alone(deck, person, "push")
    page = get(ann, challenge, "board/?upto=1")
    assert ("9th 20 behind" in words(page), "Ann 990" in words(page)) == (True, True)
    assert page.text.count("<li") == 8


def test_finishing_earns_the_comparison_and_a_score_to_beat(deck):
    challenge, ann, bob = start_challenge()
    deck("T 9 T 9 5")
    bob.bet(30)
    bob.move("hit")
    play_alone(deck, ann, "win win")
    assert get(ann, challenge, "rounds/").status_code == 403
    play_alone(deck, ann, "win")
    page = get(ann, challenge, "rounds/")
    assert re.search(r"Ann bet 10.*The coach agrees.*\+10.*Bob bet 30.*−30", words(page))
    assert words(page).count("The coach agrees") == 1
    assert "1,030 chips. Beat my score" in words(get(ann, challenge))


def test_an_entrants_table_opens_to_others_at_the_end_but_its_shoes_never_hold_the_seed():
    challenge, ann = start_challenge("Ann")
    play_out(ann)
    paths = [f"/t/{ann.token}/history/", f"/round/{ann.row.round.public_id}/"]
    assert [browser_of().get(path).status_code for path in paths] == [404, 404]
    assert browser_of(ann).get(f"/t/{ann.token}/shoes/1.json").status_code == 404
    assert get(ann, challenge, "proof.json").status_code == 404
    services.close(challenge.token, player=ann.player)
    assert [browser_of().get(path).status_code for path in paths] == [200, 200]


def test_verify_accepts_the_proof_and_rejects_any_change_to_it(seeded_shoes, tmp_path, capsys):
    challenge, ann, bob = start_challenge()
    commitment = get(None, challenge).context["commitment"]
    play_out(ann)
    play_out(bob)
    services.close(challenge.token, player=ann.player)
    text, path = get(None, challenge, "proof.json").text, tmp_path / "proof.json"

    def verify(alter):
        proof = json.loads(text)
        alter(proof, proof["entries"][1]["rounds"])
        path.write_text(json.dumps(proof))
        call_command("verify", path)

    verify(lambda proof, rounds: None)
    assert re.search(f"2 entries and 6 rounds.*{commitment}", capsys.readouterr().out, re.S)
    for alter, fault in [
        (lambda proof, rounds: proof.update(server_seed="0" * 64), "does not match"),
        (lambda proof, rounds: proof.update(length=4), "does not match"),
        (lambda proof, rounds: proof.update(version=3), "version"),
        (lambda proof, rounds: proof.update(version=2), '"pack" is missing'),
        (lambda proof, rounds: proof.update(entries=[[]]), "entries"),
        (lambda proof, rounds: rounds.pop(0), "entry 2, round 1: it is missing"),
        (lambda proof, rounds: rounds.insert(0, 7), "entry 2, round 1"),
        (lambda proof, rounds: rounds[1]["cards"].reverse(), "entry 2, round 2"),
        (lambda proof, rounds: rounds[2].update(rounds[0], round=3), "entry 2, round 3"),
    ]:
        with pytest.raises(CommandError, match=fault):
            verify(alter)


def test_the_daily_challenge_names_only_people_from_my_clubs(deck, short_days):
    ann, bob = gather()
    play_round(ann, bob)
    today, stranger = daily.todays(), Person("Zebedee")
    for person, outcome in ((ann, "push"), (bob, "win"), (stranger, "lose")):
        play_alone(deck, person.enter(today), f"{outcome} push push")
    page = words(browser_of(ann).get("/daily/"))
    assert all(part in page for part in ("You beat 1 of 2", "Bob 1,010", "Streak 1 day"))
    for path in ("", "board/", "board/?upto=3", "rounds/", "results.json", "screen/"):
        assert "Zebedee" not in get(ann, today, path).text
        assert not re.search(r"\b(Ann|Bob)\b", words(get(stranger, today, path)))
        assert not re.search(r"\b(Ann|Bob|Zebedee)\b", words(get(None, today, path)))


def test_the_share_text_marks_mistakes_and_tells_nothing_of_who_won(deck, short_days):
    texts = set()
    for dealer in ("7", "T"):  # 19 beats the one and loses to the other
        ann = Person("Ann").enter(daily.todays())
        deck(f"T T 9 {dealer}", f"5 T 3 {dealer}", f"T T 9 {dealer}")
        play_out(ann)
        page = browser_of(ann).get("/daily/").text
        texts.add(html.unescape(re.search(r'id="boast"[^>]*>([^<]*)', page)[1]))
    (text,) = texts
    assert re.fullmatch(r"Blackjack, 1 Jun 2030 ●○● http\S+/daily/", text)


def test_the_daily_page_takes_as_many_queries_however_many_have_entered(short_days):
    ann = Person("Ann").enter(daily.todays())
    play_out(ann)

    def queries(more):
        crowd(daily.todays(), more)
        with CaptureQueriesContext(connection) as made:
            page = browser_of(ann).get("/daily/")
        assert page.context["spread"].others == Table.objects.count() - 1
        return len(made)

    assert queries(9) == queries(300)


def test_a_daily_challenge_that_is_off_says_so():
    SiteLimits.objects.update(no_daily=True)
    page = browser_of().get("/daily/")
    assert (page.status_code, "turned the daily challenge off" in words(page)) == (404, True)
    assert "/daily/" not in browser_of().get("/").text
