"""The one writer of results. It works after a table's commit, or from the sweeper, and never
under a table's lock."""

from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.common import tombstones
from tables.common.transactions import lock_tables, writing
from tables.models import Contest, Entrant, Table
from tables.models.base import random_id
from tables.play.game import FORMATS

from .format import ContestFormat, format_of
from .places import Entry, Fate

FEWEST_FOR_A_RECORD = 2  # people who played a round


def over() -> QuerySet[Contest]:
    """Those that only wait for their result."""
    kinds = (way for way in FORMATS.values() if isinstance(way, ContestFormat))
    any_kind = reduce(or_, (Q(way.over(), kind=way.name) for way in kinds))
    return Contest.objects.filter(any_kind, ended_at=None)


def note_closed(*, table: Table, **signal: object) -> None:
    if table.contest_id:
        end_if_over(table.contest_id)


def end_if_over(contest_id: int) -> None:
    if not over().filter(pk=contest_id).exists():
        return
    with writing():
        contest = Contest.objects.select_for_update(no_key=True).get(pk=contest_id)
        if not over().filter(pk=contest_id).exists():  # someone else was first
            return
        # Each shows the result. They are locked before its entrants, as a log-in locks them.
        lock_tables(Table.objects.filter(club=contest.club_id or 0))
        if contest.seed:
            tombstones.add([contest.public_id])  # before its proof can be read
        contest.ended_at = timezone.now()
        never_began = not (contest.started_at or contest.closes_at)
        if not (contest.day or never_began):
            _place(contest)
        contest.save()


def _place(contest: Contest) -> None:
    way = format_of(contest)
    rows = contest.entrants.filter(counted=True).select_related("bankroll__player")
    entrants = {one.bankroll: one for one in rows.order_by("bankroll_id")}
    for bankroll, one in entrants.items():
        # A ban that has not yet reached their table counts too.
        barred = bankroll.player.banned or bankroll.player.deleted
        one.fate = Fate.FORFEITED if barred else one.fate or way.fate_of(contest, bankroll)
    played = [bankroll for bankroll in entrants if bankroll.rounds]
    people = sum(not bankroll.bot for bankroll in played)
    contest.result_id, contest.rounds_played = random_id(), way.rounds_played(contest)
    contest.decided = bool(played) and way.can_be_won(contest)
    contest.in_record = contest.decided and not contest.friendly and people >= FEWEST_FOR_A_RECORD
    entries = (Entry(bankroll, bankroll.balance, one.fate) for bankroll, one in entrants.items())
    for place, entry in way.ranked(contest, entries):
        one = entrants[entry.bankroll]
        one.place, one.chips = place if contest.decided else None, entry.chips
    Entrant.objects.bulk_update(entrants.values(), ["fate", "place", "chips"])
