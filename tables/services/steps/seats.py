"""Taking and freeing seats."""

import re
from itertools import count

from tables.engine.money import chips
from tables.models import Bankroll, Player, Seat, Sitting, Transfer
from tables.selectors.game import Game

from . import bank, feed

Ending = Sitting.Ending
_FAREWELLS: dict[str, str] = {
    Ending.LEFT: "left the table",
    Ending.IDLE: "was idle, so their seat is free",
    Ending.REMOVED: "was removed from the table",
}


def take(game: Game, player: Player, name: str, position: int) -> Seat:
    bankroll = _bankroll_for(game, player, name)
    bankroll.name = distinct_name(game, name, bankroll)
    sitting = bankroll.sittings.order_by("pk").last()
    # Leaving and coming back does not undo a game over.
    broke = bankroll.balance < chips(game.table.min_bet)
    if not (sitting and sitting.ending == Ending.GAME_OVER and broke):
        sitting = start_sitting(game, bankroll)
    seat = Seat.objects.create(
        table=game.table,
        position=position,
        bankroll=bankroll,
        sitting=sitting,
        seen_at=game.now,
        acted_at=game.now,
    )
    game.seats = sorted([*game.seats, seat], key=lambda seat: seat.position)
    feed.post(game, "sat down", bankroll)
    return seat


def distinct_name(game: Game, name: str, bankroll: Bankroll) -> str:
    """A second Sam is "Sam (2)"."""
    others = game.table.bankrolls.exclude(pk=bankroll.pk).values_list("name", flat=True)
    taken = {other.casefold() for other in others}
    labels = (f"{name} ({n})" if n > 1 else name for n in count(1))
    return next(label for label in labels if label.casefold() not in taken)


def without_number(label: str) -> str:
    return re.sub(r" \(\d+\)$", "", label)


def start_sitting(game: Game, bankroll: Bankroll) -> Sitting:
    return Sitting.objects.create(
        bankroll=bankroll,
        player_id=bankroll.player_id,
        starting_chips=bankroll.balance,
        started_at=game.now,
    )


def end_sitting(game: Game, seat: Seat, ending: str) -> None:
    if not seat.sitting.ended_at:
        seat.sitting.ended_at, seat.sitting.ending = game.now, ending


def release(game: Game, seat: Seat, ending: Ending) -> None:
    """Free the seat now or, if it has cards, mark it to be freed when they are settled."""
    seat.leaving = ending
    if not game.is_playing(seat):
        free(game, seat)


def free(game: Game, seat: Seat) -> None:
    bank.return_bet(game, seat)
    end_sitting(game, seat, seat.leaving)
    seat.bankroll.save_changes()
    seat.sitting.save_changes()
    game.seats.remove(seat)
    game.table.feed_version += 1
    if seat.leaving in _FAREWELLS:
        feed.post(game, _FAREWELLS[seat.leaving], seat.bankroll)
    seat.delete()


def _bankroll_for(game: Game, player: Player, name: str) -> Bankroll:
    """A returning player's own chips, or else the table's starting chips."""
    owned = list(game.table.bankrolls.filter(player=player).order_by("slot"))
    seated = {seat.bankroll_id for seat in game.seats}
    if idle := [bankroll for bankroll in owned if bankroll.pk not in seated]:
        # People who share a device may come back in any order.
        bankroll = next((b for b in idle if b.name.casefold() == name.casefold()), idle[0])
        bankroll.player = player
        return bankroll
    slot = owned[-1].slot + 1 if owned else 1
    bankroll = Bankroll.objects.create(table=game.table, player=player, slot=slot, name=name)
    bank.transfer(game, bankroll, Transfer.Kind.BUY_IN, chips(game.table.starting_chips))
    return bankroll
