from __future__ import annotations

from typing import TYPE_CHECKING

from tables.engine.shoe import is_spent
from tables.models import Shoe, SiteLimits, Sitting

from .base import Format, Restock

if TYPE_CHECKING:
    from tables.game.state import Game


class OpenTable(Format):
    """Come and go, with no end."""

    name = "table"

    def takes_newcomers(self, game: Game) -> bool:
        return not game.table.locked

    def restock(self, game: Game, sitting: Sitting) -> Restock | None:
        most = SiteLimits.current().rebuys if game.table.rebuys else 0
        return Restock.REBUY if most is None or sitting.rebuys < most else Restock.NEW_GAME

    def shoe_is_done(self, game: Game, shoe: Shoe) -> bool:
        if not shoe.dealt:
            return bool(game.table.closed_at and not game.seats)
        return is_spent(game.table.rules, shoe.dealt) or not game.seats

    def clock_seconds(self, game: Game) -> int | None:
        devices = {seat.player_id for seat in game.people}
        return game.table.clock_seconds if len(devices) > 1 else None
