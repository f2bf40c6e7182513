import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tables.models import Round, Transfer
from tables.upkeep import audit

from ..cast import all_bet, gather, play_round

pytestmark = pytest.mark.usefixtures("db", "seeded_shoes")


@pytest.fixture(autouse=True)
def _an_evening(db, seeded_shoes):
    ann, bob = gather()
    while Round.objects.count() < 2 or not Transfer.objects.filter(kind="payout").exists():
        play_round(ann, bob)
    while not ann.table.in_play:
        all_bet(ann, bob)


def test_an_undamaged_database_passes(capsys):
    call_command("audit")
    assert "All agree" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE tables_bankroll SET balance = balance + 1", "sum to 0.02, not to zero"),
        (
            "UPDATE tables_bankroll SET stake = 0, balance = balance + stake",
            "has stake 0; the ledger",
        ),
        ("DELETE FROM tables_transfer WHERE kind = 'buy_in'", "has balance"),
        ("UPDATE tables_transfer SET source = 'stake' WHERE kind = 'buy_in'", "goes from stake"),
        (
            "UPDATE tables_transfer SET amount = amount + 1 WHERE kind = 'payout'",
            "paid differently",
        ),
        ("UPDATE tables_transfer SET round_id = NULL", "belongs to no round"),
        ("UPDATE tables_seat SET bet = 500", "its bets come to"),
        ("UPDATE tables_seat SET place = 6", "does not have it"),
        ("UPDATE tables_play SET returned = 1", "different result"),
        ("DELETE FROM tables_play WHERE place = 1", "different result"),
        ("UPDATE tables_sitting SET net = net + 1", "totals that differ"),
        ("UPDATE tables_round SET record = '{}'", "cannot be replayed"),
        ("UPDATE tables_round SET movers = '[]'", "do not fit together"),
        ("UPDATE tables_round SET settled_at = dealt_at", "says otherwise"),
        ("UPDATE tables_shoe SET seed = '00'", "shoe's order"),
        ("""UPDATE tables_table SET stored_rules = '{"insurance": false}'""", "table's rules"),
    ],
)
def test_each_kind_of_damage_is_caught(damage, fault, capsys):
    connection.cursor().execute(damage)
    with pytest.raises(CommandError, match="The audit found"):
        call_command("audit")
    assert fault in capsys.readouterr().out


def test_a_changed_bet_in_a_record_is_caught():
    row = Round.objects.first()
    row.record["seats"][0]["bet"] = 20
    row.save()
    assert [fault.split(" ", 5)[5] for fault in audit.faults()] == [
        "replays to a different result from the one stored"
    ]
