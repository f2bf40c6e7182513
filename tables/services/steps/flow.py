"""What happens by itself after any change, until the table is waiting for someone again."""

from datetime import timedelta

from tables.engine.moves import passive_move
from tables.engine.rules import MAX_SEATS
from tables.formats import Restock
from tables.game.state import Game
from tables.models import Mover, Sitting
from tables.models.notices import Notice

from . import dealing, feed, seats, shoes

HOST_AWAY = timedelta(minutes=5)
BOT_THINKS = timedelta(seconds=1.1)


def advance(game: Game) -> None:
    if not game.people:
        for seat in list(game.seats):
            if seat.is_bot and not seat.leaving:
                seats.release(game, seat, Sitting.Ending.LEFT)
    for seat in game.people:
        if not game.is_broke(seat):  # the operator's chips, or a lower limit, undo a game over
            seat.sitting.ended_at, seat.sitting.ending = None, ""
    _stand_for_leavers(game)
    _between_rounds(game)
    if game.format.ready_to_deal(game) and game.now >= game.table.reveal_until:
        dealing.deal(game)
        _between_rounds(game)
    _pass_host(game)
    _set_clock(game)


def _stand_for_leavers(game: Game) -> None:
    while game.in_play and (leaver := next((s for s in game.awaited if s.leaving), None)):
        dealing.move(game, leaver, passive_move(game.in_play), Mover.LEAVING)


def _between_rounds(game: Game) -> None:
    if game.in_play:
        return
    for seat in [seat for seat in game.seats if seat.leaving]:
        game.table.departed = [*game.table.departed, [seat.place, seat.position, seat.bankroll_id]]
        seats.free(game, seat)
    for seat in [seat for seat in game.seats if seat.position > MAX_SEATS]:
        seat.position = min(set(range(1, MAX_SEATS + 1)) - {s.position for s in game.seats})
        game.seats.sort(key=lambda seat: seat.position)
    for seat in game.people:
        out = game.is_broke(seat) and not seat.sitting.ended_at
        if out and game.format.restock(game, seat.sitting) != Restock.REBUY:
            seats.end_sitting(game, seat, Sitting.Ending.GAME_OVER)
    if game.table.shoe and game.format.shoe_is_done(game, game.table.shoe):
        shoes.retire(game)


def _pass_host(game: Game) -> None:
    here = [seat for seat in game.people if not seat.away or game.now - seat.seen_at < HOST_AWAY]
    if any(not (seat.bankroll.muted or seat.away) for seat in here):
        here = [seat for seat in here if not seat.bankroll.muted]
    if any(seat.player_id == game.table.host_id for seat in here):
        return
    if heirs := [seat for seat in here if not seat.away]:
        heir = min(heirs, key=lambda seat: seat.pk)
        game.table.host_id = heir.player_id
        feed.tell(game, Notice.HOST, heir.bankroll)


def _set_clock(game: Game) -> None:
    table = game.table
    awaited = _pending_decision(game)
    start = max(game.now, table.reveal_until)
    if awaited != table.awaited:
        table.awaited, table.awaited_since, table.deadline = awaited, start, None

    seconds = game.format.clock_seconds(game)
    if not (awaited and seconds):
        table.deadline = None
    elif not table.deadline:
        table.deadline = start + timedelta(seconds=seconds)

    if game.format.ready_to_deal(game):
        table.due_at = table.reveal_until
    elif any(seat.is_bot for seat in game.awaited):
        table.due_at = table.awaited_since + BOT_THINKS
    else:
        table.due_at = table.deadline


def _pending_decision(game: Game) -> str:
    """A name that stays the same for as long as one clock should run."""
    row = game.table.round
    if game.in_play and row:
        return f"{row.number}:{len(row.movers) if game.in_play.turn else 'insurance'}"
    if game.awaited and any(seat.bet for seat in game.seats):
        return f"{row.number if row else 0}:bets"
    return ""
