"""A club's people, its games and its links."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from tables.contests.ending import Ending, ending_of
from tables.contests.format import format_of
from tables.models import Bankroll, Claim, Club, Contest, Entrant, Membership, Table
from tables.play.game import FORMATS, Format
from tables.words import Words

CLAIMS_SHOWN = 20
REPLACED = gettext_lazy("This link has been replaced. Ask for the new one.")
Link = Table | Contest  # a game that has an address of its own


class Question(NamedTuple):
    """A claim that is waiting for an answer."""

    public_id: str
    name: str
    number: int
    undoable: bool  # or else it has yet to be confirmed
    asked_of: tuple[int | None, ...]  # players


class Onward(NamedTuple):
    """What a link whose game has ended says of its club."""

    replaced: bool  # it leads nowhere new
    url: str  # of what is being played now
    kind: str  # its format
    seated: frozenset[int]  # players who have a seat there
    members: frozenset[int]
    barred: frozenset[int]
    latest: Ending | None  # the club's latest result, if it is another game's
    latest_is_newer: bool
    next_is_contest: bool  # as the last host chose

    @property
    def playing(self) -> Words:
        return FORMATS[self.kind].title if self.kind else ""


def questions(claims: QuerySet[Claim]) -> tuple[Question, ...]:
    waiting = claims.filter(state__in=[Claim.State.ASKED, Claim.State.CONFIRMED])
    return tuple(
        Question(claim.public_id, claim.name, claim.number, True, (claim.holder_id,))
        if claim.state == Claim.State.CONFIRMED
        else Question(claim.public_id, claim.name, claim.number, False, claim.club.keepers)
        for claim in waiting.select_related("club").order_by("state", "-pk")[:CLAIMS_SHOWN]
    )


def people_in(club_id: int) -> QuerySet[Bankroll]:
    """At its tables, and in the challenges of its record."""
    tables = Table.objects.filter(club=club_id).values("pk")
    counting = Entrant.objects.filter(contest__club=club_id, contest__in_record=True)
    placed = counting.exclude(chips=None).values("bankroll")
    return Bankroll.objects.filter(Q(table__in=tables) | Q(pk__in=placed), bot=False)


def is_shown(club_id: int) -> bool:
    played = people_in(club_id).filter(rounds__gt=0)
    return len(played.values_list("player", "slot").distinct()[:2]) == 2


def link_at(token: str) -> Link:
    """Raises Table.DoesNotExist."""
    contest = Contest.objects.with_own_link().filter(token=token, club__isnull=False).first()
    return contest or Table.objects.get(token=token, club__isnull=False)


def club_of(link: Link) -> Club:
    assert link.club
    return link.club


def is_replaced(link: Link) -> bool:
    return bool(link.club and link.token in link.club.replaced_links)


def latest_table(club_id: int) -> Table | None:
    return Table.objects.filter(club=club_id).order_by("pk").last()


def latest_game(club_id: int) -> Link | None:
    contest = Contest.objects.with_own_link().filter(club=club_id).order_by("pk").last()
    table = Table.objects.filter(club=club_id, heat=None).order_by("pk").last()
    games = [game for game in (contest, table) if game]
    return max(games, key=lambda game: game.created_at, default=None)


def open_game(club_id: int) -> Link | None:
    table = Table.objects.filter(club=club_id, closed_at=None, heat=None).last()
    return table or Contest.objects.with_own_link().filter(club=club_id, ended_at=None).last()


def members_of(club_id: int) -> QuerySet[Membership]:
    return Membership.objects.filter(club=club_id, admitted=True, removed=False)


def leads_on(contest: Contest, player_id: int | None) -> bool:
    """A challenge's link may be posted anywhere, so it leads only members to the rest of the club.
    Once any link is replaced, it leads only those who have played by the new one."""
    if not (format_of(contest).link_is_public or is_replaced(contest)):
        return True
    if not (contest.club and members_of(contest.club.pk).filter(player=player_id or 0)):
        return False
    since = contest.club.tables.exclude(token__in=contest.club.replaced_links)
    return not is_replaced(contest) or since.filter(bankrolls__player=player_id).exists()


def _with_a_place(game: Link) -> Iterable[int]:
    if isinstance(game, Table):
        return game.seats.values_list("bankroll__player", flat=True)
    return filter(None, game.attendees.filter(plays=True).values_list("player", flat=True))


def onward_from(link: Link) -> Onward:
    club, replaced = club_of(link), is_replaced(link)
    now = open_game(club.pk)
    kind = "" if not now else now.format if isinstance(now, Table) else now.kind
    people = club.memberships.values_list("player", flat=True)
    own, ended = (
        (link.contest, link.closed_at) if isinstance(link, Table) else (link, link.ended_at)
    )
    latest = None if replaced else club.contests.filter(decided=True).order_by("ended_at").last()
    latest = None if latest == own else latest
    return Onward(
        replaced=replaced,
        url=now.get_absolute_url() if now else "",
        kind=kind,
        seated=frozenset(_with_a_place(now) if now else ()),
        members=frozenset(people.filter(admitted=True)),
        barred=frozenset(people.filter(removed=True)),
        latest=ending_of(latest) if latest else None,
        next_is_contest=club.last_setup.get("format", Format.name) != Format.name,
        latest_is_newer=bool(latest and latest.ended_at and ended and latest.ended_at > ended),
    )
