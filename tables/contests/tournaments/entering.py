"""What anyone at a tournament can do: enter, only watch, and back a finalist."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.common import rates
from tables.common.refusals import Refusal, Stale
from tables.common.transactions import lock_players, lock_tables, writing
from tables.contests.places import Fate
from tables.models import Attendee, Contest, Entrant, Player, Seat, Sitting, Table
from tables.models.names import answering_to
from tables.models.seats import BADGES
from tables.models.stored_words import NO_NAME
from tables.models.tables import FINAL
from tables.play import members
from tables.play.access import Access, known_in
from tables.play.feed import MOST_WATCHERS
from tables.play.services import seating as table_seating
from tables.play.steps import checks
from tables.words.numbers import figure

from . import seating
from .draw import most_players
from .selectors import Stage, finalists, players_in, stage_of, tables_of, tournaments, welcome
from .services import add_attendee, check_open, locked, tell_tables

LOCKED = gettext_lazy("The host has locked this tournament to newcomers.")


def enter(token: str, *, player: Player, name: str, plays: bool = True) -> None:
    """Or with `plays` false, only watch. Before the draw, anyone may change their mind or name."""
    with writing():
        tournament = locked(token)
        check_open(tournament)
        seating.lock_tables_and_people(tournament, player.pk)
        rates.count_action(player.pk)
        mine = tournament.attendees.filter(player=player).first()
        _check(tournament, lock_players([player.pk])[player.pk], name, mine)
        if not (mine and mine.plays and tournament.started_at):
            _add(tournament, player, name, plays=plays)
    left = Seat.objects.filter(table__contest=tournament, bankroll__player=player, absent=True)
    if plays and (seat := left.first()):
        table_seating.sit(seat.table.token, player=player, name=seat.bankroll.name)


def _check(tournament: Contest, player: Player, name: str, mine: Attendee | None) -> None:
    known = known_in(tournament.club_id, player.pk)
    access = Access(known, gone=player.deleted, banned=player.banned)
    own_name = answering_to(name, [*known.names, *([mine.name] if mine else [])])
    checks.allow(access.to_return() if own_name else access.to_rename())
    if tournament.locked and not (mine or known.member):
        raise Refusal(LOCKED, code="locked")
    if mine and mine.name != name:
        rates.spend(rates.CHAT, player.pk)  # a name is a way to talk, too


def _add(tournament: Contest, player: Player, name: str, *, plays: bool) -> None:
    others = welcome(tournament).exclude(player=player)
    if not plays and others.filter(plays=False).count() >= MOST_WATCHERS:
        raise Refusal(_("The limit is 50 named watchers. You can still watch."), code="crowded")
    if plays and not tournament.started_at and is_full(tournament, but_for=player):
        _drop_a_bot(tournament)
    heat = seating.heat_with_room(tournament) if plays and tournament.started_at else None
    if plays and tournament.started_at and (not heat or tournament.entrants.count() >= BADGES):
        raise full(tournament) if is_full(tournament) else too_late()
    members.membership(tournament.club_id or 0, player.pk)  # so that its host can mute them
    members.mark_seen(tournament.club_id, [player.pk])
    Player.objects.filter(pk=player.pk).update(name=name)
    attendee = add_attendee(tournament, player, name, plays=plays)
    if heat:
        seating.seat_latecomer(heat.table.token, attendee=attendee)


def is_full(tournament: Contest, *, but_for: Player | None = None) -> bool:
    others = players_in(tournament).exclude(player=but_for or 0)
    return others.count() >= most_players(tournament.terms.seats)


def _drop_a_bot(tournament: Contest) -> None:
    """As at any table, a bot gives way to a person."""
    if not (bot := tournament.attendees.filter(player=None).last()):
        raise full(tournament)
    bot.delete()


def full(tournament: Contest) -> Refusal:
    refusal = _("This tournament is full: the limit is %(most)s players. You can watch.")
    return Refusal(refusal % {"most": figure(most_players(tournament.terms.seats))}, code="full")


def too_late() -> Refusal:
    return Refusal(_("No heat can take another player now. You can watch."), code="late")


def back(token: str, *, player: Player | None, entrant_id: int) -> None:
    """`entrant_id` is the finalist's in their heat. It can be changed until the first deal."""
    with writing():
        tournament = locked(token)
        check_open(tournament)
        seating.lock_tables_and_people(tournament, *([player.pk] if player else []))
        tables = tables_of(tournament)
        if not may_back(tournament, tables):
            raise Stale(
                _("You can pick a winner between the last heat and the final's first deal."),
                code="not_now",
            )
        backer, through = _backer(tournament, player), finalists(tournament, tables)
        if any(one.line.player_id == backer.player_id for one in through):
            raise Refusal(_("You are in the final yourself."), code="finalist")
        if all(one.entrant_id != entrant_id for one in through):
            raise Refusal(_("That player is not in the final."), code="not_a_finalist")
        backer.backs_id = entrant_id
        backer.save()
        tell_tables(tournament)


