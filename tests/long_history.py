"""A long history, made quickly by copying one real round in SQL. Its ledger is not copied."""

from django.db import connection

from tables.models import Bankroll, Play, Player, Round, Sitting, Table

from .cast import gather, play_round


def _copy(model, pk, copies, **changes):
    """`changes` are SQL expressions in n, which runs from 2."""
    columns = [field.column for field in model._meta.concrete_fields if not field.primary_key]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changes.get(column, f'old."{column}"') for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH RECURSIVE run(n) AS"
            f" (SELECT 2 UNION ALL SELECT n + 1 FROM run WHERE n < {copies})"
            f" INSERT INTO {table} ({names}) SELECT {values} FROM run, {table} AS old"
            f" WHERE old.id = {pk} AND n <= {copies} ORDER BY n"
        )


def veteran(deck, rounds, sessions=1):
    deck("T 9 9 9")
    (ann,) = gather("Ann")
    play_round(ann)
    ann.leave()
    play, each = ann.player.plays.get(), rounds // sessions

    def totals(count):
        return {"rounds": count, "wins": count, "net": 1000 * count}

    Sitting.objects.filter(pk=play.sitting_id).update(**totals(each))
    _copy(Sitting, play.sitting_id, sessions, public_id=f"'s{play.pk}x' || n")
    _copy(Round, play.round_id, rounds, number="n", public_id=f"'r{play.pk}x' || n")
    _copy(
        Play,
        play.pk,
        rounds,
        round_id="old.round_id + n - 1",
        sitting_id=f"old.sitting_id + (n - 1) / {each}",
        sitting_number=f"n - (n - 1) / {each} * {each}",
        balance="100000 + 1000 * n",
        **dict.fromkeys(["bankroll_number", "player_number"], "n"),
        **dict.fromkeys(["bankroll_net", "player_net"], "1000 * n"),
    )
    Player.objects.filter(pk=play.player_id).update(**totals(rounds))
    Bankroll.objects.filter(pk=play.bankroll_id).update(**totals(rounds))
    Table.objects.filter(token=ann.token).update(round=play.round_id + rounds - 1)
    return ann


def history_pages(ann):
    table, sitting = ann.row, ann.player.sittings.latest("pk")
    return {
        "sessions": "/history/",
        "sessions, filtered": f"/history/?table={table.public_id}&since=2020-01-01",
        "a session": sitting.get_absolute_url(),
        "a session, last page": f"{sitting.get_absolute_url()}?page={-(-sitting.rounds // 20)}",
        "the table": f"/t/{ann.token}/history/",
        "a replay": table.round.get_absolute_url(),
    }


def crowd(table, guests):
    """So many people who came and went."""
    people = Player.objects.bulk_create(Player(name=f"Guest {n}") for n in range(guests))
    Bankroll.objects.bulk_create(
        Bankroll(table=table, player=one, slot=1, name=one.name, name_key=one.name.lower())
        for one in people
    )
