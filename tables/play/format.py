from __future__ import annotations

from abc import ABC, abstractmethod
from datetime import datetime
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from tables.engine import shoe as cards
from tables.engine.money import chips
from tables.engine.round import Supply
from tables.models import Seat, Shoe, SiteLimits, Sitting

if TYPE_CHECKING:
    from .game import Game
    from .services.opening import Setup


class Restock(Enum):
    REBUY = auto()
    NEW_GAME = auto()


class Format(ABC):
    """A way to play. It answers questions about a game, and changes nothing.
    Amounts are in hundredths of a chip."""

    name: str
    # A contest has fixed stakes and a winner. So no one may sit out or act for another, no seat
    # is freed for idleness, and the operator cannot change chips or limits.
    is_contest = False
    seals_bets = False
    # Each player has a table of their own, with no host or chat, and the result is made elsewhere.
    played_apart = False

    @abstractmethod
    def terms(self, setup: Setup, site: SiteLimits) -> dict[str, Any]:
        """The fields of a new table, from what its host chose."""

    def takes_newcomers(self, game: Game) -> bool:
        return not game.table.locked

    def is_too_late(self, game: Game) -> bool:
        """Whether even a free seat can no longer be taken."""
        return False

    def keeps_seats(self, game: Game) -> bool:
        """Whether someone who leaves only steps away."""
        return False

    def late_fee(self, game: Game) -> int:
        return 0

    def buy_in(self, game: Game) -> int:
        return chips(game.table.starting_chips)

    @abstractmethod
    def restock(self, game: Game, sitting: Sitting) -> Restock | None:
        """How someone who is broke can play on, if they can."""

    def bet_range(self, game: Game) -> tuple[int, int]:
        return chips(game.table.min_bet), chips(game.table.max_bet)

    def bet_for(self, game: Game, seat: Seat) -> int:
        """For a seat that has not bet by the deal. With nothing, it is dealt no cards."""
        return self.bet_range(game)[0] if seat.is_bot else 0

    def wants_a_round(self, game: Game) -> bool:
        """Until it does, no clock runs and nothing is dealt."""
        return any(seat.bet for seat in game.seats) or game.table.playing_on

    def ready_to_deal(self, game: Game) -> bool:
        return self.wants_a_round(game) and not game.awaited

    def dealing_order(self, game: Game) -> list[Seat]:
        """The seats that may play the next round."""
        return game.seats

    def supply(self, shoe: Shoe) -> Supply:
        """The cards for the round in play, or else the next one."""
        return cards.Shoe(shoe.seeds, shoe.dealt)

    def shoe_is_done(self, game: Game, shoe: Shoe) -> bool:
        """Asked between rounds. A shoe that is done gives up its seed."""
        if not shoe.dealt:
            return bool(game.table.closed_at and not game.seats)
        return cards.is_spent(game.table.rules, shoe.dealt) or not game.seats

    def is_played_out(self, game: Game) -> bool:
        """Asked between rounds."""
        return False

    def expires_at(self, game: Game) -> datetime | None:
        """When it closes, if nothing happens first."""
        return None

    @abstractmethod
    def clock_seconds(self, game: Game) -> int | None: ...
