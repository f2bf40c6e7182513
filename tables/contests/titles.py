"""The coach's titles for a finished contest."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tables.coach import grades
from tables.coach.match_grades import chance_given_up
from tables.engine.money import chips
from tables.models import Bankroll, Contest, Entrant, Mistake, Play, Report
from tables.odds.solver import Solution

from .format import format_of

MOST_UNGRADED = 400  # a page grades so many itself


class Title(NamedTuple):
    holders: list[Bankroll]
    figure: float


class Titles(NamedTuple):
    best_play: Title | None  # what mistakes cost, in first bets or else in win chance
    luckiest: Title | None  # in hundredths, rounded to a whole chip
    biggest_win: Title | None


def titles(contest: Contest, entrants: list[Entrant], solved: Solution) -> Titles | None:
    """None until enough has been graded."""
    stayed = (one.bankroll for one in entrants if one.fate != Entrant.Fate.FORFEITED)
    people = {one.pk: one for one in stayed if not one.bot}
    if len(people) < 2:  # alone, or with bots, there is no one to be better or luckier than
        return Titles(None, None, None)
    if not (graded := _graded(contest, solved)):
        return None
    reports, lost = graded
    reports = {pk: report for pk, report in reports.items() if pk in people}
    # The clock makes no mistakes, and nor does someone who is soon out.
    made = {pk: report.decisions + report.bets for pk, report in reports.items()}
    judged = [pk for pk, count in made.items() if count and 2 * count >= max(made.values())]
    given_up = chance_given_up(reports)
    lost = defaultdict(float, given_up) if given_up else lost
    if format_of(contest).compares_whole_games:
        judged = [pk for pk, report in reports.items() if report.rounds == contest.length]
    judged = [pk for pk in judged if not people[pk].hinted]  # theirs may be the coach's play
    edge = solved.basic_edge / 100
    luck = {pk: int(round(r.net + r.wagered * edge + r.cost, -2)) for pk, r in reports.items()}

    def title(figures: Mapping[int, float], sign: int = 1) -> Title | None:
        best = max((sign * figure for figure in figures.values()), default=None)
        holders = [people[pk] for pk, figure in figures.items() if sign * figure == best]
        return None if best is None else Title(holders, sign * best)

    return Titles(
        title({pk: round(lost[pk], 6) for pk in judged}, sign=-1),
        title({pk: figure for pk, figure in luck.items() if figure > 0}),
        title({pk: one.biggest_win for pk, one in people.items() if one.biggest_win}),
    )


def _graded(
    contest: Contest, solved: Solution
) -> tuple[dict[int, Report], dict[int, float]] | None:
    """Each entrant's report, and what their mistakes cost in first bets."""
    plays = Play.objects.filter(bankroll__entrant__contest=contest, bankroll__bot=False)
    if plays.filter(graded=False, round__match__isnull=False).exists():
        return None  # only the grader asks for a match's win chances
    stored = Report.objects.filter(sitting__bankroll__entrant__contest=contest, rounds__gt=0)
    reports = {report.sitting.bankroll_id: report for report in stored.select_related("sitting")}
    done = {pk: report.rounds for pk, report in reports.items()}  # the grader may go on meanwhile
    numbers = plays.values_list("pk", "bankroll", "sitting_number")
    fresh = [pk for pk, bankroll, number in numbers if number > done.get(bankroll, 0)]
    if len(fresh) > MOST_UNGRADED:
        return None
    lost: dict[int, float] = defaultdict(float)
    for mistake in Mistake.objects.filter(play__in=plays).select_related("play__round"):
        if mistake.play.sitting_number <= done.get(mistake.play.bankroll_id, 0):
            lost[mistake.play.bankroll_id] += mistake.cost / _first_bet(mistake.play)
    for play in Play.objects.filter(pk__in=fresh).select_related("round"):
        made = grades.grades(solved, play.round, play.place)
        report = reports.setdefault(play.bankroll_id, Report())
        grades.add(report, play, len(made), grades.mistakes_among(made))
        lost[play.bankroll_id] += sum(grade.cost for grade in made) / _first_bet(play)
    return reports, lost


def _first_bet(play: Play) -> int:
    return chips(play.round.record["seats"][play.place]["bet"])
