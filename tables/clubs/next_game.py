"""Every game is made here, whichever button asks for it. A club has at most one open.
Its row is locked after its tables', and before players'."""

from dataclasses import replace
from itertools import combinations

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.common.refusals import Refusal, Stale
from tables.common.transactions import lock_players, lock_tables, writing
from tables.contests.kinds import KINDS
from tables.contests.matches import against_bots
from tables.contests.tournaments.format import TournamentFormat
from tables.models import BotLevel, Club, Contest, Membership, Player, Setup, Table, Watcher
from tables.models.names import isolated
from tables.play import members
from tables.play.access import Access, known_in
from tables.play.game import Game, load
from tables.play.services import bots, hosting
from tables.play.services.opening import Guest, Party, may_open
from tables.play.steps import acting, checks
from tables.words.numbers import figure

from . import guest_list
from .selectors import (
    REPLACED,
    Link,
    club_of,
    is_replaced,
    latest_game,
    latest_table,
    leads_on,
    link_at,
    open_game,
)


def first_game(*, host: Player, name: str, setup: Setup, title: str = "") -> Link:
    """From the front page. It founds a club."""
    with writing():
        terms = _terms(host, setup)
        Player.objects.filter(pk=host.pk).update(name=name)
        club = Club.objects.create(
            founder=host, founder_name=name, title=title, last_setup=setup.to_json()
        )
        members.admit(club.pk, host.pk, name)
        me = Guest(host, name)
        return KINDS[terms.format].open(Party(me, [me], club, founding=True), terms)


def _terms(host: Player, setup: Setup) -> Setup:
    return KINDS[setup.format].format.terms(setup, may_open(host))


def lock_club(club: Club) -> Club:
    """Each of its links will be read afresh, to show what has become of it."""
    lock_tables(club.tables.all())
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)


def last_chosen(club: Club) -> Setup:
    """With what its host changed at the table: any added seats, and the win chances."""
    setup, last = Setup.from_json(club.last_setup), latest_table(club.pk)
    if not last:
        return setup
    if setup.against and not (last.contest and last.contest.terms.against):
        setup = replace(setup, against="")  # friends have come since, and may choose their own bots
    return replace(setup, seats=max(last.seat_count, setup.seats), chances=last.chances)


def play_next(
    token: str, *, player: Player | None, setup: Setup | None = None, with_entrants: bool = False
) -> Link:
    """From a link whose game has ended: the club's open game, or else a new one."""
    with writing():
        club = lock_club(club_of(link_at(token)))
        link = link_at(token)
        host = _may_start(link, player)
        if playing := open_game(club.pk):
            return playing
        last = latest_game(club.pk)
        if with_entrants and isinstance(last, Contest) and last.host_id == host.pk:
            _admit_entrants(last)
        setup = setup or last_chosen(club)
        club.last_setup = setup.to_json()
        club.save(update_fields=["last_setup"])
        table = latest_table(club.pk)
        others = guest_list.connected(club, table, host)
        return open_next(club, host, setup, others=others, after=table)


def play_next_level(token: str, *, player: Player | None, level: BotLevel) -> Link:
    setup = against_bots.setup_against(level, last_chosen(club_of(link_at(token))))
    return play_next(token, player=player, setup=setup)


def _may_start(link: Link, player: Player | None) -> Player:
    if isinstance(link, Table) and not link.closed_at:
        raise Stale(_("This game has not ended yet."), code="still_open")
    player_id = player.pk if player else None
    known = known_in(link.club_id, player_id)
    if is_replaced(link) and not (isinstance(link, Contest) and leads_on(link, player_id)):
        raise Refusal(REPLACED, code="replaced")
    if not player or not known.member:
        raise Refusal(
            _("Only someone who has played here can start the next game."), code="not_member"
        )
    checks.allow(Access(known).to_return())
    return player


def _admit_entrants(friendly: Contest) -> None:
    theirs = friendly.entrants.values("bankroll__player")
    Membership.objects.filter(club=friendly.club_id or 0, player__in=theirs).update(admitted=True)


