"""How long a log-in or a deletion holds up a move at another table. See docs/measurements.md."""

import threading
import time

import pytest
from django.contrib.auth.models import User
from django.db import connection

from tables.accounts import services
from tables.clubs import next_game
from tables.common import rates
from tables.models import Setup
from tables.play.services import seating

from ..cast import gather
from ..long_history import veteran

TABLES, ROUNDS = 1000, 100_000


@pytest.mark.parametrize("job", ["log in", "delete"])
def test_the_longest_wait(transactional_db, deck, monkeypatch, job):
    for name in ("TABLES", "ACTIONS"):
        monkeypatch.setattr(rates, name, getattr(rates, name)._replace(most=10**9))
    guest = veteran(deck, ROUNDS)
    for _ in range(TABLES):
        guest.token = next_game.first_game(host=guest.player, name="G", setup=Setup()).token
        guest.leave()
    (other,), user, waits = gather("Other"), User.objects.create_user("ann"), []

    def work():
        if job == "delete":
            services.delete(player=guest.player)
        else:
            services.log_in(user=user, visitor=guest.player)
        connection.close()

    worker, began = threading.Thread(target=work), time.perf_counter()
    worker.start()
    while worker.is_alive():
        start = time.perf_counter()
        other.call(seating.sit_out, seat_id="", out=False)
        waits.append(time.perf_counter() - start)
        time.sleep(0.01)
    print(f"{job}: {time.perf_counter() - began:.1f} s, longest wait {1000 * max(waits):.0f} ms")
    guest.player.refresh_from_db()
    assert (guest.player.deleted, guest.player.untidy) == (True, False)
