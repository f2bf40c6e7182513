"""What a table knows of its club."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from tables.models import Bankroll, Carryover, Challenge, Claim, Club, Placing, Table
from tables.words import Words

CLAIMS_SHOWN = 20


class Question(NamedTuple):
    """A claim that is waiting for an answer."""

    public_id: str
    name: str
    number: int
    undoable: bool  # or else it has yet to be confirmed
    asked_of: tuple[int | None, ...]  # players


class ClubView(NamedTuple):
    id: int
    name: Words  # empty until two people have played in it
    replaced: bool = False  # this table's link leads nowhere new
    onward: str = ""  # the address of what the club is playing now, if that is something else
    seated_there: frozenset[int] = frozenset()  # players
    barred_there: frozenset[int] = frozenset()
    full_name: Words = ""
    questions: tuple[Question, ...] = ()


def questions(claims: QuerySet[Claim]) -> tuple[Question, ...]:
    waiting = claims.filter(state__in=[Claim.State.ASKED, Claim.State.CONFIRMED])
    return tuple(
        Question(claim.public_id, claim.name, claim.number, True, (claim.holder_id,))
        if claim.state == Claim.State.CONFIRMED
        else Question(claim.public_id, claim.name, claim.number, False, claim.club.keepers)
        for claim in waiting.select_related("club").order_by("state", "-pk")[:CLAIMS_SHOWN]
    )


def people_in(club_id: int) -> QuerySet[Bankroll]:
    """At its tables, and in those of its challenges that have ended."""
    tables = Table.objects.filter(club=club_id).values("pk")
    placed = Placing.objects.filter(result__club=club_id).values("bankroll")
    return Bankroll.objects.filter(Q(table__in=tables) | Q(pk__in=placed), player__bot=False)


def is_shown(club_id: int) -> bool:
    played = people_in(club_id).filter(rounds__gt=0)
    return len(played.values_list("player", "slot").distinct()[:2]) == 2


def latest_table(club_id: int) -> Table | None:
    return Table.objects.filter(club=club_id).order_by("pk").last()


def open_game(club_id: int) -> Table | Challenge | None:
    table = Table.objects.filter(club=club_id, closed_at=None).last()
    return table or Challenge.objects.filter(club=club_id, ended_at=None).last()


def is_member(club_id: int, player_id: int) -> bool:
    """A challenge's link may be posted anywhere, so entering one makes no one a member."""
    sat = Bankroll.objects.filter(table__club=club_id, player=player_id)
    return sat.exists() or Club.objects.filter(pk=club_id, founder=player_id).exists()


def club_of(table: Table) -> ClubView | None:
    if not table.club_id:
        return None
    club = Club.objects.get(pk=table.club_id)
    view = ClubView(club.pk, club.name if is_shown(club.pk) else "", full_name=club.name)
    view = view._replace(questions=questions(club.claims.all()))
    if not table.closed_at:
        return view
    latest, playing = latest_table(club.pk) or table, open_game(club.pk)
    removed = (m.objects.filter(table=latest, removed=True) for m in (Bankroll, Carryover))
    expected = frozenset(latest.seats.values_list("bankroll__player", flat=True))
    if isinstance(playing, Challenge) and latest == table:  # it seats no one, so all here go along
        expected = frozenset(table.watchers.exclude(bankroll=None).values_list("player", flat=True))
    return view._replace(
        replaced=table.generation != club.generation,
        onward=playing.get_absolute_url() if playing else "",
        seated_there=expected,
        barred_there=frozenset(row.player_id for rows in removed for row in rows),
    )