def bring_everyone(token: str, *, player: Player, setup: Setup) -> Link:
    """The host closes this table, and its people have seats at the next."""
    with writing():
        club = lock_club(club_of(link_at(token)))
        game = load(token)
        seated = seated_at(game)
        hosting.close(token, player=player)
        club.last_setup = setup.to_json()
        club.save(update_fields=["last_setup"])
        others = guest_list.connected(club, game.table, player)
        watchers = {watcher.player for watcher in guest_list.watching(game.table)}
        others = [guest for guest in others if guest.player not in watchers]  # they go on watching
        return open_next(club, player, setup, seated=seated, others=others, after=game.table)


def make_a_tournament(token: str, *, player: Player | None) -> Link:
    """Of a match that more people have come to than one table seats."""
    with writing():
        club = lock_club(club_of(link_at(token)))
        game, playing = load(token), open_game(club.pk)
        if isinstance(playing, Contest) and player and playing.host_id == player.pk:
            return playing  # a second tap
        acting.host(game, player)
        if not (player and game.table.contest) or game.format.keeps_seats(game):
            too_late = _("Only a match that has not started can become a tournament.")
            raise Stale(too_late, code="not_gathering")
        setup = replace(last_chosen(club), format=TournamentFormat.name)
        return bring_everyone(token, player=player, setup=setup)


def seated_at(game: Game) -> list[Guest]:
    bankrolls = (seat.bankroll for seat in game.people)
    return [Guest(one.player, one.given_name, one.colour, hinted=one.hinted) for one in bankrolls]


def open_next(
    club: Club,
    host: Player,
    setup: Setup,
    *,
    seated: list[Guest] | None = None,
    others: list[Guest],
    after: Table | None,
    with_watchers: bool = True,
) -> Link:
    """Everyone `seated` keeps a seat, and `others` get any that are left. The table that it comes
    `after` passes on its bots and watchers."""
    seated = seated or []
    lock_players([host.pk, *(guest.player.pk for guest in (*seated, *others))])
    terms = _terms(host, setup)
    others = [guest for guest in others if all(guest.player != one.player for one in seated)]
    me = guest_list.as_guest(members.membership(club.pk, host.pk))
    way = KINDS[terms.format].format
    if way.one_to_a_device:
        _check_that_none_share(seated)
        left_out = guest_list.sharing_a_phone(others)
        others = [guest for guest in others if guest not in left_out]
    room = max(way.capacity(terms) - len(seated), 0)
    if all(guest.player != host for guest in (*seated, *others[:room])):
        others = [me, *(guest for guest in others if guest.player != host)]
    guests = [one._replace(here=one.player == host) for one in (*seated, *others[:room])]
    last = latest_table(club.pk)
    guests = guests[: way.capacity(terms)]
    watching = guest_list.watching(after) if after and with_watchers else []
    party = Party(
        me,
        guests,
        club,
        locked=bool(last and last.locked),
        watchers=[one for one in watching if all(one.player != g.player for g in guests)],
        bots=guest_list.bots_at(after) if after else (),
    )
    game = KINDS[terms.format].open(party, terms)
    if isinstance(game, Table):
        _check_that_all_fit(len(seated), game)
        if party.bots:
            bots.seat_some(game.token, levels=party.bots)
        _bring_watchers(watching, game)
    return game


def _check_that_none_share(seated: list[Guest]) -> None:
    for one, other in combinations(seated, 2):
        if one.player != other.player:
            continue
        refusal = _(
            "%(one)s and %(other)s share a device, and may be drawn to different tables. "
            "Each needs a phone of their own: one leaves the seat, and opens the link there."
        )
        names = {"one": isolated(one.name), "other": isolated(other.name)}
        raise Refusal(refusal % names, code="shared_device")


def _check_that_all_fit(count: int, table: Table) -> None:
    if count > table.seat_count:
        too_few = ngettext(
            "To bring everyone, the new table needs at least %(count)s seat.",
            "To bring everyone, the new table needs at least %(count)s seats.",
            count,
        )
        raise Refusal(too_few % {"count": figure(count)}, code="too_few_seats")


def _bring_watchers(watching: list[Watcher], new: Table) -> None:
    seated = set(new.bankrolls.values_list("player", flat=True))
    if not (watchers := [one for one in watching if one.player_id not in seated]):
        return
    for watcher in watchers:
        watcher.pk, watcher.table = None, new
    Watcher.objects.bulk_create(watchers)
    this = Table.objects.filter(pk=new.pk)
    lock_tables(this)
    if any(watcher.queued_at for watcher in watchers):
        this.update(queued=True, due_at=timezone.now())
