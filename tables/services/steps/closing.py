import logging

from tables.formats.contest import Entry, places
from tables.game.state import Game
from tables.models import Placing, Result, Sitting, Table, Watcher
from tables.models.watched import outdate

from ..transactions import writing
from . import seats

log = logging.getLogger(__name__)


def shut(game: Game) -> None:
    """Everyone leaves: hands in play stand and are settled, and undealt bets go back."""
    _close_doors(game)
    for seat in list(game.seats):
        seats.release(game, seat, Sitting.Ending.CLOSED)


def finish(game: Game) -> None:
    """A contest has come to its own end. The seats go as leavers' do, so the cards stay."""
    _close_doors(game)
    game.table.played_out = True
    for seat in game.seats:
        seat.leaving = seat.leaving or Sitting.Ending.FINISHED


def _close_doors(game: Game) -> None:
    table = game.table
    table.closed_at, table.playing_on, table.queued = game.now, False, False
    table.feed_version += 1
    Watcher.objects.bulk_create(
        Watcher(
            table=table,
            player_id=seat.player_id,
            bankroll=seat.bankroll,
            name=seat.bankroll.name,
            name_key=seat.bankroll.name_key,
            seen_at=game.now,
            away=seat.away or seat.absent,
        )
        for seat in game.seats
        if not (seat.is_bot or seat.leaving)
    )
    game.afterwards.append(lambda: tell_the_club(table))
    log.info("Table %s closed", table.public_id)


def tell_the_club(table: Table) -> None:
    """Its other links say what is being played now. Call after the commit."""
    if table.club_id:
        with writing():
            others = Table.objects.filter(club=table.club_id, closed_at__isnull=False)
            outdate(others.exclude(pk=table.pk).values_list("pk", flat=True))


def write_result(game: Game) -> None:
    """Call once the table is closed and its seats are freed."""
    table = game.table
    entrants = list(table.bankrolls.filter(entered=True).select_related("player").order_by("pk"))
    for bankroll in entrants:  # a ban that has not yet reached this table counts too
        bankroll.forfeited |= bankroll.player.banned or bankroll.player.deleted
        bankroll.save_changes()
    halfway = 2 * table.rounds_dealt >= (table.length or 0)
    table.result = result = Result.objects.create(
        club_id=table.club_id,
        format=table.format,
        rounds=table.rounds_dealt,
        decided=table.played_out or halfway,
        ended_at=game.now,
    )
    Placing.objects.bulk_create(
        Placing(result=result, bankroll=b, place=place if result.decided else None, chips=held)
        for place, (b, held) in places(table, (Entry(b, b.balance) for b in entrants))
    )
    table.feed_version += 1
