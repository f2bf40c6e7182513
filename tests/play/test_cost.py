"""What a change costs the database."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.play.game import load
from tables.play.services import chat

from ..cast import Person, all_bet, gather
from ..long_history import crowd
from ..visitors import act, table_page

pytestmark = pytest.mark.usefixtures("transactional_db")


def test_a_move_takes_five_queries(deck):
    deck("2 2 2 2 2 9 3 3 3 3 3 9 4")
    people = gather("A B C D E")
    all_bet(*people)
    decision = people[0].seat.decision
    table_page(people[0])
    with CaptureQueriesContext(connection) as queries:
        act(people[0], "move", move="hit", decision=decision)
    verbs = [q["sql"].split()[0] for q in queries if "pg_notify" not in q["sql"]]
    # Who asks; the table's version; then the table, the round and the seat.
    assert " ".join(verbs) == "SELECT BEGIN SELECT UPDATE UPDATE UPDATE COMMIT"


def test_a_change_reads_and_keeps_no_more_after_500_guests_than_after_30():
    costs = []
    for guests in (30, 500):
        (ann,) = gather("Ann")
        crowd(ann.row, guests)
        bob = Person("Bob", ann.token)
        with CaptureQueriesContext(connection) as queries:
            table = bob.sit().call(chat.say, text="hello").public
        costs.append((len(queries), len(load(ann.token).feed.standings), len(table.leaders)))
    assert costs[0] == costs[1]
