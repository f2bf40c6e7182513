"""Take a deleted player's names and chat out of every table, a batch at a time."""

from itertools import count

from django.db.models import Q

from tables.common.transactions import give_way, lock_tables, writing
from tables.models import Bankroll, Claim, Message, Player, Table
from tables.models.names import name_key, numbered
from tables.models.stored_words import NO_NAME

from . import signals

BATCH = 50


def finish(player: Player) -> None:
    """It can be stopped, and run again."""
    signals.leaving.send(Player, player=player, for_good=True)
    ids = list(player.bankrolls.order_by("pk").values_list("pk", flat=True))
    for first in range(0, len(ids), BATCH):
        with writing():
            _erase(ids[first : first + BATCH])
        give_way()
    with writing():
        player.contests.update(host_name=NO_NAME)  # a contest is locked before its tables
        clubs = Q(club__in=player.memberships.values("club")) | Q(club__founder=player)
        lock_tables(Table.objects.filter(clubs | Q(club__claims__claimant=player)))
        # A place that was handed over keeps its name, which its new player gave too.
        for claim in player.lost_places.exclude(state=Claim.State.UNDONE):
            said = Message.objects.filter(bankroll__in=claim.moved, created_at__lt=claim.changed_at)
            said.delete()
        asked = Claim.objects.filter(Q(holder=player) | Q(claimant=player, state=Claim.State.ASKED))
        asked.delete()
        player.memberships.all().delete()
        player.coaching.all().delete()
        player.watchers.all().delete()
        player.progress.all().delete()
        player.founded.update(founder_name=NO_NAME, title="")
        Player.objects.filter(pk=player.pk).update(untidy=False)


def _erase(bankroll_ids: list[int]) -> None:
    theirs = Bankroll.objects.filter(pk__in=bankroll_ids)
    tables = lock_tables(Table.objects.filter(pk__in=theirs.values("table")))
    former = Bankroll.objects.filter(table__in=tables, name_key__startswith=name_key(NO_NAME))
    taken = set(former.exclude(pk__in=bankroll_ids).values_list("table", "name_key"))
    for bankroll in (renamed := list(theirs)):
        keys = ((n, (bankroll.table_id, name_key(numbered(NO_NAME, n)))) for n in count(1))
        bankroll.rename(NO_NAME, next(number for number, key in keys if key not in taken))
        taken.add((bankroll.table_id, bankroll.name_key))
    Bankroll.objects.bulk_update(renamed, ["name", "name_key", "namesake"])
    Message.objects.filter(bankroll__in=bankroll_ids).delete()
