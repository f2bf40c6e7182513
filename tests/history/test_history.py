import csv
import io
import json

import pytest
from django.core.management import call_command
from django.db.models import F

from tables.common.charts import samples
from tables.models import Play, Round

from ..cast import Person, all_bet, gather, play_round
from ..visitors import browser_of, words

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def night(deck, clock):
    """Ann splits and wins 20, then loses 25. A third round is still in play."""
    deck("8h T 9 8d 9 9 3 T K", "T T 9 7 9 9", "T T 9 7 9 9")
    ann, bob = gather(["=1+李", "Bob"])
    all_bet(ann, bob)
    ann.move("split", "double", "stand")
    bob.move("stand")
    play_round(ann, bob, amount=25)
    all_bet(ann, bob)
    return ann, bob


def test_history_shows_lifetime_figures_in_my_time_zone(night):
    browser = browser_of(night[0])
    browser.cookies["tz"] = "Asia%2FTokyo"
    page = words(browser.get("/history/"))
    assert "Your games Rounds won 1 of 2 Chips won or lost −5 Open table · still playing" in page
    assert "Rounds lost 1 Ties 0 Blackjacks 0 Biggest win 20" in page
    assert page.index("2 rounds") < page.index("Find a game") < page.index("The chart as text")
    assert "Sun 2 Jun 2030, 05:00" in page
    assert "0: 0; 1: 20; 2: −5" in page


def test_sessions_come_newest_first_in_pages_and_can_be_filtered(clock):
    (ann,) = gather("Ann")
    for _ in range(24):
        ann.leave()
        clock.shift(24 * 3600)
        ann.sit()
    browser = browser_of(ann)

    def days(**query):
        page = browser.get("/history/", query).context["page"]
        return [sitting.started_at.day for sitting in page.rows], page.more

    assert days() == (list(range(25, 5, -1)), True)
    assert days(page=2, table=ann.table.public_id) == ([5, 4, 3, 2, 1], False)
    assert days(since="2030-06-03", until="2030-06-04") == ([4, 3], False)
    assert "Give a date such as" in words(browser.get("/history/", {"since": "01/02/2030"}))


def test_a_session_shows_its_rounds_and_company_to_its_player_alone(night):
    ann, bob = night
    url = ann.player.sittings.get().get_absolute_url()
    page = words(browser_of(ann).get(url))
    assert "With Bob" in page
    assert "Split, Double, Stand Hand 1: 21 beats 18: you win 20" in page
    assert "Round 3" not in page
    assert [browser_of(other).get(url).status_code for other in (bob, None)] == [404, 404]


def test_a_round_replays_for_anyone_without_giving_away_the_invite(night, client):
    first, _, in_play = Round.objects.order_by("number")
    steps = [client.get(first.get_absolute_url(), {"step": n}) for n in (1, 2, 999)]
    assert "a card face down" in steps[0].text
    assert "splits" in words(steps[1])
    assert "19 beats 18: Bob wins 10" in words(steps[2])
    assert not any(night[0].token in step.text for step in steps)
    assert client.get(in_play.get_absolute_url()).status_code == 404


def test_a_tables_history_spans_its_nights(night, client):
    ann, bob = night
    ann.leave()
    bob.move("stand")
    page = client.get(f"/t/{ann.token}/history/")
    assert [row.round.number for row in page.context["page"].rows] == [3, 2, 1]
    assert [series.points[:3] for series, _ in page.context["chart"].lines] == [
        [(0, 0), (1, 1000), (2, 3500)],
        [(0, 0), (1, 2000), (2, -500)],
    ]


def test_the_csv_has_a_row_for_each_hand_and_keeps_names_as_text(night):
    data = browser_of(night[0]).get("/history/hands.csv").getvalue()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["name"], row["cards"], row["moves"], row["net"]) for row in rows] == [
        ("'=1+李", "8h 3s Ts", "Split, Double", "20.00"),
        ("'=1+李", "8d Ks", "Stand", "0.00"),
        ("'=1+李", "Ts 7s", "Stand", "-25.00"),
    ]


def test_downloaded_rounds_let_replay_check_what_was_paid(night, tmp_path, capsys):
    def download_and_replay():
        path = tmp_path / "rounds.jsonl"
        path.write_bytes(browser_of(night[0]).get("/history/rounds.jsonl").getvalue())
        call_command("replay", path, json=True)
        out, err = capsys.readouterr()
        return [json.loads(line)["chips"] for line in out.splitlines()], "line 1: expected" in err

    assert download_and_replay() == ([["1020.00", "1010.00"], ["995.00", "1035.00"]], False)
    Play.objects.filter(returned__gt=0).update(returned=F("returned") - 1)
    assert download_and_replay()[1]


def test_a_stranger_downloads_nothing(night):
    for stranger in (Person("Cy"), None):
        assert browser_of(stranger).get("/history/rounds.jsonl").getvalue() == b""


def test_a_long_history_is_sampled_evenly_to_its_end():
    assert (samples(0), samples(3)) == ([], [1, 2, 3])
    assert samples(100_000) == list(range(1000, 100_001, 1000))
