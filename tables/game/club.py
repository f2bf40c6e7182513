"""What a table knows of its club."""

from typing import NamedTuple

from tables.models import Bankroll, Carryover, Club, Table


class ClubView(NamedTuple):
    id: int
    name: str  # empty until two people have played in it
    replaced: bool = False  # this table's link leads nowhere new
    onward: str = ""  # the address of what the club is playing now, if that is something else
    seated_there: frozenset[int] = frozenset()  # players
    barred_there: frozenset[int] = frozenset()


def is_shown(club_id: int) -> bool:
    played = Bankroll.objects.filter(table__club=club_id, rounds__gt=0, player__bot=False)
    return len(played.values_list("player", "slot").distinct()[:2]) == 2


def latest_table(club_id: int) -> Table:
    return Table.objects.filter(club=club_id).latest("pk")


def is_member(club_id: int, player_id: int) -> bool:
    return Bankroll.objects.filter(table__club=club_id, player=player_id).exists()


def club_of(table: Table) -> ClubView | None:
    if not table.club_id:
        return None
    club = Club.objects.get(pk=table.club_id)
    view = ClubView(club.pk, club.name if is_shown(club.pk) else "")
    if not table.closed_at:
        return view
    latest = latest_table(club.pk)
    removed = (m.objects.filter(table=latest, removed=True) for m in (Bankroll, Carryover))
    return view._replace(
        replaced=table.generation != club.generation,
        onward="" if latest.closed_at else latest.get_absolute_url(),
        seated_there=frozenset(latest.seats.values_list("bankroll__player", flat=True)),
        barred_there=frozenset(row.player_id for rows in removed for row in rows),
    )
