from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from tables.contests.format import Contest
from tables.models import Seat, Shoe

if TYPE_CHECKING:
    from tables.play.game import Game


class Challenge(Contest):
    """One entrant's table. Its shoes take their seeds from the challenge: see `Shoe.seeds`."""

    name = "challenge"
    played_apart = True

    def is_too_late(self, game: Game) -> bool:
        return True

    def dealing_order(self, game: Game) -> list[Seat]:
        return [seat for seat in game.seats if not seat.leaving and not game.is_broke(seat)]

    def shoe_is_done(self, game: Game, shoe: Shoe) -> bool:
        return bool(shoe.dealt or game.table.closed_at)

    def is_played_out(self, game: Game) -> bool:
        done = game.table.rounds_dealt == game.table.length or not self.dealing_order(game)
        return self.keeps_seats(game) and done

    def clock_seconds(self, game: Game) -> None:
        return None

    def expires_at(self, game: Game) -> datetime | None:
        return None if game.table.closed_at else game.table.ends_at
