"""Decisions, graded and added up."""

from typing import NamedTuple

from tables.engine.cards import Card
from tables.engine.record import Record
from tables.models import Mistake, Play, Report, Round, Sitting
from tables.odds.decisions import Position
from tables.odds.solver import Solution
from tables.words import Words
from tables.words.story import MOVE_NAMES

from .choices import Choice, choice_behind, choices
from .count import Seen
from .rulings import Ruling

COSTLIEST = 3
FRESH = 100  # how many rounds a page will grade itself, ahead of the grader


class Grade(NamedTuple):
    round: Round
    move: int  # its position in the record
    position: Position
    cards: tuple[Card, ...]
    up: Card
    chosen: Words
    better: Words
    mistake: bool
    cost: int
    seen: Seen


class ReportCard(NamedTuple):
    report: Report
    rules: int  # what each added to the net
    mistakes: int
    luck: int
    costliest: list[Grade]

    @property
    def right(self) -> int:
        return self.report.decisions - self.report.mistakes


def grades(solved: Solution, row: Round, place: int) -> list[Grade]:
    """The decisions that the player in that place made themselves."""
    return [_grade(solved, row, choice) for choice in choices(row, place)]


def _grade(solved: Solution, row: Round, choice: Choice) -> Grade:
    ruling = Ruling(solved, choice.position, choice.seen)
    lost = ruling.loss(choice.move)
    # Working out what the cards seen favour is slow, and only a mistake needs it.
    better = ruling.best if lost else Ruling(solved, choice.position).best
    hand = choice.position, choice.cards, choice.up
    names = MOVE_NAMES[choice.move], MOVE_NAMES[better]
    return Grade(row, choice.number, *hand, *names, lost > 0, round(lost * choice.bet), choice.seen)


def grade_of(solved: Solution, mistake: Mistake) -> Grade:
    """A stored grade stands, even if the move would be judged otherwise today."""
    grade = _grade(solved, mistake.play.round, choice_behind(mistake))
    return grade._replace(mistake=True, cost=mistake.cost)


def mistakes_in(solved: Solution, play: Play) -> list[Grade]:
    """As stored, once the play is graded. For many plays, prefetch `mistake_set`."""
    if not play.graded:
        return [grade for grade in grades(solved, play.round, play.place) if grade.mistake]
    stored = sorted(play.mistake_set.all(), key=lambda mistake: mistake.move)
    return [grade_of(solved, mistake) for mistake in stored]


def add(report: Report, play: Play, graded: list[Grade]) -> None:
    report.rounds += 1
    report.wagered += Record.from_json(play.round.record).bets[play.place].amount
    report.net += play.net
    report.decisions += len(graded)
    report.mistakes += sum(grade.mistake for grade in graded)
    report.cost += sum(grade.cost for grade in graded)


def report_card(solved: Solution, sitting: Sitting) -> ReportCard:
    report = Report.objects.filter(sitting=sitting).first() or Report()
    stored = sitting.mistakes.select_related("play__round").order_by("-cost")[:COSTLIEST]
    worst = [grade_of(solved, m) for m in stored if m.play.sitting_number <= report.rounds]
    span = report.rounds + 1, min(report.rounds + FRESH, sitting.rounds)
    fresh = sitting.plays.filter(sitting_number__range=span).select_related("round")
    for play in fresh:
        graded = grades(solved, play.round, play.place)
        add(report, play, graded)
        worst += [grade for grade in graded if grade.mistake]
    rules = -round(report.wagered * solved.basic_edge / 100)
    costliest = sorted(worst, key=lambda grade: -grade.cost)[:COSTLIEST]
    return ReportCard(report, rules, -report.cost, report.net - rules + report.cost, costliest)
