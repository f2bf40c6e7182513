"""Checks that every entry was played on its challenge's terms, and that no one has two."""

from collections.abc import Iterator

from django.db.models import Count, F, Q

from tables.models import (
    Entrant,
    Table,
)

from .format import ChallengeFormat


def faults() -> Iterator[str]:
    entries = Table.objects.filter(contest__kind=ChallengeFormat.name).select_related("contest")
    astray = Q(round__number__gt=F("contest__length")) | Q(
        closed_at=None, contest__ended_at__isnull=False
    )
    for table in entries.annotate(astray=astray).iterator():
        assert table.contest
        terms = table.contest.terms
        if (
            table.astray
            or table.rules != terms.rules
            or table.starting_chips != terms.starting_chips
        ):
            yield f"Table {table.public_id} was not played as its challenge says"
    counted = Entrant.objects.filter(counted=True, contest__kind=ChallengeFormat.name)
    each = counted.values_list("contest__public_id", "bankroll__table__host").order_by()
    for public_id, player, _count in each.annotate(count=Count("pk")).filter(count__gt=1):
        yield f"Player {player} has two entries that count in challenge {public_id}"
