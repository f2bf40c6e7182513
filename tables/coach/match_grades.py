"""Grades in a match, where what counts is the win chance."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Sum

from tables.chances.match import Match, Standing
from tables.chances.mistakes import Decisions, find_mistakes
from tables.chances.verdicts import Choice, Verdict
from tables.engine import state
from tables.engine.record import Record
from tables.engine.rules import Rules
from tables.models import Bankroll, Mistake, Play, Report
from tables.odds.positions import before_each_move
from tables.words import Words

from .chance_jobs import Urgency
from .grades import Grade
from .solutions import work_out


def mistakes_in_a_match(play: Play, by_chart: list[Grade], wait: float) -> list[Mistake] | None:
    """Unsaved, and none until the solver's process has answered."""
    row, costs = play.round, {grade.move: grade.cost for grade in by_chart if grade.mistake}
    assert row.standing
    made = Decisions(
        row.standing,
        Record.from_json(row.record),
        play.place,
        bet=play.place not in row.automatic_bets,
        moves=tuple(grade.move for grade in by_chart),
        against_the_chart=tuple(costs.items()),
    )
    found = work_out(Urgency.STORED, find_mistakes, made.record.rules, made, wait=wait)
    if found is None:
        return None
    return [
        Mistake(
            move=move,
            cost=0 if verdict or move is None else costs[move],
            given_up=given_up,
            verdict=verdict.to_json() if verdict else None,
        )
        for move, given_up, verdict in found
    ]


def chance_given_up(bankroll_ids: Iterable[int]) -> dict[int, float]:
    """For those of them that were graded by the win chance, and decided anything themselves."""
    graded = Report.objects.filter(sitting__bankroll__in=bankroll_ids, given_up__isnull=False)
    busy = graded.exclude(decisions=0, bets=0)
    return dict(busy.values_list("sitting__bankroll").annotate(Sum("given_up")))


class Moment(NamedTuple):
    """A stored mistake's position, to show or to try again."""

    rules: Rules
    standing: Standing
    round: state.Round | None  # just before the move, with no hidden card. None: before the bets
    seat: int
    people: list[Bankroll]  # in dealing order
    chosen: Choice
    verdict: Verdict | None  # none for a mistake by the chart

    @property
    def names(self) -> list[Words]:
        return [person.shown_name for person in self.people]


def moment_of(mistake: Mistake, match: Match | None = None) -> Moment:
    """`match` is needed only for a round that does not keep its own."""
    row, seat = mistake.play.round, mistake.play.place
    record = Record.from_json(row.record)
    standing = row.standing or (row.standing_in(match) if match else None)
    assert standing
    round_, chosen = None, record.bets[seat].amount
    if mistake.move is not None:
        round_ = list(before_each_move(record))[mistake.move]._replace(hole=None, cards=())
    return Moment(
        record.rules,
        standing,
        round_,
        seat,
        [play.bankroll for play in row.plays.order_by("place").select_related("bankroll")],
        chosen if mistake.move is None else record.moves[mistake.move][1],
        Verdict.from_json(mistake.verdict) if mistake.verdict else None,
    )
