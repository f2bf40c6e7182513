"""Who is at a tournament, how far it has got, and who goes through."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from django.db.models import Q, QuerySet

from tables.contests.places import Entry, Fate, place_of, ranked
from tables.models import Attendee, Contest, Membership, Seat, Table
from tables.models.tables import FINAL
from tables.play.score import Place

from .format import TournamentFormat

LONGEST_PAUSE = timedelta(minutes=10)  # after which any entrant can end the host's


class Stage(StrEnum):
    GATHERING = auto()
    HEATS = auto()
    INTERVAL = auto()
    FINAL = auto()
    ENDED = auto()


class Finisher(NamedTuple):
    """Someone in a heat that has ended."""

    entrant_id: int
    line: Place
    through: bool
    by_lot: bool


def tournaments() -> QuerySet[Contest]:
    return Contest.objects.filter(kind=TournamentFormat.name)


def stage_of(tournament: Contest, tables: Sequence[Table]) -> Stage:
    if tournament.ended_at or tournament.cut_short:
        return Stage.ENDED
    if not tables:
        return Stage.GATHERING
    if any(table.heat == FINAL for table in tables):
        return Stage.FINAL
    return Stage.INTERVAL if all(table.closed_at for table in tables) else Stage.HEATS


def tables_of(tournament: Contest) -> list[Table]:
    """The final first, and then the heats."""
    return list(tournament.tables.select_related("round").order_by("heat"))


def welcome(tournament: Contest) -> QuerySet[Attendee]:
    """All but those who have since been banned, deleted or removed."""
    removed = Membership.objects.filter(club=tournament.club_id or 0, removed=True)
    barred = Q(player__banned=True) | Q(player__deleted=True)
    return tournament.attendees.exclude(barred | Q(player__in=removed.values("player")))


def players_in(tournament: Contest) -> QuerySet[Attendee]:
    return welcome(tournament).filter(plays=True)


def seen_since(tournament: Contest, when: datetime) -> set[int]:
    """The players who have had any of its pages open."""
    here = Membership.objects.filter(club=tournament.club_id or 0, seen_at__gt=when)
    return set(here.values_list("player", flat=True))


def seats_in(tournament: Contest) -> dict[int, str]:
    """For each person who is still playing, their table's token."""
    seats = Seat.objects.filter(table__contest=tournament, leaving="", bankroll__bot=False)
    return dict(seats.values_list("bankroll__player", "table__token"))


def finishers(tournament: Contest, tables: Sequence[Table]) -> dict[int, list[Finisher]]:
    """By the number of each heat that has ended. Until the final starts, whoever has been barred
    gives way to the next. From then on, their fate is stored."""
    if not (ended := {table.heat: table for table in tables if table.heat and table.closed_at}):
        return {}
    settled = tournament.ended_at or any(table.heat == FINAL for table in tables)
    may_play = set(welcome(tournament).values_list("player", flat=True))
    heats = defaultdict(list)
    for one in tournament.entrants.filter(heat__in=ended).select_related("bankroll"):
        if not (settled or one.bankroll.bot or one.bankroll.player_id in may_play):
            one.fate = Fate.FORFEITED
        heats[one.heat].append(Entry(one.bankroll, one.bankroll.balance, one.fate))
    return {n: in_order(tournament, heats[n], table.places) for n, table in ended.items()}


def in_order(tournament: Contest, heat: list[Entry], places: int) -> list[Finisher]:
    rows = sorted(ranked(tournament, heat), key=lambda row: (row[0], row[1].bankroll.entrant.lot))
    staying = [place for place, entry in rows if not entry.fate]
    is_tied = len(staying) > places and staying[places - 1] == staying[places]
    return [
        Finisher(
            entry.bankroll.entrant.pk,
            place_of(tournament, place, entry),
            through=index < places and not entry.fate,
            by_lot=is_tied and place == staying[places],
        )
        for index, (place, entry) in enumerate(rows)
    ]


def finalists(tournament: Contest, tables: Sequence[Table]) -> list[Finisher]:
    """So far."""
    return [one for heat in finishers(tournament, tables).values() for one in heat if one.through]
