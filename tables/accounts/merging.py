"""A guest becomes part of another player. One short transaction moves all but their rounds,
which follow a batch at a time, so that no table waits."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from django.db import connection
from django.db.models import F, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tables.common.transactions import give_way, lock_players, lock_tables, writing
from tables.models import (
    Bankroll,
    Club,
    Contest,
    Device,
    Handover,
    Membership,
    Mistake,
    Play,
    Player,
    Table,
)
from tables.models.stored_words import NO_NAME

from . import signals

BATCH = 500
_RENUMBER = (
    "UPDATE tables_play SET player_id = %s, player_number = %s, player_net = %s WHERE id = %s"
)


def _tables_of(guest: Player) -> QuerySet[Table]:
    sat, watched = (rows.values("table") for rows in (guest.bankrolls, guest.watchers))
    playing_now = Q(club__in=guest.memberships.values("club"), closed_at=None)
    return Table.objects.filter(Q(pk__in=sat) | Q(pk__in=watched) | playing_now)


@contextmanager
def both_locked(guest: Player | None, player: Player) -> Iterator[dict[int, Player]]:
    """A transaction that holds the guest's games and then the two players. Yields their rows."""
    tables: QuerySet[Table] = Table.objects.none()
    if guest:
        both_entered = Q(
            host=player, contest__in=guest.hosted.exclude(contest=None).values("contest")
        )
        tables = _tables_of(guest) | Table.objects.filter(both_entered)
    while True:
        with writing():
            if guest:  # first, as entering one does, or the two could wait for each other
                attended = Q(pk__in=guest.attendances.values("contest"), ended_at=None)
                contests = Contest.objects.filter(Q(host=guest) | attended)
                list(contests.order_by("pk").select_for_update(no_key=True))
            held = set(lock_tables(tables))
            if guest:  # a club's next game locks it, and then its people
                clubs = Club.objects.filter(pk__in=guest.memberships.values("club"))
                list(clubs.order_by("pk").select_for_update(no_key=True))
            rows = lock_players(one.pk for one in (guest, player) if one)
            # If the guest sat somewhere new meanwhile, let go and start again.
            if held.issuperset(tables.values_list("pk", flat=True)):
                yield rows
                return


def would_share_a_penalty(guest: Player, player: Player) -> bool:
    """Whether merging would put either one's ban, mute or removal on the other."""
    theirs = Q(player=guest) | Q(player=player, club__in=guest.memberships.values("club"))
    penalised = Membership.objects.filter(theirs, Q(muted=True) | Q(removed=True))
    playing = Table.objects.filter(club__in=penalised.values("club"), closed_at=None)
    # A tournament has no table open while it gathers, or before its final.
    between = guest.attendances.filter(
        contest__club__in=penalised.values("club"), contest__ended_at=None
    )
    return guest.banned or player.banned or playing.exists() or between.exists()


def merge(guest: Player, player: Player) -> None:
    """Call within `both_locked`, and `finish` after it. Bankrolls stay separate: no chips move."""
    signals.merging.send(Player, guest=guest, player=player)
    _merge_memberships(guest, player)
    guest.contests.update(host=player)
    guest.coaching.filter(table__in=player.coaching.values("table")).delete()
    guest.coaching.update(player=player)
    there = Bankroll.objects.filter(table=OuterRef("table"), player=player).values("table")
    last_slot = Coalesce(Subquery(there.annotate(last=Max("slot")).values("last")), 0)
    guest.bankrolls.update(player=player, slot=F("slot") + last_slot)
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

    for total in Player.SUMMED:
        setattr(player, total, getattr(player, total) + getattr(guest, total))
        setattr(guest, total, 0)
    player.biggest_win, guest.biggest_win = max(player.biggest_win, guest.biggest_win), 0
    player.meet(guest.moves_met.split())
    guest.name, guest.deleted, guest.merged_into, guest.untidy = NO_NAME, True, player, True
    player.own_table_id = player.own_table_id or guest.own_table_id
    player.save_changes()
    guest.save_changes()


def _merge_memberships(guest: Player, player: Player) -> None:
    for theirs in guest.memberships.filter(club__in=player.memberships.values("club")):
        mine = player.memberships.get(club=theirs.club_id)
        for flag in ("admitted", "muted", "removed"):
            setattr(mine, flag, getattr(mine, flag) or getattr(theirs, flag))
        for name in theirs.names:
            mine.add_name(name)
        mine.asks_as = "" if mine.admitted else mine.asks_as or theirs.asks_as
        mine.save()
        theirs.delete()
    guest.memberships.update(player=player)


def finish(player: Player) -> None:
    """Give the player their merged guests' rounds. It can be stopped, and run again."""
    signals.merged.send(Player, player=player)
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
