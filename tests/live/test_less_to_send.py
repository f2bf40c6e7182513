"""A change is worked out once, sent once, and sent without what the page already has."""

import random
import re
from types import SimpleNamespace

import pytest

from tables.accounts.selectors import COOKIE
from tables.contests.matches import services as matches
from tables.live.abridging import BETWEEN, abridged
from tables.live.hub import Follower, Hub
from tables.live.sweeper import Sweeper
from tables.play.services import chat
from tables.play.viewer import Viewer
from tables.room.regions import regions
from tables.room.scene import Scene, Setting, scene

from ..cast import all_bet, gather, settle
from ..visitors import browser_of

pytestmark = pytest.mark.usefixtures("db")
MARK = re.compile(r"<!--(\d+)-(\d+)-->")


def filled_in(html, before):
    pieces = before[1:-1].split(BETWEEN)
    return MARK.sub(lambda mark: f"<{BETWEEN.join(pieces[int(mark[1]) : int(mark[2])])}>", html)


def test_what_is_left_out_can_always_be_put_back(seeded_shoes):
    choose, people = random.Random(1).choice, gather("Ann Bob Cy")
    people[0].call(chat.say, text="<b> <!--0-1--> </b>")
    viewer, sent, whole, short = Viewer.of(people[0].player), {}, 0, 0
    for _ in range(60):
        person = next(person for person in people if person.seat.awaited)
        if moves := person.seat.moves:
            person.move(choose(moves))
        else:
            person.bet()
        for region in regions(scene(person.token), viewer):
            if (before := sent.get(region.id)) and before != region:
                html = abridged(region, before).html
                assert filled_in(html, before.html) == region.html
                whole, short = whole + len(region.html), short + len(html)
            sent[region.id] = region
    assert short < 0.6 * whole


def test_a_reply_is_brief_only_for_a_page_that_streams_as_the_same_person():
    ann, _ = gather()
    browser, me = browser_of(ann), Viewer.of(ann.player).stamp

    def reply(action, streaming_as, **data):
        headers = {"HX-Request": "true", "X-Streaming-As": streaming_as}
        return browser.post(f"/t/{ann.token}/{action}/", data, headers=headers).text

    brief = reply("say", me, text="one")
    assert "data-sig" not in brief
    assert f'value="{ann.table.version}"' in brief
    assert "Place bet" in reply("say", "", text="two")
    assert "Place bet" in reply("say", Viewer().stamp, text="three")
    assert "Place bet" in reply("move", me, move="hit")  # a refusal brings the table as it is


def test_no_bet_or_move_draws_the_heading_and_drawers_again(deck, transactional_db):
    deck("2 2 9 3 3 9 4")
    ann, bob = gather()
    betting = scene(ann.token).setting
    ann.bet()
    assert scene(ann.token).setting is betting
    bob.bet()
    playing = scene(ann.token).setting
    ann.move("hit")
    assert scene(ann.token).setting is playing
    bob.call(chat.say, text="hello")
    assert scene(ann.token).setting is not playing


def test_a_clubs_record_is_offered_as_soon_as_two_have_played(deck, transactional_db):
    deck("T T 9 T T 9")
    ann, bob = gather()
    all_bet(ann, bob)
    ann.move("stand")
    assert not scene(ann.token).around.has_record
    bob.move("stand")
    assert scene(ann.token).around.has_record


def test_a_stream_learns_what_its_viewer_has_met_without_waking(deck):
    (ann,) = gather("Ann")
    follower = Follower(Viewer.of(ann.player), cookies={COOKIE: ann.key})
    hub = Hub()
    hub.loop = SimpleNamespace(call_soon_threadsafe=lambda method, *args: method(*args))
    hub.join(scene(ann.token), follower)
    settle(deck, (ann, "push"))
    Sweeper(hub).check_viewers()
    assert "double" in follower.viewer.experience.moves_met
    assert not follower.wake.is_set()


@pytest.mark.parametrize("setup", [{}, {"format": "match", "rounds": 3}], ids=["table", "match"])
def test_what_is_drawn_from_the_setting_is_as_the_whole_table_would_give(seeded_shoes, setup):
    choose, people = random.Random(2).choice, gather("Ann Bob Cy", **setup)
    if setup:
        people[0].call(matches.start)
    for _ in range(18):
        person = next(person for person in people if person.seat.awaited)
        if moves := person.seat.moves:
            person.move(choose(moves))
        else:
            person.bet()
        now = scene(person.token)
        whole = Scene(now.snapshot, Setting(now.snapshot.public, now.around))
        for viewer in (Viewer(), *(Viewer.of(one.player) for one in people)):
            assert regions(now, viewer) == regions(whole, viewer)
