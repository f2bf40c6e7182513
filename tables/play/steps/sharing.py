"""The people on one device take turns with its controls, and the clock allows for that."""

from datetime import timedelta

from tables.models import Seat
from tables.play.game import Game


def pass_on(game: Game, seat: Seat) -> None:
    """The seat has bet, or answered the offer of insurance. Whoever is next on its device gets a
    whole clock. There is one for each person at most, so that taking bets back gains no time."""
    table, mates = game.table, game.seats_of(seat.player_id)
    if not table.deadline or not any(mate in game.awaited for mate in mates):
        return
    clock = timedelta(seconds=game.format.clock_seconds(game) or 0)
    latest = table.awaited_since + clock * len(mates)
    table.deadline = max(table.deadline, min(game.now + clock, latest))


def is_kept_waiting(game: Game, seat: Seat) -> bool:
    """Whether an awaited seat's device shows someone else's controls, as `seat_in_hand` chooses."""

    def needs_chips(mate: Seat) -> bool:
        return game.is_broke(mate) and not (game.in_play or game.is_out(mate) or mate.sitting_out)

    awaited = game.awaited
    line = [mate for mate in game.seats_of(seat.player_id) if mate in awaited or needs_chips(mate)]
    first = max(line, key=lambda mate: (mate.is_picked, needs_chips(mate)), default=seat)
    return first is not seat
