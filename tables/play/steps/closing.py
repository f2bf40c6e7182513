import logging

from django.dispatch import Signal

from tables.models import Sitting, Table
from tables.play import members
from tables.play.game import Game

from . import seats

log = logging.getLogger(__name__)

table_closed = Signal()  # sent after the commit, with `table`. Its last round has been settled


def shut(game: Game) -> None:
    """Everyone leaves: hands in play stand and are settled, and undealt bets go back."""
    _mark_closed(game)
    for seat in list(game.seats):
        seats.release(game, seat, Sitting.Ending.CLOSED)


def finish(game: Game) -> None:
    """It has come to its own end. The seats go as leavers' do, so the cards stay."""
    _mark_closed(game)
    for seat in game.seats:
        seat.leaving = seat.leaving or Sitting.Ending.FINISHED


def _mark_closed(game: Game) -> None:
    table = game.table
    table.closed_at, table.playing_on, table.queued = game.now, False, False
    table.feed_version += 1
    log.info("Table %s closed", table.public_id)
    watching = table.watchers.filter(away=False).values_list("player", flat=True)
    playing = (seat.player_id for seat in game.people if not seat.away)
    members.mark_seen(table.club_id, [*playing, *watching])
    game.afterwards.append(lambda: table_closed.send(Table, table=table))
