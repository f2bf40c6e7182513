"""A player's matches: how many they won, and how much win chance they gave up in each."""

from typing import NamedTuple

from django.db.models import Count, Q

from tables.chances.verdicts import POINT
from tables.coach.match_grades import chance_given_up
from tables.models import Entrant, Player, Sitting, Table
from tables.play.game import FORMATS

CHARTED = 20


class Bar(NamedTuple):
    entrant: Entrant
    given_up: float
    x: float  # its middle, in percent of the chart
    y: float  # its top


class Matches(NamedTuple):
    played: int
    won: int
    bars: list[Bar]  # the latest that were graded by the win chance, oldest first

    @property
    def given_up(self) -> float:
        """On average."""
        return sum(bar.given_up for bar in self.bars) / len(self.bars)

    @property
    def most(self) -> float:
        return max(bar.given_up for bar in self.bars)


def has_a_review(table: Table) -> bool:
    """A match that was closed too early to have a winner has none."""
    contest, last = table.contest, table.round
    if not (contest and FORMATS[table.format].plays_matches and table.closed_at):
        return False
    played_out = table.bankrolls.filter(sittings__ending=Sitting.Ending.FINISHED)
    return bool(last and last.settled_at and (contest.decided or played_out.exists()))


def matches_of(player: Player) -> Matches | None:
    kinds = [name for name, way in FORMATS.items() if way.plays_matches]
    placed = Entrant.objects.filter(
        bankroll__player=player, bankroll__bot=False, contest__kind__in=kinds, place__isnull=False
    )
    counts = placed.aggregate(played=Count("pk"), won=Count("pk", filter=Q(place=1)))
    if not counts["played"]:
        return None
    latest = list(placed.select_related("bankroll__table", "contest").order_by("-pk")[:CHARTED])
    given_up = chance_given_up([one.bankroll_id for one in latest])
    graded = [one for one in reversed(latest) if one.bankroll_id in given_up]
    top = max([POINT, *given_up.values()])

    def bar(number: int, entrant: Entrant) -> Bar:
        lost, x = given_up[entrant.bankroll_id], 100 * (number + 0.5) / len(graded)
        return Bar(entrant, lost, round(x, 1), round(100 * (1 - lost / top), 1))

    return Matches(counts["played"], counts["won"], [bar(*each) for each in enumerate(graded)])
