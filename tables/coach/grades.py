"""Decisions, graded and added up."""

from typing import NamedTuple

from tables.chances.verdicts import Verdict
from tables.engine.cards import Card
from tables.engine.record import Record
from tables.models import Mistake, Play, Report, Round, Sitting
from tables.odds.decisions import Position
from tables.odds.solver import Solution
from tables.words import Words
from tables.words.hands import MOVE_NAMES

from .choices import Choice, choice_behind, choices
from .count import Seen
from .match_advice import choice_name, points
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


class ChanceGrade(NamedTuple):
    """A mistake by the win chance. A bet has no cards."""

    round: Round
    cards: tuple[Card, ...]
    up: Card
    chosen: Words
    better: Words
    points: str


class ReportCard(NamedTuple):
    report: Report
    rules: int  # what each added to the net
    mistakes: int
    luck: int
    costliest: list[Grade | ChanceGrade]

    @property
    def right(self) -> int:
        return self.report.decisions - self.report.mistakes


def grades(solved: Solution, row: Round, place: int) -> list[Grade]:
    """The moves that the player in that place made themselves, by the chart."""
    return [_grade(solved, row, choice) for choice in choices(row, place)]


def _grade(solved: Solution, row: Round, choice: Choice) -> Grade:
    ruling = Ruling(solved, choice.position, choice.seen)
    lost = ruling.loss(choice.move)
    # Working out what the cards seen favour is slow, and only a mistake needs it.
    better = ruling.best if lost else Ruling(solved, choice.position).best
    hand = choice.position, choice.cards, choice.up
    names = MOVE_NAMES[choice.move], MOVE_NAMES[better]
    return Grade(row, choice.number, *hand, *names, lost > 0, round(lost * choice.bet), choice.seen)


def mistakes_among(graded: list[Grade]) -> list[Mistake]:
    """Unsaved."""
    return [Mistake(move=grade.move, cost=grade.cost) for grade in graded if grade.mistake]


def grade_of(solved: Solution, mistake: Mistake) -> Grade | ChanceGrade:
    """A stored grade stands, even if the move would be judged otherwise today."""
    row = mistake.play.round
    if not mistake.verdict:
        grade = _grade(solved, row, choice_behind(mistake))
        return grade._replace(mistake=True, cost=mistake.cost)
    better, lost = choice_name(Verdict.from_json(mistake.verdict).best), points(mistake.given_up)
    if mistake.move is None:
        bet = Record.from_json(row.record).bets[mistake.play.place].amount
        return ChanceGrade(row, (), "", choice_name(bet), better, lost)
    made = choice_behind(mistake)
    return ChanceGrade(row, made.cards, made.up, choice_name(made.move), better, lost)


def mistakes_in(solved: Solution, play: Play) -> list[Grade | ChanceGrade]:
    """As stored, once the play is graded. For many plays, prefetch `mistake_set`."""
    if play.graded:
        stored = sorted(play.mistake_set.all(), key=lambda one: (one.move is not None, one.move))
        return [grade_of(solved, mistake) for mistake in stored]
    if play.round.match:  # only the grader asks for win chances
        return []
    return [grade for grade in grades(solved, play.round, play.place) if grade.mistake]


def add(report: Report, play: Play, moves: int, mistakes: list[Mistake]) -> None:
    report.rounds += 1
    bet = Record.from_json(play.round.record).bets[play.place]
    report.wagered += bet.amount
    if bet.side_bets:
        report.side_wagered += sum(side.stake for side in bet.side_bets)
        report.side_net += play.round.replayed().seats[play.place].side_net
    report.net += play.net
    report.decisions += moves
    report.mistakes += sum(mistake.move is not None for mistake in mistakes)
    report.cost += sum(mistake.cost for mistake in mistakes)
    if play.round.match:
        report.bets += play.place not in play.round.automatic_bets
        report.given_up = (report.given_up or 0) + sum(mistake.given_up for mistake in mistakes)


def report_card(solved: Solution, sitting: Sitting) -> ReportCard:
    report = Report.objects.filter(sitting=sitting).first() or Report()
    order = ["-cost"] if report.given_up is None else ["-given_up", "-cost"]
    stored = sitting.mistakes.select_related("play__round").order_by(*order)[:COSTLIEST]
    worst = [mistake for mistake in stored if mistake.play.sitting_number <= report.rounds]
    span = report.rounds + 1, min(report.rounds + FRESH, sitting.rounds)
    fresh = sitting.plays.filter(sitting_number__range=span, round__match__isnull=True)
    for play in fresh.select_related("round"):
        graded = grades(solved, play.round, play.place)
        add(report, play, len(graded), mistakes := mistakes_among(graded))
        for mistake in mistakes:
            mistake.play = play
        worst += mistakes
    rules = -round(report.wagered * solved.basic_edge / 100)
    worst.sort(key=lambda mistake: (-mistake.given_up, -mistake.cost))
    costliest = [grade_of(solved, mistake) for mistake in worst[:COSTLIEST]]
    luck = report.net - report.side_net - rules + report.cost
    return ReportCard(report, rules, -report.cost, luck, costliest)
