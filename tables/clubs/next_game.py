"""From one game to the next. A club has at most one game open.
Its row is locked after any table's, and before players'."""

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.common.refusals import Refusal, Stale
from tables.common.transactions import lock_players, writing
from tables.contests.challenges import services
from tables.formats import FORMATS
from tables.models import Challenge, Club, Player, SiteLimits, Table, Watcher
from tables.models.names import without_number
from tables.models.watched import outdate
from tables.play.access import Access, known_at
from tables.play.game import Game
from tables.play.services import bots
from tables.play.services.changes import lock_tables
from tables.play.services.opening import Setup, open_table
from tables.play.services.presence import AWAY
from tables.play.steps import checks, closing

from .selectors import is_member, latest_table, open_game


def _locked(club_id: int | None) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club_id or 0)


def move_on(game: Game, *, host: Player, setup: Setup, new_link: bool = False) -> None:
    """Close this table, and seat its people at a new one."""
    table = game.table
    table.club = renewed(table.club_id) if new_link else _locked(table.club_id)
    watchers = list(table.watchers.filter(away=False).exclude(player=host))
    lock_players([host.pk, *(seat.player_id for seat in game.seats)])
    guests = [(seat.bankroll.player, without_number(seat.bankroll.name)) for seat in game.people]
    if not game.seats_of(host.pk):
        guests = [(host, host.name), *guests][: setup.seats]
    closing.shut(game)
    table.save_changes()  # so that it no longer counts among the host's open tables
    if FORMATS[setup.format].played_apart:
        services.create(host=host, name=_name_in(table.club, host), setup=setup, club=table.club)
        return
    table.successor = open_table(host=host, setup=setup, guests=guests, after=table)
    _bring_to_watch([] if new_link else watchers, table.successor)


def renewed(club_id: int | None) -> Club:
    Club.objects.filter(pk=club_id or 0).update(generation=F("generation") + 1)
    return _locked(club_id)


def _bring_to_watch(watchers: list[Watcher], table: Table) -> None:
    for watcher in watchers:
        watcher.pk, watcher.table, watcher.bankroll = None, table, None
    Watcher.objects.bulk_create(watchers)
    if any(watcher.queued_at for watcher in watchers):
        Table.objects.filter(pk=table.pk).update(queued=True, due_at=timezone.now())
    outdate([table.pk] if watchers else [])  # the service that is running may be another table's


def rematch(token: str, *, player: Player | None, setup: Setup | None = None) -> Table | Challenge:
    """The club's open game, or else a new one: by default, like its last table."""
    asked_at = Table.objects.get(token=token, club__isnull=False)
    if not asked_at.closed_at:
        raise Stale(_("This game has not ended yet."), code="still_open")
    return play_next(
        asked_at.club_id or 0, player=player, setup=setup, generation=asked_at.generation
    )


def play_next(
    club_id: int, *, player: Player | None, setup: Setup | None, generation: int | None = None
) -> Table | Challenge:
    with writing():
        lock_tables(Table.objects.filter(pk=getattr(latest_table(club_id), "pk", 0)))
        club, last = _locked(club_id), latest_table(club_id)
        if generation not in (None, club.generation):
            raise Refusal(_("This link has been replaced. Ask for the new one."), code="replaced")
        if not player or not is_member(club.pk, player.pk):
            raise Refusal(
                _("Only someone who has played here can start the next game."), code="not_member"
            )
        if last:
            checks.allow(Access(known_at(last.public_id, [player.pk])[player.pk]).to_return())
        if playing := open_game(club.pk):
            return playing
        if setup and FORMATS[setup.format].played_apart:
            return services.create(host=player, name=_name_in(club, player), setup=setup, club=club)
        if not last:
            guests = [(player, _name_in(club, player))]
            return open_table(host=player, setup=setup or Setup(), guests=guests, club=club)
        table = next_table(club, last, player, setup or Setup.of(last))
        if not setup and (had := last.bankrolls.filter(player__bot=True, entered=True).count()):
            bots.seat_some(table.token, count=had)
        return table


def _name_in(club: Club, player: Player) -> str:
    """One that the club has seen, since the player may be muted."""
    latest = player.bankrolls.filter(table__club=club).order_by("-table", "slot").first()
    return without_number(latest.name) if latest else club.founder_name


def next_table(club: Club, last: Table, host: Player, setup: Setup, alone: bool = False) -> Table:
    """For those who are still at the last: its players first, then its watchers."""
    people = [w for w in _still_at(last, host) if w.player == host or not alone]
    if not any(watcher.player == host for watcher in people):
        people.insert(0, Watcher(player=host, name=_name_in(club, host)))
    lock_players(watcher.player_id for watcher in people)
    let_in = [w for w in people if not last.locked or is_member(club.pk, w.player_id)]
    room = min(setup.seats, SiteLimits.current().max_seats)
    if not any(watcher.player == host for watcher in let_in[:room]):
        let_in.sort(key=lambda watcher: watcher.player != host)
    guests = [(watcher.player, without_number(watcher.name)) for watcher in let_in[:room]]
    table = open_table(host=host, setup=setup, guests=guests, after=last, club=club)
    _bring_to_watch([w for w in people if w.pk and w not in let_in[:room]], table)
    Table.objects.filter(pk=last.pk).update(successor=table)
    return table


def _still_at(table: Table, host: Player) -> list[Watcher]:
    connected = Q(away=False, seen_at__gt=timezone.now() - AWAY, player__banned=False)
    here = table.watchers.filter(connected | Q(player=host)).select_related("player")
    rows = list(here.order_by(F("queued_at").asc(nulls_last=True), "pk"))
    played = [watcher for watcher in rows if watcher.bankroll_id]
    players = {watcher.player_id for watcher in played}
    return played + [watcher for watcher in rows if watcher.player_id not in players]
