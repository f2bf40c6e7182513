"""A player's contests: how many they won, and how much win chance they gave up in each match."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from tables.chances.verdicts import POINT
from tables.coach.match_grades import chance_given_up
from tables.models import Entrant, Sitting, Table
from tables.play.game import FORMATS
from tables.words import Words

from .people import History

CHARTED = 20


class Wins(NamedTuple):
    label: Words
    won: int
    played: int


class MatchBar(NamedTuple):
    entrant: Entrant
    given_up: float
    x: float  # its middle, in percent of the chart
    y: float  # its top


class Matches(NamedTuple):
    bars: list[MatchBar]  # the latest that were graded by the win chance, oldest first

    @property
    def given_up(self) -> float:
        """On average."""
        return sum(bar.given_up for bar in self.bars) / len(self.bars)

    @property
    def most(self) -> float:
        return max(bar.given_up for bar in self.bars)

    @property
    def has_a_heat(self) -> bool:
        return any(bar.entrant.heat for bar in self.bars)


def has_a_review(table: Table) -> bool:
    """A match that was closed too early to have a winner has none."""
    contest, last = table.contest, table.round
    if not (contest and FORMATS[table.format].plays_matches and table.closed_at):
        return False
    played_out = table.bankrolls.filter(sittings__ending=Sitting.Ending.FINISHED)
    return bool(last and last.settled_at and (contest.decided or played_out.exists()))


def _placed(history: History) -> QuerySet[Entrant]:
    theirs = Entrant.objects.filter(history.only_theirs, bankroll__player=history.player)
    return theirs.filter(bankroll__bot=False, place__isnull=False)


def wins_of(history: History) -> list[Wins]:
    """For each kind of contest that they have played to a result."""
    by_kind = _placed(history).order_by().values_list("contest__kind")
    rows = by_kind.annotate(won=Count("pk", filter=Q(place=1)), played=Count("pk"))
    counts = {kind: (won, played) for kind, won, played in rows}
    return [Wins(way.wins_title, *counts[kind]) for kind, way in FORMATS.items() if kind in counts]


def matches_of(history: History) -> Matches | None:
    kinds = [name for name, way in FORMATS.items() if way.plays_matches]
    placed = _placed(history).filter(contest__kind__in=kinds)
    latest = list(placed.select_related("bankroll__table", "contest").order_by("-pk")[:CHARTED])
    given_up = chance_given_up([one.bankroll_id for one in latest])
    graded = [one for one in reversed(latest) if one.bankroll_id in given_up]
    top = max([POINT, *given_up.values()])

    def bar(number: int, entrant: Entrant) -> MatchBar:
        lost, x = given_up[entrant.bankroll_id], 100 * (number + 0.5) / len(graded)
        return MatchBar(entrant, lost, round(x, 1), round(100 * (1 - lost / top), 1))

    return Matches([bar(*each) for each in enumerate(graded)]) if graded else None
