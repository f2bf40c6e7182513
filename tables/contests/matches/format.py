from __future__ import annotations

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from tables.contests.format import Contest
from tables.engine.money import CHIP, chips
from tables.models import Seat, SiteLimits

if TYPE_CHECKING:
    from tables.play.game import Game
    from tables.play.services.opening import Setup

MOST_PLAY_OFFS = 3
ABANDONED = timedelta(hours=12)


class Match(Contest):
    """A fixed number of rounds at one table, from equal stacks, with a winner."""

    name = "match"
    seals_bets = True

    def terms(self, setup: Setup, site: SiteLimits) -> dict[str, Any]:
        return super().terms(setup, site) | {
            "seat_count": min(max(setup.seats, 2), site.max_seats),
            "clock_seconds": setup.clock_seconds or site.default_clock,
            "hints": bool(setup.hints),
        }

    def is_too_late(self, game: Game) -> bool:
        return self.stage(game) > 0

    def late_fee(self, game: Game) -> int:
        return game.table.rounds_dealt * chips(game.table.min_bet)

    def dealing_order(self, game: Game) -> list[Seat]:
        """Acting last is an advantage, so the first seat moves on each round."""
        first = game.table.first_seat
        return sorted(self._contenders(game), key=lambda s: (s.position < first, s.position))

    def _contenders(self, game: Game) -> list[Seat]:
        table = game.table
        if not self.keeps_seats(game):
            return []
        still_in = [seat for seat in game.seats if not seat.leaving and not game.is_broke(seat)]
        if table.rounds_dealt < (table.length or 0):
            return still_in
        last = [seat for seat in still_in if seat.bankroll.last_round == table.rounds_dealt]
        most = max((seat.sitting.final_chips for seat in last), default=0)
        return [seat for seat in last if seat.sitting.final_chips == most]

    def is_played_out(self, game: Game) -> bool:
        left, table = self._contenders(game), game.table
        return self.keeps_seats(game) and (
            len(left) < 2
            or all(seat.is_bot for seat in left)
            or table.rounds_dealt >= (table.length or 0) + MOST_PLAY_OFFS
        )

    def bet_for(self, game: Game, seat: Seat) -> int:
        """A bot that is behind late on goes for the lead. It knows the standings, and no bet."""
        (lowest, highest), held = self.bet_range(game), seat.sitting.final_chips
        rivals = [other for other in game.seats if other is not seat]
        behind = max((other.sitting.final_chips for other in rivals), default=0) - held
        if not seat.is_bot or behind < 0 or not self.stage(game):
            return lowest
        rounds_left = max((game.table.length or 0) - game.table.rounds_dealt, 1)
        wins_hoped_for = (rounds_left + 1) // 2
        wanted = min(behind // wins_hoped_for + 2 * lowest, highest, held)
        return max(wanted - wanted % CHIP, lowest)

    def clock_seconds(self, game: Game) -> int | None:
        devices = {seat.player_id for seat in game.seats if not seat.is_bot}
        return game.table.clock_seconds if len(devices) > 1 else None

    def expires_at(self, game: Game) -> datetime | None:
        table = game.table
        since = (
            table.round.dealt_at
            if table.round
            else table.started_at
            or min((seat.sitting.started_at for seat in game.seats), default=game.now)
        )
        return since + ABANDONED if game.seats and not table.closed_at else None
