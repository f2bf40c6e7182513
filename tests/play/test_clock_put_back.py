"""The server's clock is put back an hour. No wait grows by it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tables.accounts import services as players
from tables.accounts.selectors import valid_handovers
from tables.clubs import next_game
from tables.common import rates
from tables.common.refusals import TooFast
from tables.contests.challenges import entering, services
from tables.live.hub import Hub
from tables.live.sweeper import Sweeper
from tables.models import Contest, Setup
from tables.play.services import chat

from ..accounts.test_account import SECRET
from ..cast import Person, all_bet, gather, play_round
from ..visitors import browser_of

pytestmark = pytest.mark.usefixtures("committed")
HOUR = 3600


@pytest.fixture(params=["while running", "across a restart"])
def put_back(request, clock):
    """Puts it back, and returns a way to let time pass."""
    running = Sweeper(Hub())
    running.work()

    def step():
        sweeper = running if request.param == "while running" else Sweeper(Hub())
        clock.shift(-HOUR)

        def wait(seconds):
            for _ in range(0, seconds, 5):
                clock.shift(5)
                sweeper.work()

        wait(5)
        return wait

    return step


def test_a_turn_still_times_out_and_the_next_round_is_dealt(put_back, deck, settings):
    deck("T T 9 9 9 9", "T T 9 9 9 9")
    settings.PACE = 1
    ann, bob = gather()
    all_bet(ann, bob)
    wait = put_back()
    assert ann.seat.moves
    wait(35)
    bob.move("stand")
    all_bet(ann, bob)
    wait(5)
    assert (ann.table.round_number, bool(ann.seat.moves)) == (2, True)


def test_a_bet_is_dealt_to_before_the_sweeper_has_noticed(clock, deck):
    deck("T 9 9 9", "T 9 9 9")
    (ann,) = gather("Ann")
    play_round(ann)
    clock.shift(-HOUR)
    ann.bet()
    assert ann.table.in_play


def test_chat_is_not_blocked_and_is_still_limited(clock):
    (ann,) = gather("Ann")
    for _ in range(2):
        for _ in range(rates.CHAT.most):
            ann.call(chat.say, text="hi")
        with pytest.raises(TooFast, match="in 10 seconds"):
            ann.call(chat.say, text="hi")
        clock.shift(-HOUR)


def test_links_lockouts_and_challenges_last_no_longer_than_they_should(put_back, clock):
    ann, browser = Person("Ann"), browser_of()
    link = players.start_handover(player=ann.player)
    for _ in range(5):
        browser.post("/account/log-in/", {"username": "ann", "password": SECRET})
    running, closed = (
        next_game.first_game(host=ann.player, name="Ann", setup=Setup(format="challenge", hours=1))
        for _ in range(2)
    )
    entry = entering.enter(closed.token, player=ann.player, name="Ann")
    services.close(closed.token, player=ann.player)
    put_back()
    assert Contest.objects.get(pk=closed.pk).is_closed
    assert Contest.objects.get(pk=running.pk).closes_at == timezone.now() + timedelta(hours=1)
    entry.refresh_from_db()
    assert entry.ends_at == timezone.now() + timedelta(minutes=5)
    clock.shift(15 * 60 + 1)
    assert not valid_handovers(link).exists()
    assert browser.post("/account/log-in/", {"username": "ann", "password": "x"}).status_code == 200
