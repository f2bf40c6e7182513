"""Each person's own history, on a shared device."""

import csv
import io

import pytest

from tables.clubs import next_game
from tables.contests.matches import services as matches
from tables.models import Setup, Table
from tables.play.services import hosting

from ..cast import gather, grade_all, play_round
from ..visitors import browser_of, form_on, words

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def phone(deck):
    """Ann wins 10 twice and Kid & Co loses twice. Then the kid wins 25 in a second session."""
    deck(*["T T 9 9 7 9"] * 2, "T 9 9 9")
    (phone,) = gather("Ann")
    phone.sit("Kid & Co")
    for _ in range(2):
        play_round(phone, phone)
    phone.leave()
    play_round(phone.sit("kid & co"), amount=25)
    return phone


def history(phone, path="", **query):
    return browser_of(phone).get(f"/history/{path}", query, follow=True)


def test_each_person_has_their_own_totals_games_and_chart(phone):
    def shown(**query):
        page = history(phone, **query).context
        ((series, _),) = page["chart"].lines
        names = [sitting.bankroll.name for sitting in page["page"].rows]
        return page["totals"]["net"] / 100, names, [net / 100 for _, net in series.points]

    assert shown(person=" ANN ") == (20, ["Ann"], [0, 10, 20])
    assert shown(person="Kid & Co") == (5, ["Kid & Co"] * 2, [0, -10, -20, 5])
    assert shown()[:2] == (25, ["Kid & Co", "Kid & Co", "Ann"])
    assert "Everyone Ann Kid & Co Your games Rounds won 3 of 5" in words(history(phone))


def test_accuracy_is_one_persons_too(phone):
    grade_all()
    charts = (history(phone, person=name).context["accuracy"] for name in ("Ann", "Kid & Co", ""))
    assert [len(chart.dots) for chart in charts] == [1, 2, 3]


def test_downloads_and_the_filter_keep_to_the_person(phone):
    page = history(phone, person="Kid & Co")
    assert all(f'{name}?person=Kid+%26+Co"' in page.text for name in (".csv", ".xlsx", ".jsonl"))
    assert form_on(page, "Filter")[1] == {"person": "Kid & Co"}
    hands = history(phone, "hands.csv", person="Ann").getvalue().decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(io.StringIO(hands))] == ["Ann", "Ann"]
    assert history(phone, "rounds.jsonl", person="Ann").getvalue().count(b"\n") == 2


def test_a_name_that_never_shared_the_device_is_refused_with_the_reason(phone):
    for path in ("", "hands.csv", "hands.xlsx", "rounds.jsonl"):
        assert "No one has shared this device" in words(history(phone, path, person="Bob"))


def test_a_win_counts_only_for_the_one_who_won(deck):
    (phone,) = gather("Ann", format="match", rounds=3)
    phone.sit("Kid").call(matches.start)
    Table.objects.update(first_seat=1)
    deck("T T 9 9 7 9", "T T 9 8 8 9")
    for _ in range(2):
        play_round(phone, phone)
    phone.call(hosting.close)
    assert "Matches won 1 of 1" in words(history(phone, person="Ann"))
    assert "Matches won 0 of 1" in words(history(phone, person="Kid"))


def test_one_person_under_two_names_is_not_asked_who_they_are():
    (ann,) = gather("Ann")
    next_game.first_game(host=ann.player, name="Annie", setup=Setup())
    assert "Everyone" not in words(history(ann))
