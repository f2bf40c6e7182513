from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tables.models import SiteLimits, Sitting

from .format import Format, Restock

if TYPE_CHECKING:
    from .game import Game
    from .services.opening import Setup


class OpenTable(Format):
    """Come and go, with no end."""

    name = "table"

    def terms(self, setup: Setup, site: SiteLimits) -> dict[str, Any]:
        return {
            **site.bind(setup.starting_chips, setup.min_bet, setup.max_bet),
            "seat_count": min(setup.seats, site.max_seats),
            "rebuys": setup.rebuys,
            "clock_seconds": setup.clock_seconds,
            "hints": setup.hints is not False,
        }

    def restock(self, game: Game, sitting: Sitting) -> Restock | None:
        most = SiteLimits.current().rebuys if game.table.rebuys else 0
        return Restock.REBUY if most is None or sitting.rebuys < most else Restock.NEW_GAME

    def clock_seconds(self, game: Game) -> int | None:
        devices = {seat.player_id for seat in game.people}
        return game.table.clock_seconds if len(devices) > 1 else None
