from typing import Any

from tables.models import Message, Play, Transfer
from tables.play.game import Game


def save(game: Game) -> None:
    table = game.table
    table.version += 1
    for row in (table, table.round, table.shoe, *game.coaching.values()):
        if row:
            row.save_changes()
    for seat in game.seats:
        for part in (seat, seat.bankroll, seat.sitting):
            part.save_changes()
    for model in (Transfer, Play, Message):
        rows: list[Any] = [row for row in game.new_rows if isinstance(row, model)]
        if rows:
            model.objects.bulk_create(rows)
    game.new_rows.clear()
