"""The story of a finished contest."""

from typing import NamedTuple

from tables.coach.solutions import solution
from tables.common.charts import Chart, Series, chart
from tables.engine.rules import MAX_SEATS
from tables.history.matches import has_a_review
from tables.models import Bankroll, Contest, Entrant, Play

from .ending import placed
from .review.course import TurningPoint, course_of, deciding_table
from .titles import Titles, titles

MOST_LINES = 7


class Decider(NamedTuple):
    """Where there are no win chances: the round that the winner won to take the lead for good."""

    winner: Bankroll
    play: Play


class Story(NamedTuple):
    chart: Chart | None
    decider: Decider | None
    titles: Titles | None  # none while the coach is still at work
    colours_repeat: bool = False  # so its lines need dashes too
    turning_point: TurningPoint | None = None
    unfinished: bool = False  # the coach is still at work


def story_of(contest: Contest) -> Story:
    """Of a tournament, that of its final."""
    placings = list(placed(contest).filter(heat=0))
    if not any(row.bankroll.rounds for row in placings):
        return Story(None, None, Titles(None, None, None))
    race = _race(placings)
    lines = [
        Series(row.bankroll.shown_name, race[row.bankroll_id], row.bankroll.colour)
        for row in placings[:MOST_LINES]
    ]
    solved = solution(contest.terms.rules, for_play=True)
    given = titles(contest, placings, solved) if solved else None
    table = deciding_table(contest)
    reviewed = contest.decided and has_a_review(table)
    course = course_of(table) if reviewed else None
    return Story(
        chart(lines, rounds=contest.rounds_played),
        None if reviewed else _decider(placings, race),
        given,
        len({line.colour % MAX_SEATS for line in lines}) < len(lines),
        course.turning_point if course and len(course.winners) == 1 else None,
        unfinished=not given or (reviewed and not course),
    )


def _race(placings: list[Entrant]) -> dict[int, list[tuple[int, int]]]:
    """Each entrant's chips after each round, from the one before their first."""
    plays = Play.objects.filter(bankroll__entrant__in=placings).order_by("pk")
    race: dict[int, list[tuple[int, int]]] = {}
    for bankroll, number, chips, net in plays.values_list(
        "bankroll", "round__number", "balance", "bankroll_net"
    ):
        race.setdefault(bankroll, [(number - 1, chips - net)]).append((number, chips))
    return {row.bankroll_id: race.get(row.bankroll_id, [(0, row.chips or 0)]) for row in placings}


def _decider(placings: list[Entrant], race: dict[int, list[tuple[int, int]]]) -> Decider | None:
    winners = [row.bankroll for row in placings if row.place == 1]
    rivals = [dict(race[row.bankroll_id]) for row in placings[1:] if not row.fate]
    if len(winners) != 1 or not rivals:
        return None
    (winner,), decided = winners, None
    for number, chips in reversed(race[winner.pk][1:]):
        if any(rival.get(number, 0) >= chips for rival in rivals):
            break
        decided = number
    play = winner.plays.filter(round__number=decided or 0).select_related("round").first()
    return Decider(winner, play) if play and play.net > 0 else None
