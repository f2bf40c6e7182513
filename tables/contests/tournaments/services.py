"""A tournament's own life. Its players play through the ordinary table services.
Its row is locked before any table's or player's, and no table's service locks it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from tables.common import rates
from tables.common.refusals import Refusal, Stale
from tables.common.transactions import lock_tables, writing
from tables.contests.matches.format import ABANDONED
from tables.contests.matches.services import check_seats, too_few
from tables.contests.results import end_if_over
from tables.contests.services import check_host, fields_for
from tables.models import Attendee, Contest, Player, Seat, Setup, Table
from tables.models.names import first_free, name_key
from tables.play import members
from tables.play.game import Game
from tables.play.services import bots
from tables.play.services.changes import refresh, table_service
from tables.play.services.opening import Party
from tables.play.services.presence import AWAY
from tables.play.steps import checks, closing
from tables.play.steps.flow import HOST_AWAY
from tables.play.steps.rewinding import SKEW

from . import seating
from .draw import most_players, plan_for
from .format import TournamentFormat, has_gone_quiet
from .selectors import (
    LONGEST_PAUSE,
    Stage,
    players_in,
    seen_since,
    stage_of,
    tables_of,
    tournaments,
    welcome,
)

INTERVAL = timedelta(minutes=3)  # from the last heat to the final
AFTER_A_PAUSE = timedelta(seconds=30)  # of it, at the least


def open_tournament(party: Party, terms: Setup) -> Contest:
    """Its founder enters as anyone does, or only runs it. A club's next one brings its people."""
    assert party.host
    assert party.club
    check_seats(terms)
    host, last = party.host, party.club.contests.order_by("pk").last()
    tournament = Contest.objects.create(
        **fields_for(terms),
        club=party.club,
        own_link=True,
        host=host.player,
        host_name=host.name,
        locked=party.locked,
    )
    only_runs_it = party.founding or Attendee.objects.filter(
        contest=last, player=host.player, plays=False
    )
    for guest in party.guests:
        plays = not (guest.player == host.player and only_runs_it)
        add_attendee(tournament, guest.player, guest.name, plays=plays)
    for watcher in party.watchers:
        has_room = players_in(tournament).count() < most_players(terms.seats)
        plays = has_room and watcher.queued_at is not None
        add_attendee(tournament, watcher.player, watcher.name, plays=plays)
    add_bots(tournament, party.bots)
    members.mark_seen(party.club.pk, [host.player.pk])
    return tournament


def add_attendee(tournament: Contest, player: Player, name: str, *, plays: bool) -> Attendee:
    """Or rename the one who is there. A device is one person, whatever names it gives."""
    others = {name_key(str(one)) for one in tournament.attendees.exclude(player=player)}
    values = {"name": name, "number": first_free(name, others), "plays": plays}
    return tournament.attendees.update_or_create(player=player, defaults=values)[0]


def add_bots(tournament: Contest, levels: Sequence[str]) -> None:
    """As many as there is room for."""
    room = most_players(tournament.terms.seats) - players_in(tournament).count()
    taken = set(tournament.attendees.filter(player=None).values_list("name", flat=True))
    names = (name for name in bots.NAMES if name not in taken)
    Attendee.objects.bulk_create(
        Attendee(contest=tournament, name=name, bot_level=level)
        for level, name in zip(levels[: max(room, 0)], names, strict=False)
    )


def locked(token: str) -> Contest:
    """It may have become a match while this waited for the lock."""
    found = Contest.objects.select_for_update(no_key=True).get(token=token)
    if found.kind != TournamentFormat.name:
        raise Stale(_("It has just started, as a match at one table."), code="a_match")
    return found


def run_by(token: str, player: Player | None) -> Contest:
    tournament = locked(token)
    player = check_host(tournament, player)
    rates.spend(rates.ACTIONS, player.pk)
    return tournament


def check_open(tournament: Contest) -> None:
    if tournament.ended_at or tournament.cut_short:
        raise Stale(_("This tournament has ended."), code="closed")


def tell_tables(tournament: Contest) -> None:
    """Each acts on the change in a transaction of its own, or if we stop first, when swept."""
    lock_tables(tournament.tables.all())
    in_play = tournament.tables.filter(closed_at=None)
    in_play.update(due_at=timezone.now())
    tokens = list(in_play.values_list("token", flat=True))
    transaction.on_commit(lambda: [refresh(token) for token in tokens], robust=True)


