"""pytest -s tests/benchmarks/challenges.py: what a move costs among 5 entrants and among 200, and
the daily challenge's page with 10 entrants and with 10,000."""

import logging
import time

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.contests.daily import services

from ..cast import Person, crowd, play_out, start_challenge
from ..visitors import browser_of
from .history import median_ms

ROUNDS = 3
SECONDS_A_MOVE = 4  # an entrant's page asks for the board after each round, and every 10 seconds
HTMX = {"HX-Request": "true"}


logging.disable(logging.INFO)


class Party:
    def __init__(self):
        self.seconds = {"move": 0.0, "board": 0.0}
        self.counts = {"move": 0, "board": 0}

    def send(self, kind, request, *args):
        start = time.perf_counter()
        reply = request(*args, headers=HTMX)
        self.seconds[kind] += time.perf_counter() - start
        self.counts[kind] += 1
        assert (reply.status_code, reply.get("X-Refusal")) == (200, None)

    def play_a_round(self, challenge, person, number):
        browser, board = person.browser, f"{challenge.get_absolute_url()}board/?upto="
        action, data = "bet", {"bet": 10}
        while True:
            data["decision"] = person.seat.decision
            self.send("move", browser.post, f"/t/{person.token}/{action}/", data)
            if self.counts["move"] * SECONDS_A_MOVE % 10 < SECONDS_A_MOVE:
                self.send("board", browser.get, f"{board}{number - 1}")
            if not (moves := person.seats and person.seat.moves):
                break
            action, data = "move", {"move": "decline" if "decline" in moves else "stand"}
        self.send("board", browser.get, f"{board}{number}")

    def ms(self, kind):
        return 1000 * self.seconds[kind] / self.counts[kind]

    @property
    def ms_in_all(self):
        return 1000 * sum(self.seconds.values()) / self.counts["move"]


def entered(count):
    challenge, *people = start_challenge(" ".join(f"P{n}" for n in range(count)), rounds=ROUNDS)
    for person in people:
        person.browser = browser_of(person)
    return [(challenge, person) for person in people]


def test_a_move(transactional_db, solved, seeded_shoes):
    """The two sizes take turns, so that whatever else the machine does weighs on both."""
    parties = {5: Party(), 200: Party()}
    small, large = [one for _ in range(8) for one in entered(5)], entered(200)
    for number in range(1, ROUNDS + 1):
        for index, one in enumerate(large):
            parties[200].play_a_round(*one, number)
            if index % 5 == 0:
                parties[5].play_a_round(*small[index // 5], number)
    print()
    for size, party in parties.items():
        print(
            f"{size:>3} entrants: a move {party.ms('move'):.2f} ms, "
            f"a board {party.ms('board'):.2f} ms, "
            f"a move with its share of boards {party.ms_in_all:.2f} ms  "
            f"×{party.ms_in_all / parties[5].ms_in_all:.2f}"
        )


def test_the_daily_page(transactional_db, solved):
    today = services.todays()
    ann = Person("Ann").enter(today)
    play_out(ann)
    print()
    for size in (10, 10_000):
        crowd(today, size - today.tables.count())
        for who, person in (("finished", ann), ("a newcomer", None)):
            ms = median_ms(person, "/daily/")
            with CaptureQueriesContext(connection) as made:
                browser_of(person).get("/daily/")
            print(f"{size:>6,} entrants, {who:10}: {len(made)} queries, {ms:.1f} ms")
