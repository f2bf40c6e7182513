"""Checks each result against the rounds that were played."""

from collections.abc import Iterator

from django.db.models import F, Max, Q, QuerySet, Sum

from tables.contests.format import format_of
from tables.contests.places import Entry
from tables.engine.money import chips
from tables.models import (
    Bankroll,
    Contest,
    Entrant,
    Transfer,
)


def faults() -> Iterator[str]:
    ended = Contest.objects.filter(ended_at__isnull=False, day=None)
    for contest in ended.filter(result_id=None, started_at__isnull=False):
        yield f"{contest} has ended with no result"
    for contest in ended.exclude(result_id=None).iterator():
        # A log-in since may have made one of two entries a second one. It was placed all the same.
        listed = contest.entrants.filter(Q(counted=True) | Q(chips__isnull=False))
        due = {
            entry.bankroll.pk: (place if contest.decided else None, entry.chips)
            for place, entry in format_of(contest).ranked(contest, by_their_rounds(contest, listed))
        }
        if due != {one.bankroll_id: (one.place, one.chips) for one in listed}:
            yield f"The result of {contest} differs from its rounds"
        if contest.rounds_played != format_of(contest).rounds_played(contest):
            yield f"The result of {contest} is not for the rounds that were played"


def by_their_rounds(contest: Contest, entrants: QuerySet[Entrant]) -> Iterator[Entry]:
    """Chips and last rounds as the plays give them, whatever the bankrolls say."""
    bankrolls = Bankroll.objects.filter(entrant__in=entrants)
    fees = Transfer.objects.filter(bankroll__in=bankrolls, kind=Transfer.Kind.MISSED)
    missed = dict(fees.values_list("bankroll", "amount"))
    won = Sum(F("plays__returned") - F("plays__staked"), default=0)
    last = Max("plays__round__number", default=0)
    for one in bankrolls.annotate(won=won, last=last, fate=F("entrant__fate")):
        one.last_round, one.tied_on = one.last, []
        if one.last > contest.length:
            before = one.plays.filter(round__number__range=(contest.length, one.last - 1))
            one.tied_on = list(before.order_by("pk").values_list("balance", flat=True))
        held = chips(contest.terms.starting_chips) - missed.get(one.pk, 0) + one.won
        yield Entry(one, held, one.fate)
