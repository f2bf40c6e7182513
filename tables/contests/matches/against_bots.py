"""One person's matches against a table of bots. Their record is read from the results."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from django.db.models import QuerySet

from tables.models import BotLevel, Contest, Entrant, Setup, Table

ROUNDS, SEATS = 10, 5
_LEVEL = "contest__stored_terms__against"


def setup_against(level: BotLevel, usual: Setup) -> Setup:
    """Hints are for learning. Against stronger bots, they would play the match for you."""
    hints = level == BotLevel.ROOKIE
    return replace(
        usual,
        format="match",
        against=level.value,
        rounds=ROUNDS,
        seats=SEATS,
        quick=True,
        hints=hints,
    )


class Tally(NamedTuple):
    level: BotLevel
    won: int = 0
    played: int = 0


class BotRecord(NamedTuple):
    tallies: tuple[Tally, ...]  # from the weakest level
    current: Tally  # of the level that they played last

    @property
    def earned(self) -> Tally | None:
        """The next level, once they have won at this one."""
        above = self.tallies[self.tallies.index(self.current) + 1 :]
        return above[0] if above and self.current.won else None

    @property
    def newly_earned(self) -> Tally | None:
        return self.earned if self.earned and not self.earned.played else None


def _entries(player_id: int) -> QuerySet[Entrant]:
    mine = Entrant.objects.filter(bankroll__player=player_id)
    return mine.filter(**{f"{_LEVEL}__in": BotLevel.values})


def record_of(player_id: int, up_to: Contest | None = None) -> BotRecord | None:
    """A match counts once it has ended, if a card was dealt. One that was cut short has no winner,
    and so is a loss."""
    counted = _entries(player_id).filter(contest__rounds_played__gt=0)
    if up_to:
        counted = counted.filter(contest__ended_at__lte=up_to.ended_at)
    in_order = counted.order_by("contest__ended_at", "pk").values_list(_LEVEL, "place")
    if not (results := list(in_order)):
        return None
    played = Counter(level for level, place in results)
    won = Counter(level for level, place in results if place == 1)
    tallies = {level: Tally(level, won[level], played[level]) for level in BotLevel}
    return BotRecord(tuple(tallies.values()), tallies[results[-1][0]])


def in_progress(player_id: int) -> Table | None:
    theirs = _entries(player_id).filter(contest__ended_at=None).values("contest")
    return Table.objects.filter(contest__in=theirs, closed_at=None).order_by("pk").last()


class Outcome(NamedTuple):
    """What the podium tells the one who played."""

    player_id: int
    record: BotRecord


def outcome_of(contest: Contest) -> Outcome | None:
    if not (contest.terms.against and contest.rounds_played):
        return None
    people = contest.entrants.filter(bankroll__bot=False)
    player_id = people.values_list("bankroll__player", flat=True)[0]
    record = record_of(player_id, up_to=contest)
    return Outcome(player_id, record) if record else None
