"""A guest becomes part of another player. One short transaction moves all but their rounds,
which follow a batch at a time, so that no table waits."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from django.db import connection
from django.db.models import F, Max, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from tables.coach.practice import services
from tables.common.transactions import give_way, lock_players, writing
from tables.contests.format import Entry, places
from tables.models import (
    Bankroll,
    Carryover,
    Club,
    Device,
    Handover,
    Mistake,
    Play,
    Player,
    Table,
    Watcher,
)
from tables.play.services import changes

from .erasing import NO_NAME

BATCH = 500
_SUMMED = ("rounds", "wins", "losses", "pushes", "naturals", "net")
_RENUMBER = (
    "UPDATE tables_play SET player_id = %s, player_number = %s, player_net = %s WHERE id = %s"
)


def _tables_of(guest: Player) -> QuerySet[Table]:
    known = (guest.bankrolls, guest.carryovers, guest.watchers)
    sat, carried, watched = (rows.values("table") for rows in known)
    return Table.objects.filter(Q(pk__in=sat) | Q(pk__in=carried) | Q(pk__in=watched))


@contextmanager
def both_locked(guest: Player | None, player: Player) -> Iterator[dict[int, Player]]:
    """A transaction that holds the guest's games and then the two players. Yields their rows."""
    tables: QuerySet[Table] = Table.objects.none()
    if guest:
        both_entered = Q(
            host=player, challenge__in=guest.hosted.exclude(challenge=None).values("challenge")
        )
        tables = _tables_of(guest) | Table.objects.filter(both_entered)
    while True:
        with writing():
            if guest:  # first, as entering one does, or the two could wait for each other
                list(guest.challenges.order_by("pk").select_for_update(no_key=True))
            held = set(changes.lock_tables(tables))
            rows = lock_players(one.pk for one in (guest, player) if one)
            # If the guest sat somewhere new meanwhile, let go and start again.
            if held.issuperset(tables.values_list("pk", flat=True)):
                yield rows
                return


def would_share_a_penalty(guest: Player, player: Player) -> bool:
    """Whether merging would put either one's ban, mute or removal on the other."""
    theirs = Q(player=guest) | Q(player=player, table__in=_tables_of(guest))
    penalty = (Q(muted=True) | Q(removed=True)) & Q(table__closed_at=None)
    return (
        guest.banned
        or player.banned
        or any(
            model._base_manager.filter(theirs, penalty).exists()
            for model in (Bankroll, Carryover, Watcher)
        )
    )


def merge(guest: Player, player: Player) -> None:
    """Call within `both_locked`, and `finish` after it. Bankrolls stay separate: no chips move."""
    _keep_one_entry(guest, player)
    guest.challenges.update(host=player)
    services.hand_over(guest, player)
    there = Bankroll.objects.filter(table=OuterRef("table"), player=player).values("table")
    last_slot = Coalesce(Subquery(there.annotate(last=Max("slot")).values("last")), 0)
    guest.bankrolls.update(player=player, slot=F("slot") + last_slot)
    guest.carryovers.update(player=player)
    guest.watchers.update(player=player)
    guest.founded.update(founder=player)
    Club.objects.filter(deputy=guest).update(deputy=player)
    guest.sittings.update(player=player)
    guest.hosted.update(host=player)
    Device.objects.filter(player=guest).update(player=player, owners=False)
    guest.claims.update(claimant=player)
    guest.lost_places.update(holder=player)
    player.claims.filter(holder=player).delete()
    Handover.objects.filter(player=guest).delete()
    Player.objects.filter(merged_into=guest).update(merged_into=player)

    for total in _SUMMED:
        setattr(player, total, getattr(player, total) + getattr(guest, total))
        setattr(guest, total, 0)
    player.biggest_win, guest.biggest_win = max(player.biggest_win, guest.biggest_win), 0
    guest.name, guest.deleted, guest.merged_into, guest.untidy = NO_NAME, True, player, True
    player.save_changes()
    guest.save_changes()


def _keep_one_entry(guest: Player, player: Player) -> None:
    """In each challenge that both entered. The one that is kept never gains by it."""
    entries = Table.objects.filter(counted=True, challenge__isnull=False)
    theirs = {
        entry.challenge_id: entry
        for entry in entries.filter(
            host=player, challenge__in=entries.filter(host=guest).values("challenge")
        )
    }
    for entry in entries.filter(host=guest, challenge__in=theirs):
        pair = [theirs[entry.challenge_id], entry]
        if all(one.played_out for one in pair):
            both = (one.bankrolls.get() for one in pair)
            placed = places(entry, (Entry(one, one.balance) for one in both))
            if placed[0][0] < placed[1][0]:
                pair = [one.bankroll.table for _, one in reversed(placed)]
        else:  # the first to see a card
            pair.sort(key=lambda one: one.rounds.aggregate(first=Min("pk"))["first"] or math.inf)
        now = timezone.now()
        due = None if pair[1].closed_at else now
        Table.objects.filter(pk=pair[1].pk).update(counted=False, ends_at=now, due_at=due)


def finish(player: Player) -> None:
    """Give the player their merged guests' rounds. It can be stopped, and run again."""
    seated = Table.objects.filter(seats__bankroll__player=player).distinct()
    for token in seated.values_list("token", flat=True):
        changes.refresh(token)
    merged = Player.objects.filter(merged_into=player)
    guests = set(merged.values_list("pk", flat=True))
    wrong = _misplaced_plays(player, guests)
    for first in range(0, len(wrong), BATCH):
        batch = wrong[first : first + BATCH]
        with writing(), connection.cursor() as cursor:
            lock_players([player.pk])
            if set(merged.values_list("pk", flat=True)) != guests:
                return  # a later merge has taken over
            cursor.executemany(_RENUMBER, batch)
            Mistake.objects.filter(play__in=[row[-1] for row in batch]).update(player=player)
        give_way()
    with writing():
        merged.filter(pk__in=guests).update(untidy=False)


def _misplaced_plays(player: Player, guests: set[int]) -> list[tuple[int, int, int, int]]:
    """What each play should hold, where it does not, in the order of `_RENUMBER`."""
    if not Player.objects.filter(pk__in=guests, untidy=True).exists():
        return []
    plays = Play.objects.filter(player__in=[player.pk, *guests]).order_by("pk")
    held = list(
        plays.values_list(
            "player", "player_number", "player_net", "pk", F("returned") - F("staked")
        )
    )
    running = enumerate(accumulate(row[-1] for row in held), 1)
    due = (
        (player.pk, number, net, row[3]) for row, (number, net) in zip(held, running, strict=True)
    )
    return [right for right, row in zip(due, held, strict=True) if right != row[:-1]]
