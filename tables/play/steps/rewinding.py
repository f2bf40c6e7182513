from datetime import timedelta

from tables.play.game import Game

SKEW = timedelta(seconds=2)  # between machines that share a database


def follow_the_clock(game: Game) -> None:
    """If it has been put back, so are the table's times: each wait keeps what was left of it."""
    table, now = game.table, game.now
    step, table.changed_at = (table.changed_at or now) - now, now
    if step <= SKEW:
        return
    table.reveal_until -= step
    table.awaited_since -= step
    table.deadline = table.deadline and table.deadline - step
    table.due_at = table.due_at and table.due_at - step
    table.created_at = min(table.created_at, now)
    table.acted_at = min(table.acted_at, now)
    if table.round:
        table.round.dealt_at = min(table.round.dealt_at, now)
    for seat in game.seats:
        seat.acted_at, seat.seen_at = seat.acted_at - step, min(seat.seen_at, now)
        seat.sitting.started_at = min(seat.sitting.started_at, now)
