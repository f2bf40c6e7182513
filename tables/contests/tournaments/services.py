"""A tournament's own life. Its players play through the ordinary table services.
Its row is locked before any table's or player's, and no table's service locks it."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from tables.common import rates
from tables.common.refusals import Refusal, Stale
from tables.common.transactions import lock_tables, writing
from tables.contests.matches.services import check_seats, too_few
from tables.contests.services import check_host, fields_for
from tables.models import Attendee, Contest, Player, Seat, Setup
from tables.models.names import first_free, name_key
from tables.play import members
from tables.play.services import bots
from tables.play.services.changes import refresh
from tables.play.services.opening import Party
from tables.play.steps import checks

from . import seating
from .draw import most_players, plan_for
from .format import TournamentFormat
from .selectors import (
    LONGEST_PAUSE,
    Stage,
    players_in,
    stage_of,
    tables_of,
)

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
    rates.count_action(player.pk)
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
            start_final(tournament)
        elif now_at is Stage.HEATS and not stage:
            raise Stale(_("The final can start when every heat has ended."), code="heats_in_play")


def _start_heats(tournament: Contest) -> None:
    seating.lock_tables_and_people(tournament)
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


def start_final(tournament: Contest) -> None:
    seating.lock_tables_and_people(tournament)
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
    rates.count_action(player.pk)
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
