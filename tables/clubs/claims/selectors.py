"""Whose place in a club a name means, and what stands in the way of handing it over."""

from django.db.models import Q

from tables.clubs.selectors import Question, people_in, questions
from tables.models import Bankroll, Claim, Club, Player
from tables.models.names import answering_to, name_key, without_number


def questions_for(player_id: int | None, club_id: int | None = None) -> tuple[Question, ...]:
    if not player_id:
        return ()
    keeping = Q(club__founder=player_id) | Q(club__deputy=player_id)
    mine = (keeping & Q(state=Claim.State.ASKED)) | Q(holder=player_id, state=Claim.State.CONFIRMED)
    claims = Claim.objects.filter(mine)
    return questions(claims.filter(club=club_id) if club_id else claims)


def last_called(club: Club, name: str, *, but_for: Player) -> Bankroll | None:
    """Whoever played under this name most recently."""
    others = people_in(club.pk).filter(player__deleted=False).exclude(player=but_for)
    alike = list(others.filter(name_key__startswith=name_key(name)).order_by("-pk"))
    label = answering_to(name, [bankroll.name for bankroll in alike])
    return next((bankroll for bankroll in alike if bankroll.name == label), None)


def is_the_founders(club: Club, name: str) -> bool:
    used = people_in(club.pk).filter(player=club.founder_id).values_list("name", flat=True)
    return name_key(name) in map(name_key, [club.founder_name, *used])


def place_of(club: Club, holder: Player, name: str) -> list[Bankroll]:
    """A device is one person under any name, unless it has held two at one table."""
    theirs = list(people_in(club.pk).filter(player=holder).order_by("pk"))
    if len({bankroll.table_id for bankroll in theirs}) == len(theirs):
        return theirs
    person = name_key(without_number(name))
    return [one for one in theirs if name_key(without_number(one.name)) == person]


def is_in_a_contest(club: Club, player: Player) -> bool:
    return player.bankrolls.filter(
        entrant__contest__club=club, entrant__contest__ended_at=None
    ).exists()
