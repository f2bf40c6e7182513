from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Player, Table, Usage
from tables.selectors import audit
from tables.services import cleanup

from ..cast import Person, all_bet, gather, play_round
from ..views.visitors import act


def test_abandoned_guests_and_empty_tables_go_and_history_stays(db, clock):
    (played,), (empty,), (seated,) = gather("Played"), gather("Empty"), gather("Seated")
    Person("Passer-by")
    play_round(played)
    played.leave()
    empty.leave()
    clock.shift(timedelta(days=6))
    cleanup.clean_up()
    assert (Table.objects.count(), Player.objects.count(), Usage.objects.count()) == (3, 4, 0)
    clock.shift(timedelta(days=2))
    cleanup.clean_up()
    assert set(Table.objects.values_list("token", flat=True)) == {played.token, seated.token}
    assert set(Player.objects.values_list("name", flat=True)) == {"Played", "Seated"}
    assert list(audit.faults()) == []


def test_a_move_takes_six_queries(transactional_db, deck):
    deck("2 2 2 2 2 9 3 3 3 3 3 9 4")
    people = gather("A B C D E")
    all_bet(*people)
    decision = people[0].seat.decision
    with CaptureQueriesContext(connection) as queries:
        act(people[0], "move", move="hit", decision=decision)
    verbs = [q["sql"].split()[0] for q in queries if "pg_notify" not in q["sql"]]
    # Who asks; the table's version; the rate limit; then the table, the round and the seat.
    assert " ".join(verbs) == "SELECT BEGIN SELECT INSERT UPDATE UPDATE UPDATE COMMIT"
