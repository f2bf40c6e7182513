"""What follows by itself in a tournament: its final, a new host, and its end."""

from datetime import datetime, timedelta

from django.utils import timezone

from tables.common.transactions import writing
from tables.contests.matches.format import ABANDONED
from tables.contests.results import end_if_over
from tables.models import Attendee, Contest, Player, Table
from tables.play.game import Game
from tables.play.services.changes import refresh, table_service
from tables.play.services.presence import AWAY
from tables.play.steps import closing
from tables.play.steps.flow import HOST_AWAY
from tables.play.steps.rewinding import SKEW

from .format import has_gone_quiet
from .selectors import (
    Stage,
    seen_since,
    stage_of,
    tables_of,
    tournaments,
    welcome,
)
from .services import locked, run_by, start_final, tell_tables

INTERVAL = timedelta(minutes=3)  # from the last heat to the final


def close(token: str, *, player: Player | None) -> None:
    with writing():
        tournament = run_by(token, player)
    close_now(tournament)


def close_now(tournament: Contest) -> None:
    """Once the mark is stored, `advance` finishes the job after any restart."""
    with writing():
        current = locked(tournament.token)
        current.cut_short = current.cut_short or not current.ended_at
        current.save(update_fields=["cut_short"])
    advance(current)


@table_service
def _shut(game: Game) -> None:
    if not game.table.closed_at:
        closing.shut(game)


def note_closed(*, table: Table, **signal: object) -> None:
    if table.heat and (running := tournaments().filter(tables=table, cut_short=False).first()):
        advance(running)


def advance(tournament: Contest) -> None:
    """Whatever follows by itself. Anyone may call it at any time: it writes only what is due."""
    if tournament.ended_at:
        return
    tables = tables_of(tournament)
    if _is_due(tournament, tables):
        with writing():
            tournament = locked(tournament.token)
            if _is_due(tournament, tables_of(tournament)):  # or else someone else was first
                _take_a_step(tournament)
    for table in (table for table in tables if not table.closed_at):
        if tournament.cut_short:
            _shut(table.token)
        elif table.paused and not tournament.paused_at and not has_gone_quiet(table):
            refresh(table.token)
    if tournament.cut_short or stage_of(tournament, tables) is Stage.FINAL:
        end_if_over(tournament.pk)


def _is_due(tournament: Contest, tables: list[Table]) -> bool:
    stage, now, final_at = stage_of(tournament, tables), timezone.now(), tournament.final_at
    if stage is Stage.ENDED:
        return False
    if _is_abandoned(tournament, tables) or (tournament.paused_at or now) > now + SKEW:
        return True
    if stage is not Stage.INTERVAL:
        return False
    clock_put_back = final_at and final_at > now + INTERVAL + SKEW
    return bool(not final_at or clock_put_back or (final_at <= now and not tournament.paused_at))


def _is_abandoned(tournament: Contest, tables: list[Table]) -> bool:
    deals = (table.round.dealt_at for table in tables if table.round)
    since = max(filter(None, [tournament.created_at, tournament.started_at, *deals]))
    return since + ABANDONED <= timezone.now()


def _take_a_step(tournament: Contest) -> None:
    now, tables = timezone.now(), tables_of(tournament)
    tournament.paused_at = tournament.paused_at and min(tournament.paused_at, now)
    if _is_abandoned(tournament, tables):
        tournament.cut_short = True
    elif stage_of(tournament, tables) is Stage.INTERVAL:
        tournament.final_at = min(tournament.final_at or now + INTERVAL, now + INTERVAL)
        if tournament.final_at <= now and not tournament.paused_at:
            start_final(tournament)
    tournament.save()


def look_after(tournament: Contest, up_since: datetime) -> None:
    """For the sweeper. `up_since` is the end of the last outage, in which no host was away."""
    advance(tournament)
    if not _heir(tournament, up_since):
        return
    with writing():
        tournament = locked(tournament.token)
        if heir := _heir(tournament, up_since):
            tournament.host, tournament.host_name = heir.player, heir.name
            tournament.save()
            tell_tables(tournament)


def _heir(tournament: Contest, up_since: datetime) -> Attendee | None:
    """If the host has gone: whoever has been here longest, a player if possible, and not muted."""
    now, people = timezone.now(), welcome(tournament).exclude(player=None)
    away_since = now - HOST_AWAY
    lately = up_since > away_since or tournament.host_id in seen_since(tournament, away_since)
    if tournament.ended_at or (lately and people.filter(player=tournament.host_id).exists()):
        return None
    here = people.filter(
        player__memberships__club=tournament.club_id, player__memberships__seen_at__gt=now - AWAY
    )
    return here.order_by("player__memberships__muted", "-plays", "pk").first()
