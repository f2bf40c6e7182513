import logging

from tables.contests.format import Entry, places
from tables.contests.results import end_if_done, tell_the_club
from tables.models import Placing, Result, Sitting, Watcher
from tables.play.game import Game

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
    log.info("Table %s closed", table.public_id)
    if challenge_id := table.challenge_id:
        game.afterwards.append(lambda: end_if_done(challenge_id))
        return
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
    game.afterwards.append(lambda: tell_the_club(table.club_id, table.pk))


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
        for place, (b, held, _) in places(table, (Entry(b, b.balance) for b in entrants))
    )
    table.feed_version += 1
