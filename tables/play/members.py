"""Writes to memberships. Lock the player first, so that a merge comes wholly before or after."""

from collections.abc import Iterable
from datetime import timedelta
from functools import lru_cache

from django.utils import timezone

from tables.common.transactions import writing
from tables.models import Membership

REFRESH = timedelta(seconds=15)  # how often anyone is marked as seen


def membership(club_id: int, player_id: int) -> Membership:
    return Membership.objects.get_or_create(club_id=club_id, player_id=player_id)[0]


def admit(club_id: int, player_id: int, name: str, *, instead_of: str = "") -> Membership:
    member = membership(club_id, player_id)
    member.admitted, member.asks_as = True, ""
    member.add_name(name, instead_of)
    member.save(update_fields=["admitted", "asks_as", "names"])
    return member


def note_visit(club_id: int | None, player_id: int | None) -> None:
    """As `mark_seen`, for a page that polls, and need not write each time."""
    if club_id and player_id:
        _mark_once(club_id, player_id, int(timezone.now().timestamp()) // REFRESH.seconds)


@lru_cache(maxsize=4096)
def _mark_once(club_id: int, player_id: int, period: int) -> None:
    mark_seen(club_id, [player_id])


def mark_seen(club_id: int | None, player_ids: Iterable[int]) -> None:
    """They are at one of the club's links, and so come along to its next game."""
    with writing():
        here = Membership.objects.filter(club=club_id or 0, player__in=list(player_ids))
        free = list(here.select_for_update(skip_locked=True).values_list("pk", flat=True))
        Membership.objects.filter(pk__in=free).update(seen_at=timezone.now())
