"""What matches and challenges share: their stakes, and how their players are placed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from tables.engine.money import chips
from tables.models import Bankroll, Challenge, SiteLimits, Sitting, Table
from tables.play.format import Format

if TYPE_CHECKING:
    from tables.play.game import Game
    from tables.play.services.opening import Setup

STARTING_CHIPS, LOWEST_BET = 1000, 10
# A flat limit of 500 puts bold players out early, and leaves the lead out of reach at the end.
HIGHEST_BETS = (100, 250, 500)
USUAL_ROUNDS = 20


def stakes(site: SiteLimits) -> dict[str, int]:
    return site.bind(STARTING_CHIPS, LOWEST_BET, HIGHEST_BETS[-1])


def stage(number: int, length: int) -> int:
    return len(HIGHEST_BETS) * (min(number, length) - 1) // length


def highest_bet(stage: int, min_bet: int, max_bet: int) -> int:
    return max(min(HIGHEST_BETS[stage], max_bet), min_bet) if stage < 2 else max_bet


class Entry(NamedTuple):
    bankroll: Bankroll
    chips: int
    unfinished: bool = False


def places(table: Table | Challenge, entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
    """Best first. Equals share a place."""

    def merit(entry: Entry) -> tuple[int, ...]:
        bankroll, still_in = entry.bankroll, entry.chips >= chips(table.min_bet)
        if bankroll.forfeited:
            return (0,)
        if entry.unfinished:
            return 1, bankroll.last_round, entry.chips
        play_offs = max(bankroll.last_round - (table.length or 0), 0)
        return 2, play_offs, still_in, entry.chips if still_in else bankroll.last_round

    ranked = sorted(entries, key=merit, reverse=True)
    first: dict[tuple[int, ...], int] = {}
    return [(first.setdefault(merit(entry), n), entry) for n, entry in enumerate(ranked, 1)]


class Contest(Format):
    is_contest = True

    def terms(self, setup: Setup, site: SiteLimits) -> dict[str, Any]:
        length = min(setup.rounds or USUAL_ROUNDS, site.most_rounds)
        return {**stakes(site), "rebuys": False, "length": length}

    def round_number(self, game: Game) -> int:
        """Of the round in play, or else the next."""
        return game.table.rounds_dealt + (not game.in_play)

    def stage(self, game: Game) -> int:
        return stage(self.round_number(game), game.table.length or 1)

    def bet_range(self, game: Game) -> tuple[int, int]:
        table = game.table
        return chips(table.min_bet), chips(
            highest_bet(self.stage(game), table.min_bet, table.max_bet)
        )

    def restock(self, game: Game, sitting: Sitting) -> None:
        return None

    def keeps_seats(self, game: Game) -> bool:
        return bool(game.table.started_at and not game.table.closed_at)
