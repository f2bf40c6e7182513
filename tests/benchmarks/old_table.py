"""What a move costs at a table's 10th round and at its 10,000th, and after many guests."""

import time
import tracemalloc
from functools import partial

from django.db import connection

from tables.common import rates
from tables.play.services import chat

from ..cast import Person, gather
from ..long_history import crowd
from ..visitors import act


def ms_a_move(person, rounds):
    spent, moves, last = 0, 0, person.table.round_number + rounds
    while person.table.round_number < last:
        seat = person.seat
        move = "decline" if "decline" in seat.moves else "stand"
        start = time.process_time()
        act(person, "move" if seat.moves else "bet", bet=5, move=move)
        spent, moves = spent + time.process_time() - start, moves + 1
    return 1000 * spent / moves


def test_an_old_table(transactional_db, monkeypatch):
    monkeypatch.setattr(rates, "ACTIONS", rates.ACTIONS._replace(most=10**6))
    (old,) = gather("Old", starting_chips=10**6)
    while old.table.round_number < 10_000:
        moves = old.seat.moves
        old.move("decline" if "decline" in moves else "stand") if moves else old.bet(5)
    young_ms = old_ms = 0
    for _ in range(30):  # in turns, so that the machine's moods touch both alike
        (young,) = gather("Young")
        ms_a_move(young, 5)
        young_ms += ms_a_move(young, 10) / 30
        old_ms += ms_a_move(old, 10) / 30
    print(f"\n{connection.vendor}: round 10, {young_ms:.2f} ms; round 10,000, {old_ms:.2f} ms")


def test_a_table_that_many_have_passed_through(transactional_db, monkeypatch):
    for name in ("ACTIONS", "CHAT"):
        monkeypatch.setattr(rates, name, getattr(rates, name)._replace(most=10**6))

    def ms_each(change, times=50):
        start = time.process_time()
        for _ in range(times):
            change()
        return 1000 * (time.process_time() - start) / times

    for guests in (20, 20, 10_000):  # the first warms up
        (ann,) = gather("Ann")
        crowd(ann.row, guests)
        say, bob = partial(ann.call, chat.say, text="hello"), Person("Bob", ann.token)
        ms_each(say)
        line, visit = ms_each(say), ms_each(lambda bob=bob: bob.sit().leave())
        tracemalloc.start()
        ms_each(say)
        kept = tracemalloc.get_traced_memory()[0] / 50_000
        tracemalloc.stop()
        print(f"{guests:,} guests: a line {line:.1f} ms and {kept:.0f} KB, a visit {visit:.1f} ms")