def start(token: str, *, player: Player | None, stage: str = "") -> None:
    """The heats, and later the final. `stage` is the one that the form was drawn in, so that
    a second tap starts nothing more."""
    with writing():
        tournament = run_by(token, player)
        check_open(tournament)
        now_at = stage_of(tournament, tables_of(tournament))
        if stage not in ("", now_at):
            return
        if now_at is Stage.GATHERING:
            _start_heats(tournament)
        elif now_at is Stage.INTERVAL:
            _start_final(tournament)
        elif now_at is Stage.HEATS and not stage:
            raise Stale(_("The final can start when every heat has ended."), code="heats_in_play")


def _start_heats(tournament: Contest) -> None:
    seating.hold(tournament)
    players = list(players_in(tournament).select_related("player"))
    players = players[: most_players(tournament.terms.seats)]  # a lifted ban can overfill it
    if len(players) < 2:
        raise too_few()
    if all(one.bot_level for one in players):
        raise Refusal(_("Bots cannot play alone. Enter, or invite a friend."), code="too_few")
    tournament.attendees.exclude(pk__in=[one.pk for one in players]).update(plays=False)
    tournament.started_at = timezone.now()
    tournament.save()
    if plan := plan_for(len(players), tournament.terms.seats):
        seating.open_heats(tournament, players, plan)
    else:
        seating.open_as_a_match(tournament, players)


def _start_final(tournament: Contest) -> None:
    seating.hold(tournament)
    tournament.paused_at = None
    tournament.save()
    seating.open_the_final(tournament)


def pause(token: str, *, player: Player | None, paused: bool | None = None) -> None:
    """With neither choice, whichever it is not now."""
    with writing():
        tournament = locked(token)
        check_open(tournament)
        if not tournament.started_at:
            raise Stale(_("It has not started yet."), code="not_started")
        if paused is None:
            in_play = tournament.tables.filter(closed_at=None)
            all_quiet = in_play.exists() and not in_play.filter(paused=False).exists()
            paused = not (tournament.paused_at or all_quiet)
        if paused:
            run_by(token, player)
            tournament.paused_at = tournament.paused_at or timezone.now()
        else:
            _resume(tournament, player)
        tournament.save()
        tell_tables(tournament)


def _resume(tournament: Contest, player: Player | None) -> None:
    now, since = timezone.now(), tournament.paused_at
    hosting = player and player.pk == tournament.host_id
    if not player or not (hosting or players_in(tournament).filter(player=player).exists()):
        raise Refusal(_("Only the host or a player can do that."), code="not_entered")
    checks.not_banned(player)
    rates.spend(rates.ACTIONS, player.pk)
    if since and not hosting and now < since + LONGEST_PAUSE:
        wait = timeuntil(since + LONGEST_PAUSE + timedelta(seconds=59))
        refusal = _("The host has paused it. Any player can resume it in %(wait)s.")
        raise Refusal(refusal % {"wait": wait}, code="not_host")
    tournament.paused_at = None
    if tournament.final_at and since:
        tournament.final_at = max(tournament.final_at, now + AFTER_A_PAUSE)
    tournament.tables.filter(pk__in=lock_tables(tournament.tables.all())).update(acted_at=now)
    theirs = Seat.objects.filter(table__contest=tournament, bankroll__player=player)
    theirs.update(sitting_out=False, timeouts=0)  # or the clock would play on for them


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
    since = max(tournament.started_at or tournament.created_at, *deals, tournament.created_at)
    return since + ABANDONED <= timezone.now()


def _take_a_step(tournament: Contest) -> None:
    now, tables = timezone.now(), tables_of(tournament)
    tournament.paused_at = tournament.paused_at and min(tournament.paused_at, now)
    if _is_abandoned(tournament, tables):
        tournament.cut_short = True
    elif stage_of(tournament, tables) is Stage.INTERVAL:
        tournament.final_at = min(tournament.final_at or now + INTERVAL, now + INTERVAL)
        if tournament.final_at <= now and not tournament.paused_at:
            _start_final(tournament)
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
    lately = now - up_since < HOST_AWAY or tournament.host_id in seen_since(
        tournament, now - HOST_AWAY
    )
    if tournament.ended_at or (lately and people.filter(player=tournament.host_id).exists()):
        return None
    here = people.filter(
        player__memberships__club=tournament.club_id, player__memberships__seen_at__gt=now - AWAY
    )
    return here.order_by("player__memberships__muted", "-plays", "pk").first()