def may_back(tournament: Contest, tables: list[Table]) -> bool:
    stage = stage_of(tournament, tables)
    undealt = any(table.heat == FINAL and not table.round_id for table in tables)
    return stage is Stage.INTERVAL or (stage is Stage.FINAL and undealt)


def _backer(tournament: Contest, player: Player | None) -> Attendee:
    """Someone who came only for the final has given their name at its table."""
    if player:
        rates.count_action(player.pk)
        known = known_in(tournament.club_id, player.pk)
        checks.allow(Access(known, banned=player.banned).to_return())
        if attendee := tournament.attendees.filter(player=player).first():
            return attendee
        if watcher := player.watchers.filter(table__contest=tournament).last():
            return add_attendee(tournament, player, watcher.name, plays=False)
    raise Refusal(_("Give your name first, so that the podium can show it."), code="no_name")


def keep_one_place(*, guest: Player, player: Player, **signal: object) -> None:
    """A log-in has made two attendees one person. They keep whichever has come further, and of
    two that are still playing, the one in the browser that they are using."""
    for mine in player.attendances.filter(contest__in=guest.attendances.values("contest")):
        tournament = mine.contest
        theirs = guest.attendances.get(contest=tournament)
        kept, spare = sorted((theirs, mine), key=_progress, reverse=True)
        if not tournament.ended_at:
            _forfeit(tournament, spare)
        kept.backs_id = kept.backs_id or spare.backs_id
        spare.delete()
        kept.save()
    guest.attendances.update(player=player)


def _progress(attendee: Attendee) -> tuple[bool, ...]:
    tournament, me = attendee.contest, attendee.player_id
    seats = Seat.objects.filter(table__contest=tournament, bankroll__player=me, leaving="")
    through = any(one.line.player_id == me for one in finalists(tournament, tables_of(tournament)))
    return through, seats.exists(), attendee.plays


def _forfeit(tournament: Contest, spare: Attendee) -> None:
    """Its open tables are locked already, and are refreshed after the merge."""
    theirs = Q(bankroll__table__contest=tournament, bankroll__player=spare.player_id)
    Entrant.objects.filter(theirs, counted=True).update(fate=Fate.FORFEITED, counted=False)
    Seat.objects.filter(theirs).update(leaving=Sitting.Ending.LEFT)
    tournament.tables.filter(closed_at=None).update(due_at=timezone.now())


def withdraw(*, player: Player, for_good: bool, **signal: object) -> None:
    """They have no browser left, or have been deleted."""
    with writing():
        gathering = tournaments().filter(started_at=None)
        player.attendances.filter(contest__in=gathering).delete()
        if for_good:
            lock_tables(Table.objects.filter(contest__attendees__player=player))
            player.attendances.update(name=NO_NAME, number=1, backs=None)
