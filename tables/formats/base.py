from __future__ import annotations

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import TYPE_CHECKING

from tables.engine import shoe as cards
from tables.engine.money import chips
from tables.engine.round import Supply
from tables.models import Seat, Shoe, Sitting

if TYPE_CHECKING:
    from tables.game.state import Game


class Restock(Enum):
    REBUY = auto()
    NEW_GAME = auto()


class Format(ABC):
    """A way to play. It answers questions about a game, and changes nothing.
    Amounts are in hundredths of a chip."""

    name: str

    @abstractmethod
    def takes_newcomers(self, game: Game) -> bool: ...

    def buy_in(self, game: Game) -> int:
        return chips(game.table.starting_chips)

    @abstractmethod
    def restock(self, game: Game, sitting: Sitting) -> Restock | None:
        """How someone who is broke can play on, if they can."""

    def bet_range(self, game: Game) -> tuple[int, int]:
        return chips(game.table.min_bet), chips(game.table.max_bet)

    def bot_bet(self, game: Game, seat: Seat) -> int:
        return self.bet_range(game)[0]

    def ready_to_deal(self, game: Game) -> bool:
        return any(seat.bet for seat in game.seats) and not game.awaited

    def dealing_order(self, game: Game) -> list[Seat]:
        return game.seats

    def supply(self, shoe: Shoe) -> Supply:
        """The cards for the round in play, or else the next one."""
        return cards.Shoe(shoe.seeds, shoe.dealt)

    @abstractmethod
    def shoe_is_done(self, game: Game, shoe: Shoe) -> bool:
        """Asked between rounds. A shoe that is done gives up its seed."""

    @abstractmethod
    def clock_seconds(self, game: Game) -> int | None: ...
