"""What happens by itself after any change, until the table is waiting for someone again."""

from datetime import datetime, timedelta

from tables.engine.moves import legal_moves, passive_move
from tables.engine.rules import MAX_SEATS
from tables.engine.state import Move, Round
from tables.models import Mover, Seat, Sitting
from tables.models.notices import Notice
from tables.play import pace
from tables.play.game import Game

from . import bots, closing, dealing, feed, seats, shoes

HOST_AWAY = timedelta(minutes=5)
BOT_THINKS = timedelta(seconds=1.1)


def advance(game: Game) -> None:
    if game.has_expired:
        closing.shut(game)
    if not game.people and not game.format.keeps_seats(game):
        for seat in list(game.seats):
            if seat.is_bot and not seat.leaving:
                seats.release(game, seat, Sitting.Ending.LEFT)
    for seat in game.people:
        if not game.is_broke(seat):  # the operator's chips, or a lower limit, undo a game over
            seat.sitting.ended_at, seat.sitting.ending = None, ""
    _play_what_is_decided(game)
    _between_rounds(game)
    if game.ready_to_deal and game.now >= game.table.reveal_until:
        dealing.deal(game)
        _play_what_is_decided(game)
        _between_rounds(game)
    _pass_host(game)
    _set_clock(game)
    bots.think_ahead(game)


def _play_what_is_decided(game: Game) -> None:
    while game.in_play and (decided := _next_decided(game, game.in_play)):
        dealing.move(game, *decided)


def _next_decided(game: Game, round_: Round) -> tuple[Seat, Move, Mover] | None:
    for seat in game.awaited:
        if seat.is_bot and (seat.leaving or (game.is_left_to_bots and bots.chart_for(game))):
            return seat, bots.choice(game, seat), Mover.BOT
        if seat.leaving:
            return seat, passive_move(round_), Mover.LEAVING
        if game.is_automatic(seat):
            return seat, passive_move(round_), Mover.CLOCK
        if game.was_passed_over(seat) and not (seat.plan and round_.turn):
            return seat, passive_move(round_), Mover.OTHER
        if seat.plan and round_.turn:
            if seat.plan not in legal_moves(round_, round_.turn[0]):
                seat.plan = ""
            elif _turn_began(game) + pace.before_a_plan(game.table.quick) <= game.now:
                return seat, Move(seat.plan), Mover.PLAYER
    return None


def _turn_began(game: Game) -> datetime:
    table = game.table
    known = _pending_decision(game) == table.awaited
    return table.awaited_since if known else max(game.now, table.reveal_until)


def _between_rounds(game: Game) -> None:
    if game.in_play:
        return
    table = game.table
    if game.format.is_played_out(game):
        closing.finish(game)
    table.paused = not table.closed_at and game.format.is_paused(game)
    for seat in [seat for seat in game.seats if seat.leaving]:
        if seat.place is not None:
            table.departed = [*table.departed, [seat.place, seat.position, seat.bankroll_id]]
        seats.free(game, seat)
    for seat in [seat for seat in game.seats if seat.position > MAX_SEATS]:
        seat.position = min(set(range(1, MAX_SEATS + 1)) - {s.position for s in game.seats})
        game.seats.sort(key=lambda seat: seat.position)
    for seat in game.people:
        broke = game.is_broke(seat) and not (game.is_out(seat) or seat.sitting.ended_at)
        if broke and not game.format.may_rebuy(game, seat.sitting):
            seats.end_sitting(game, seat, Sitting.Ending.GAME_OVER)
    if table.shoe and game.format.shoe_is_done(game, table.shoe):
        shoes.retire(game)
    shoes.retire_if_doubted(game)


def _pass_host(game: Game) -> None:
    if not game.table.host_id:
        return
    here = [seat for seat in game.people if not seat.away or game.now - seat.seen_at < HOST_AWAY]
    if any(not (seat.player_id in game.muted or seat.away) for seat in here):
        here = [seat for seat in here if seat.player_id not in game.muted]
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

    due = [table.deadline, game.format.expires_at(game)]
    if game.ready_to_deal:
        due.append(table.reveal_until)
    if any(seat.is_bot for seat in game.awaited):
        due.append(table.awaited_since + BOT_THINKS / (2 if table.quick else 1))
    if game.in_play and game.in_play.turn and any(seat.plan for seat in game.awaited):
        due.append(table.awaited_since + pace.before_a_plan(table.quick))
    if game.has_a_seat_for_the_queue:
        due.append(game.now)
    due += [game.overdue_at(seat) for seat in game.awaited if not game.is_overdue(seat)]
    table.due_at = min(filter(None, due), default=None)


def _pending_decision(game: Game) -> str:
    """A name that stays the same for as long as one clock should run."""
    row = game.table.round
    if game.in_play and row:
        return f"{row.number}:{len(row.movers) if game.in_play.turn else 'insurance'}"
    if game.awaited and game.wants_a_round:
        return f"{row.number if row else 0}:bets"
    return ""
