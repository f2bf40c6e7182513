"""Two sites that differ only in what a viewer may not know must send that viewer the same bytes.
Each is played out in a transaction that is then rolled back, with the same random ids."""

import random
import secrets
from contextlib import contextmanager

import pytest
from django.db import transaction

from tables.accounts.selectors import COOKIE
from tables.clubs import next_game
from tables.contests.challenges import entering, selectors, services
from tables.contests.daily import services as daily
from tables.engine import challenge, shoe
from tables.live import stream
from tables.live.asgi import Refused
from tables.models import Contest, Setup, SiteLimits
from tables.play.services import operator
from tables.play.steps import shoes
from tables.room import urls
from tables.room.regions import message, regions

from ..cast import Person, gather, play_round
from ..engine.hands import stack
from ..visitors import browser_of

pytestmark = pytest.mark.usefixtures("db", "solved", "clock")

# Ann finishes the first round, and is looking at 16 against a nine in the second.
CARDS = (["T 9 9 9 5", "T 9 6 T 5 5", "T 9 T 9"], ["T 9 9 9 2", "T 9 6 7 T 2", "9 T 8 T"])
AT_A_CHALLENGE = [
    *["", "board/", "board/?upto=0", "board/?upto=1", "board/?upto=3", "board/?upto=x"],
    *["screen/", "rounds/", "rounds/?round=2", "results.json", "results.json?upto=3"],
    *["proof.json", "club/", "door/", "next/", "next/?have=0", "claim/", "?asked", "nothing/"],
]
AT_A_TABLE = [
    *["", "poll/", "poll/?have=3", "poll/?screen=1", "screen/", "results.json", "hint/", "club/"],
    *["shoes/", "shoes/1.json", "shoes/2.json", "shoes/3.json", "summary/", "history/", "next/"],
]
ELSEWHERE = ["/", "/daily/", "/best/", "/history/", "/history/hands.csv", "/history/rounds.jsonl"]
ELSEWHERE += ["/account/", "/trainer/mistakes/"]


class Site:
    """A club of four. Hal hosts its challenge and does not enter, and Eve is a stranger."""

    def __init__(self, monkeypatch, is_daily=False):
        source = self.source = random.Random(0)
        monkeypatch.setattr(secrets, "token_hex", lambda size: source.randbytes(size).hex())
        monkeypatch.setattr(secrets, "token_urlsafe", lambda size: source.randbytes(size).hex())
        monkeypatch.setattr(secrets, "choice", source.choice)
        monkeypatch.setattr(stream, "close_old_connections", lambda: None)
        for seeds in (challenge.Seeds, shoe.Seeds):  # the one thing that may vary with a seed
            monkeypatch.setattr(seeds, "commitment", "c" * 64)
        monkeypatch.setattr(daily, "ROUNDS", 3)
        SiteLimits.objects.update(starting_chips=100)
        self.hal, self.ann, self.bob, self.cy = people = gather(
            "Hal Ann Bob Cy", starting_chips=100
        )
        self.eve, self.club = Person("Eve"), self.hal.token
        play_round(*people)
        self.hal.call(next_game.bring_everyone, setup=Setup(format="challenge", rounds=3))
        self.challenge = daily.todays() if is_daily else Contest.objects.get()
        for person in people[1:]:
            person.enter(self.challenge)
        monkeypatch.setattr(shoes, "supply", lambda shoe: stack(self.cards[shoe.number - 1]))

    def play(self, person, bet, *moves):
        self.source.seed(f"{person.name} {person.row.rounds_dealt}")
        person.bet(bet)
        person.move(*moves)

    @contextmanager
    def as_it_might_be(self, which, same_first_round):
        ann, bob, cy = self.ann, self.bob, self.cy
        with transaction.atomic():
            self.cards, self.challenge.seed = CARDS[which], "ab"[which] * 64
            self.challenge.save()
            differs = which and not same_first_round
            self.play(bob, 20 if differs else 10, "hit" if differs else "stand")
            self.play(cy, 10, "stand")
            if which:  # Bob goes out, and Cy is in mid-round
                self.play(bob, int(bob.chips) - 5 if differs else 105, "hit")
                self.play(cy, 30)
            else:  # Cy finishes
                self.play(cy, 10, "hit")
                if cy.seat.moves:
                    cy.move("stand")
                self.play(cy, 100, "stand")
            self.play(ann, 20 if differs else 10, "stand")
            self.play(ann, 10)
            yield
            transaction.set_rollback(True)

    def sent_to(self, viewer, under):
        self.source.seed(0)
        at = self.challenge.get_absolute_url()
        paths = [*(at + path for path in AT_A_CHALLENGE), *ELSEWHERE]
        paths += [f"/t/{self.club}/{path}" for path in ("", "club/", "screen/")]
        sent = {}
        for person in (self.ann, self.bob):
            paths += [f"/t/{person.token}/{path}" for path in AT_A_TABLE]
            paths.append(f"/round/{person.row.rounds.get(number=1).public_id}/")
            paths.append(f"/history/{person.bankroll.sittings.get().public_id}/")
            sent[f"stream of {person.name}"] = streamed(person.token, viewer)
        browser = browser_of(viewer)
        for path in paths:
            if path.startswith(under):
                sent[path] = whole(browser.get(path))
        posts = [(f"/t/{self.bob.token}/{route.pattern}", {}) for route in urls.at_table[1:4]]
        posts += [(f"{at}drop/", {"entrant": one.bankroll.pk}) for one in (self.bob, self.cy)]
        posts += [(f"{at}enter/", {"name": ""}), (f"{at}rematch/", {})]
        posts += [(f"{at}let-in/", {"member": 0}), (f"{at}start/", {})]
        posts += [(f"{at}{action}/", {"ask": "", "on": ""}) for action in ("lock", "close")]
        if viewer is self.ann:
            posts.append((f"/t/{viewer.token}/move/", {"decision": "old", "move": "hit"}))
        for path, data in posts:
            if path.startswith(under):
                sent[f"{path} {data}"] = whole(browser.post(path, data))
        assert not any(self.challenge.seed in text for text in sent.values())
        return sent

    def spoilers_for(self, viewer, under="/", then=lambda: None, same_first_round=False):
        both = []
        for which in (0, 1):
            with self.as_it_might_be(which, same_first_round or viewer is self.ann):
                then()
                both.append(self.sent_to(viewer, under))
        assert both[0].keys() == both[1].keys()
        return {
            path: first_difference(text, both[1][path])
            for path, text in both[0].items()
            if text != both[1][path]
        }


