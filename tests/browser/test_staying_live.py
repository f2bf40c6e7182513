"""The page keeps up, whatever the network does."""

import re
import time

import pytest
from django.db import connection
from django.db.models import F
from playwright.sync_api import expect

from tables.live.sweeper import Sweeper
from tables.models import Table
from tables.play.services import chat, playing

from ..cast import all_bet, gather
from ..servers import until
from .driving import NO_NETWORK, PHONE, bet, button, field, press, shows, streaming

KEEP_STREAMS = """window.streams = [];
window.EventSource = class extends EventSource {
  constructor(url) { super(url); streams.push(this); }
}"""


def caret(page):
    return page.evaluate("[document.activeElement.name, document.activeElement.selectionStart]")


def test_half_typed_text_its_caret_and_its_focus_survive_other_peoples_moves(browsers, deck):
    deck("T T T 9 9 9 9 9")
    ann, bob, cy = gather("Ann Bob Cy", clock_seconds=None)
    page = browsers.of(ann)
    field(page, "Bet").fill("125")
    page.keyboard.press("ArrowLeft")
    bob.bet(35)
    shows(page, "35", ".seats")
    assert (field(page, "Bet").input_value(), caret(page)) == ("125", ["bet", 2])

    press(page, "Place bet")
    shows(page, "Waiting for Cy")
    field(page, "Message").press_sequentially("hush")  # h and s are keys for moves
    page.keyboard.press("ArrowLeft")
    cy.bet()
    cy.call(chat.say, text="hello")
    shows(page, "Cy: hello", "#feed")
    expect(button(page, "Hit")).to_be_enabled()
    page.keyboard.type("s")
    assert (field(page, "Message").input_value(), caret(page)) == ("hussh", ["text", 4])
    assert ann.seat.moves
    page.keyboard.press("Enter")
    shows(page, "Ann: hussh", "#feed")
    expect(field(page, "Message")).to_have_value("")


def test_the_page_recovers_from_a_dropped_network(browsers):
    browsers.excuse(NO_NETWORK)
    ann, bob = gather(clock_seconds=None)
    page = browsers.of(ann)
    streaming(page)
    page.context.set_offline(True)
    shows(page, "Connection lost", "#link")
    bob.bet(35)
    page.context.set_offline(False)
    shows(page, "35", ".seats")
    streaming(page)
    expect(page.locator("#link")).to_be_empty()


def test_the_page_recovers_from_a_server_restart(browsers, server, deck):
    browsers.excuse(NO_NETWORK)
    deck("T 9 9 9")
    (ann,) = gather("Ann")
    ann.bet()
    page = browsers.of(ann)
    streaming(page)
    server.stop()
    shows(page, "Connection lost", "#link")
    server.start()
    streaming(page)
    press(page, "Stand")
    shows(page, "you win 10")


def test_play_goes_on_by_polling_when_the_stream_says_nothing(browsers, deck):
    deck("T T 9 9 9 9")
    ann, bob = gather(clock_seconds=None)
    page = browsers.of(bob, before=lambda page: page.route("**/stream/", lambda held: None))
    with page.expect_request("**/poll/*wait=1*"):
        bet(page, 10)
    ann.bet()
    shows(page, "Waiting for Ann")
    ann.move("stand")
    press(page, "Stand")
    shows(page, "you win 10")


def test_my_move_shows_at_once_although_the_stream_is_half_dead(browsers, deck):
    deck("2 9 3 9 4")
    (ann,) = gather("Ann")
    ann.bet()
    page = browsers.of(ann, before=lambda page: page.add_init_script(KEEP_STREAMS))
    streaming(page)
    page.evaluate("streams.forEach((stream) => (stream.onmessage = null))")  # its pings still come
    with page.expect_response("**/move/") as reply:
        press(page, "Hit")
    assert "data-brief" in reply.value.text()
    shows(page, "Your turn: 9")


def test_a_late_reply_does_not_hide_what_was_undone_while_it_was_on_its_way(browsers):
    browsers.excuse(NO_NETWORK)
    ann, bob = gather(clock_seconds=None)
    page = browsers.of(ann, before=lambda page: page.route("**/stream/", lambda held: None))
    posts, polls = [], []
    page.route("**/bet/", lambda held: posts.append(held))
    with page.expect_request("**/bet/"):
        bet(page, 10)
    next_poll = re.compile(rf"/poll/\?have={ann.row.version + 1}&")
    page.route(next_poll, lambda held: polls.append(held), times=1)
    with page.expect_request(next_poll):
        bob.bet(35)
    shows(page, "35", ".seats")
    playing.take_back(bob.token, player=bob.player, decision=bob.seat.decision)
    posts[0].continue_()  # its reply leaves out Bob's seat, which is as it was when Ann asked
    expect(page.locator(".htmx-request")).to_have_count(0)
    polls[0].abort()
    shows(page, "Take back")
    expect(page.locator(".seats")).not_to_contain_text("35")


@pytest.mark.parametrize("by", ["stream", "poll"])
def test_a_page_follows_a_site_whose_version_has_gone_backwards(browsers, server, by):
    browsers.excuse(NO_NETWORK)
    ann, bob = gather(clock_seconds=None)
    Table.objects.update(version=F("version") + 1000)
    cut = "**/stream/" if by == "poll" else "**/poll/*"
    page = browsers.of(ann, before=lambda page: page.route(cut, lambda route: route.abort()))
    server.stop()
    with connection.cursor() as cursor:  # as a restore does
        cursor.execute("UPDATE tables_table SET version = version - 500")
    server.start()
    bob.bet(35)
    shows(page, "35", ".seats")


def test_eight_open_tabs_block_nothing(browsers, deck):
    deck("T 9 9 9")
    (ann,) = gather("Ann")
    tabs = [browsers.of(ann, reduced_motion="reduce", **PHONE)]  # the least to draw eight times
    for _ in range(7):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(tabs[0].url)
        streaming(tabs[-1])
    bet(tabs[0], 10)
    press(tabs[-1], "Stand")
    for tab in tabs:
        shows(tab, "you win 10")


def test_the_clock_counts_down_and_then_the_server_stands(clock, browsers, deck):
    deck("T T 9 9 9 9")
    ann, bob = gather()
    page = browsers.of(bob)
    all_bet(ann, bob)
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"\b[12]\d\b"))
    for _ in range(6):  # in steps, since one long gap would count as an outage
        clock.shift(5)
        until(lambda: Sweeper.last_sweep == time.time())
    shows(page, "Your turn")
    assert ann.row.round.movers == ["clock"]
