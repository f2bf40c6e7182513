"""Remove what no history rests on."""

import logging
from datetime import timedelta

from axes.models import AccessAttempt
from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.accounts import erasing, merging, receipts
from tables.accounts.selectors import HANDOVER_LIFE
from tables.clubs.claims import services
from tables.common.transactions import writing
from tables.models import (
    Club,
    Contest,
    Entrant,
    Handover,
    Membership,
    Player,
    Receipt,
    Sitting,
    Table,
    Transfer,
    Usage,
)

log = logging.getLogger(__name__)

KEPT = timedelta(days=7)
# After a count of tries has run out. With the longest count, which lasts an hour, that makes the
# "about two hours" for which the About page says that an address is kept.
ADDRESSES_KEPT = timedelta(hours=1)
BATCH = 20  # at a time, so that no clock waits long


def _unused_tables() -> QuerySet[Table]:
    cutoff = timezone.now() - KEPT
    old = Table.objects.filter(round=None, seats=None, club__isnull=False, created_at__lt=cutoff)
    # Any link of a club that has a round or a result lasts for good.
    with_a_record = Table.objects.filter(
        Q(round__isnull=False) | Q(contest__result_id__isnull=False)
    )
    old = old.exclude(club__contests__own_link=True).exclude(
        club__in=with_a_record.exclude(club=None).values("club")
    )
    return old.exclude(bankrolls__sittings__ended_at__gt=cutoff)


def _memberships_in_use() -> QuerySet[Membership]:
    """All but those of people who only asked to be let into a challenge, and no longer wait."""
    open_challenges = Contest.objects.with_own_link().filter(ended_at=None)
    waiting = ~Q(asks_as="") & Q(club__in=open_challenges.values("club"))
    return Membership.objects.filter(Q(admitted=True) | Q(muted=True) | Q(removed=True) | waiting)


def clean_up() -> None:
    now = timezone.now()
    for player in Player.objects.filter(untidy=True)[:BATCH]:  # the site stopped half way
        if player.merged_into:
            merging.finish(player.merged_into)
        else:
            erasing.finish(player)
    for pk in _unused_tables().values_list("pk", flat=True)[:BATCH]:
        with writing():
            table = Table.objects.select_for_update().filter(pk=pk).first()
            if table and _unused_tables().filter(pk=pk).exists():
                # The ledger's one exception: chips that were never played go with their table.
                Transfer._base_manager.filter(bankroll__table=table).delete()
                Sitting.objects.filter(bankroll__table=table).delete()
                Entrant.objects.filter(bankroll__table=table).delete()
                table.bankrolls.all().delete()
                table.delete()
                Contest.objects.filter(pk=table.contest_id or 0).delete()
                Club.objects.filter(pk=table.club_id or 0, tables=None, contests=None).delete()
                log.info("Table %s was never played at, and is removed", table.public_id)
    services.let_lapse()
    guests = Player.objects.filter(
        user=None,
        banned=False,
        untidy=False,
        merged_into=None,  # its id is needed if that player is ever deleted
        sittings=None,
        claims=None,
        bankrolls=None,
        hosted=None,
        founded=None,
        contests=None,
        watchers=None,
        attendances=None,
        progress=None,
        created_at__lt=now - KEPT,
    ).exclude(pk__in=_memberships_in_use().values("player"))
    with writing():
        guests.filter(pk__in=list(guests.values_list("pk", flat=True)[:BATCH])).delete()
        Handover.objects.filter(created_at__lt=now - HANDOVER_LIFE).delete()
        Receipt.objects.filter(created_at__lt=now - receipts.LIFE).delete()
        Usage.objects.filter(ends__lt=(now - ADDRESSES_KEPT).timestamp()).delete()
        # axes clears these only when someone next tries to log in.
        AccessAttempt.objects.filter(attempt_time__lt=now - ADDRESSES_KEPT).delete()