def whole(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    return f"{response.status_code} {sorted(response.items())} {body.decode()}"


def streamed(token, viewer):
    try:
        table, watcher = stream._admit(token, {COOKIE: viewer.key}, "here", screen=False)
        who = watcher.viewer
    except Refused as refusal:
        return repr(refusal)
    return message(table, regions(table, who), who)


def first_difference(one, other):
    return next(
        pair
        for pair in zip(one.splitlines(), other.splitlines(), strict=False)
        if len(set(pair)) > 1
    )


@pytest.fixture
def site(monkeypatch):
    return Site(monkeypatch)


@pytest.mark.parametrize("viewer", ["ann", "eve", "hal"], ids=["entrant", "outsider", "host"])
def test_nothing_sent_varies_with_a_round_that_the_viewer_has_not_finished(site, viewer):
    assert site.spoilers_for(getattr(site, viewer)) == {}


def test_nor_does_someone_who_is_waiting_to_be_let_in_learn_anything(site):
    assert entering.enter(site.challenge.token, player=site.eve.player, name="Eve") is None
    assert site.spoilers_for(site.eve, "/c/") == {}


def test_nor_does_the_daily_challenge_tell_of_club_mates(monkeypatch):
    site = Site(monkeypatch, is_daily=True)
    assert site.spoilers_for(site.ann, ("/c/", "/daily/")) == {}


def test_the_race_and_its_host_are_no_further_on_than_the_slowest_entrant(site):
    def race():
        """It says whom it waits for, so in both that is Ann alone."""
        if site.cy.table.in_play:
            site.cy.move("stand")
        else:
            site.play(site.bob, 10, "stand")
        services.lock(site.challenge.token, player=site.hal.player, locked=True, racing=True)

    assert site.spoilers_for(site.hal, "/c/", race, same_first_round=True) == {}


def test_a_ban_does_not_tell_whether_someone_had_finished(site):
    assert (
        site.spoilers_for(site.ann, "/c/", lambda: operator.ban(player=site.cy.player, banned=True))
        == {}
    )


def test_the_comparison_notices_a_board_that_runs_ahead_and_a_table_left_open(site, monkeypatch):
    monkeypatch.setattr(selectors, "seen", lambda challenge, entry: 2)
    monkeypatch.setattr(stream, "is_private", lambda token, player_id: False)
    at = site.challenge.get_absolute_url()
    expected = {at, f"{at}board/", f"{at}board/?upto=3", f"{at}results.json", "stream of Bob"}
    assert site.spoilers_for(site.ann, "/c/").keys() >= expected
