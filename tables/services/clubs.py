"""From one game to the next, and the club's own affairs. A club has at most one game open.
Its row is locked after any table's, and before players'."""

from django.db.models import F
from django.utils import timezone

from tables.game.access import Access, known_at
from tables.game.club import is_member, latest_table
from tables.game.state import Game
from tables.models import Bankroll, Club, Player, SamePerson, SiteLimits, Table, Watcher
from tables.models.names import without_number
from tables.models.watched import outdate
from tables.phrases import _

from . import bots
from .changes import table_service
from .opening import Setup, open_table
from .presence import AWAY
from .refusals import Refusal, Stale
from .steps import checks, closing
from .transactions import lock_players, writing


def _locked(club_id: int | None) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club_id or 0)


def move_on(game: Game, *, host: Player, setup: Setup, new_link: bool = False) -> None:
    """Close this table, and seat its people at a new one."""
    table = game.table
    table.club = _renewed(table.club_id) if new_link else _locked(table.club_id)
    watchers = list(table.watchers.filter(away=False).exclude(player=host))
    lock_players([host.pk, *(seat.player_id for seat in game.seats)])
    guests = [(seat.bankroll.player, without_number(seat.bankroll.name)) for seat in game.people]
    if not game.seats_of(host.pk):
        guests = [(host, host.name), *guests][: setup.seats]
    closing.shut(game)
    table.save_changes()  # so that it no longer counts among the host's open tables
    table.successor = open_table(host=host, setup=setup, guests=guests, after=table)
    _bring_to_watch([] if new_link else watchers, table.successor)


def _renewed(club_id: int | None) -> Club:
    Club.objects.filter(pk=club_id or 0).update(generation=F("generation") + 1)
    return _locked(club_id)


def _bring_to_watch(watchers: list[Watcher], table: Table) -> None:
    for watcher in watchers:
        watcher.pk, watcher.table, watcher.bankroll = None, table, None
    Watcher.objects.bulk_create(watchers)
    if any(watcher.queued_at for watcher in watchers):
        Table.objects.filter(pk=table.pk).update(queued=True, due_at=timezone.now())
    outdate([table.pk] if watchers else [])  # the service that is running may be another table's


def rematch(token: str, *, player: Player | None, setup: Setup | None = None) -> Table:
    """The club's open game. If it has none, one like the last, for those who are still here."""
    with writing():
        asked_at = Table.objects.get(token=token)
        club = _locked(asked_at.club_id)
        if asked_at.generation != club.generation:
            raise Refusal(_("This link has been replaced. Ask for the new one."), code="replaced")
        if not player or not is_member(club.pk, player.pk):
            raise Refusal(
                _("Only someone who has played here can start the next game."), code="not_member"
            )
        last = latest_table(club.pk)
        checks.allow(Access(known_at(last.public_id, [player.pk])[player.pk]).to_return())
        if not asked_at.closed_at:
            raise Stale(_("This game has not ended yet."), code="still_open")
        return last if not last.closed_at else _next_game(club, last, player, setup)


def _next_game(
    club: Club, last: Table, host: Player, setup: Setup | None, alone: bool = False
) -> Table:
    here = last.watchers.filter(away=False, seen_at__gt=timezone.now() - AWAY, player__banned=False)
    people = list(
        (last.watchers.filter(player=host) | here).select_related("player").order_by("pk")
    )
    players = {watcher.player_id for watcher in people if watcher.bankroll_id}
    people = [w for w in people if w.bankroll_id or w.player_id not in players]
    people = [w for w in people if w.player == host or not alone]
    if not any(watcher.player == host for watcher in people):
        name = (
            Bankroll.objects.filter(table__club=club, player=host)
            .order_by("-table", "slot")[0]
            .name
        )
        people.insert(0, Watcher(player=host, name=name))
    people.sort(key=lambda w: (w.player != host and not w.bankroll_id, not w.queued_at))
    lock_players(watcher.player_id for watcher in people)

    same = setup is None
    setup = setup or Setup.of(last)
    room = min(setup.seats, SiteLimits.current().max_seats)
    if not any(watcher.player == host for watcher in people[:room]):
        people.sort(key=lambda watcher: watcher.player != host)
    newcomers = [w for w in people if last.locked and not is_member(club.pk, w.player_id)]
    seated = [watcher for watcher in people if watcher not in newcomers or not watcher.pk][:room]
    last.club = club
    guests = [(watcher.player, without_number(watcher.name)) for watcher in seated]
    table = open_table(host=host, setup=setup, guests=guests, after=last)
    _bring_to_watch([w for w in people if w.pk and w not in seated], table)
    if same and (had := last.bankrolls.filter(player__bot=True, entered=True).count()):
        bots.seat_some(table.token, count=had)
    Table.objects.filter(pk=last.pk).update(successor=table)
    return table


def _run_by(club: Club, player: Player | None, *, or_deputy: bool = False) -> Player:
    if not player or player.pk not in (club.founder_id, club.deputy_id if or_deputy else None):
        raise Refusal(_("Only the club's founder can do that."), code="not_founder")
    return player


def replace_link(token: str, *, player: Player | None) -> Table:
    """Move the club to a new table, whose link is the new one. The old links lead nowhere new."""
    asked_at = Table.objects.get(token=token)
    keeper = _run_by(Club.objects.get(pk=asked_at.club_id or 0), player, or_deputy=True)
    last = latest_table(asked_at.club_id or 0)
    if last.generation != asked_at.generation:  # as after a second tap
        return last
    if not last.closed_at:
        _replace_open_table(last.token, host=keeper)
        return latest_table(asked_at.club_id or 0)
    with writing():
        club = _renewed(last.club_id)
        if latest_table(club.pk) != last:
            raise Stale
        return _next_game(club, last, keeper, None, alone=True)


@table_service
def _replace_open_table(game: Game, *, host: Player) -> None:
    if game.table.closed_at:
        raise Stale
    if game.format.keeps_seats(game):
        raise Refusal(
            _("A match is being played. Replace the link when it has ended."), code="contest"
        )
    move_on(game, host=host, setup=Setup.of(game.table), new_link=True)


def name_deputy(*, club: Club, player: Player | None, bankroll_id: int | None) -> None:
    """The deputy can replace the link too."""
    _run_by(club, player)
    named = Bankroll.objects.filter(
        table__club=club, pk=bankroll_id or 0, player__bot=False
    ).first()
    with writing():
        Club.objects.filter(pk=club.pk).update(deputy=named.player if named else None)


def join_lines(*, club: Club, player: Player | None, kept_id: int, joined_id: int) -> None:
    """Show two lines of the record as one. It gives no one another's player or history."""
    _run_by(club, player)
    ours = Bankroll.objects.filter(table__club=club, pk__in=[kept_id, joined_id], player__bot=False)
    if ours.count() != 2:
        raise Refusal(_("Choose two different lines."), code="same_line")
    with writing():
        SamePerson.objects.update_or_create(
            joined_id=joined_id, defaults={"club": club, "kept_id": kept_id}
        )


def part_lines(*, club: Club, player: Player | None, join_id: int) -> None:
    _run_by(club, player)
    with writing():
        club.joins.filter(pk=join_id).delete()
