"""What spans tables. It is done after a commit or by the sweeper, never under a table's lock."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.common import tombstones
from tables.common.transactions import writing
from tables.engine.money import chips
from tables.models import Bankroll, Challenge, Placing, Result, Table
from tables.models.watched import outdate

from .format import Entry, places


def tell_the_club(club_id: int | None, but_for: int = 0) -> None:
    """Its closed tables say what is being played now."""
    if club_id:
        with writing():
            others = Table.objects.filter(club=club_id, closed_at__isnull=False).exclude(pk=but_for)
            outdate(others.values_list("pk", flat=True))


def done_challenges() -> QuerySet[Challenge]:
    """Those that take no more entries, and whose entrants have all stopped."""
    entries = Table.objects.filter(challenge=OuterRef("pk"))
    now = timezone.now()
    # A daily one keeps its proof until the last moment at which an entry could be finished.
    shut = Q(day=None, closes_at__lte=now) | Q(closes_at__lte=now - F("grace"))
    shut |= Q(Exists(entries), locked=True)
    return Challenge.objects.filter(shut, ~Exists(entries.filter(closed_at=None)), ended_at=None)


def end_if_done(challenge_id: int) -> None:
    if not done_challenges().filter(pk=challenge_id).exists():
        return
    with writing():
        challenge = Challenge.objects.select_for_update(no_key=True).get(pk=challenge_id)
        if not done_challenges().filter(pk=challenge_id).exists():  # someone else was first
            return
        tombstones.add([challenge.public_id])  # before its proof can be read
        challenge.ended_at = timezone.now()
        challenge.result = None if challenge.day else _result_of(challenge)
        challenge.save(update_fields=["ended_at", "result"])
    tell_the_club(challenge.club_id)


def _result_of(challenge: Challenge) -> Result:
    entrants = Bankroll.objects.filter(table__challenge=challenge, table__counted=True)
    # No table shows this flag once it has closed, so none need be locked or read again.
    barred = entrants.filter(Q(player__banned=True) | Q(player__deleted=True))
    Bankroll._base_manager.filter(pk__in=barred.values("pk")).update(forfeited=True)
    entries = [
        Entry(
            one,
            one.balance,
            one.rounds < challenge.length and one.balance >= chips(challenge.min_bet),
        )
        for one in entrants.order_by("pk")
    ]
    result = Result.objects.create(
        club_id=challenge.club_id,
        format="challenge",
        rounds=challenge.length,
        decided=bool(entries),
    )
    Placing.objects.bulk_create(
        Placing(result=result, bankroll=entry.bankroll, place=place, chips=entry.chips)
        for place, entry in places(challenge, entries)
    )
    return result
