from datetime import timedelta

from tables.models import Player, Table, Usage
from tables.upkeep import audit, cleanup

from ..cast import Person, gather, play_round


def test_abandoned_guests_and_empty_tables_go_and_history_stays(committed, clock):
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
