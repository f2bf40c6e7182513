from itertools import chain, count

from tables.engine.rules import MAX_SEATS
from tables.models import Level, Player, Sitting
from tables.selectors.game import Game
from tables.selectors.wording import isolated

from . import rates
from .changes import table_service
from .refusals import Refusal, Stale
from .steps import bank, checks, feed, seats


@table_service
def sit(game: Game, *, player: Player, name: str, holding: int = 0) -> None:
    """`holding` is how many seats the player had when the form was drawn: a repeat takes none."""
    checks.not_banned(player)
    if game.table.closed_at:
        raise Refusal("This table has closed.")
    if len(game.seats_of(player.pk)) != holding:
        return
    rates.spend(rates.ACTIONS, player.pk)
    bankrolls = game.table.bankrolls.filter(player=player)
    if bankrolls.filter(removed=True).exists():
        raise Refusal("The host removed you from this table, so you cannot sit here again.")
    if game.table.locked and not bankrolls.exists():
        raise Refusal("The host has locked this table to newcomers. You can still watch.")

    if leaving := [seat for seat in game.seats if seat.player_id == player.pk and seat.leaving]:
        # Back before their last round has ended.
        seat = next(
            (s for s in leaving if s.bankroll.name.casefold() == name.casefold()), leaving[0]
        )
        seat.leaving, seat.away, seat.acted_at, seat.seen_at = "", False, game.now, game.now
        seat.bankroll.name = seats.distinct_name(game, name, seat.bankroll)
        game.table.feed_version += 1
        return
    seats.take(game, player, name, _make_room(game))
    if not holding:
        Player.objects.filter(pk=player.pk).update(name=name)


def _make_room(game: Game) -> int:
    bots = [seat for seat in game.seats if seat.is_bot and not seat.leaving]
    if not game.free_positions:
        if not bots:
            raise Refusal("Every seat is taken. You can watch, and sit when one is free.")
        seats.release(game, bots[-1], Sitting.Ending.LEFT)
    taken = {seat.position for seat in game.seats}
    waiting = (n for n in count(MAX_SEATS + 1) if n not in taken)  # until the bot's round ends
    return next(chain(game.free_positions, waiting))


@table_service
def leave(game: Game, *, player: Player | None, seat_id: str = "") -> None:
    """Leave one seat, or all of the player's."""
    leaving = [checks.own_seat(game, player, seat_id)] if seat_id else checks.present(game, player)
    for seat in leaving:
        seats.release(game, seat, Sitting.Ending.LEFT)


@table_service
def sit_out(game: Game, *, player: Player | None, seat_id: str, out: bool) -> None:
    seat = checks.own_seat(game, player, seat_id)
    seat.sitting_out, seat.timeouts = out, 0
    if out:
        bank.return_bet(game, seat)


@table_service
def practise_counting(game: Game, *, player: Player | None, on: bool) -> None:
    mine = checks.present(game, player)
    if game.table.level != Level.EASY:
        raise Refusal("Counting practice is for easy tables.")
    for seat in mine:
        seat.counting = on


@table_service
def rename(game: Game, *, player: Player | None, seat_id: str, name: str) -> None:
    seat = checks.own_seat(game, player, seat_id)
    label = seats.distinct_name(game, name, seat.bankroll)
    if label == seat.bankroll.name:
        raise Stale("That is already your name.")
    rates.spend(rates.CHAT, seat.player_id)  # a name is a way to talk, too
    if not seat.bankroll.muted:
        feed.post(game, f"is the new name of {isolated(seat.bankroll.name)}", seat.bankroll)
    seat.bankroll.name = label
    game.table.feed_version += 1
    if seat is game.seats_of(seat.player_id)[0]:
        Player.objects.filter(pk=seat.player_id).update(name=name)
