"""Decisions, graded against a full shoe less the hand and the up card."""

from typing import NamedTuple

from tables.engine.cards import Card
from tables.engine.record import Record
from tables.engine.state import Move
from tables.engine.story import MOVE_NAMES
from tables.models import Mistake, Mover, Play, Report, Round, Sitting
from tables.odds.decisions import Position
from tables.odds.positions import before_each_move, hand_in_question, position_of
from tables.odds.solver import Solution

COSTLIEST = 3
FRESH = 100  # how many rounds a page will grade itself, ahead of the grader


class Grade(NamedTuple):
    round: Round
    move: int  # its position in the record
    position: Position
    cards: tuple[Card, ...]
    up: Card
    chosen: str
    better: str
    mistake: bool
    cost: int


class ReportCard(NamedTuple):
    report: Report
    rules: int  # what each added to the net
    mistakes: int
    luck: int
    costliest: list[Grade]

    @property
    def right(self) -> int:
        return self.report.decisions - self.report.mistakes


def loss(solved: Solution, position: Position, chosen: Move) -> float:
    """In first bets. Nothing, for a move that follows the chart or beats it."""
    values = solved.values(position)
    if values[chosen] >= values[solved.chart_move(position)] - 1e-12:
        return 0
    return max(values.values()) - values[chosen]


def grades(solved: Solution, row: Round, place: int) -> list[Grade]:
    """The decisions that the player in that place made themselves."""
    record, found = Record.from_json(row.record), []
    moves = zip(before_each_move(record), record.moves, row.movers, strict=False)
    for index, (round_, (seat, chosen), by) in enumerate(moves):
        if seat == place and by == Mover.PLAYER:
            position = position_of(round_, seat)
            values, lost = solved.values(position), loss(solved, position, chosen)
            names = MOVE_NAMES[chosen], MOVE_NAMES[max(values, key=values.__getitem__)]
            cards = hand_in_question(round_, seat), round_.dealer.cards[0]
            cost = round(lost * record.bets[seat].amount)
            found.append(Grade(row, index, position, *cards, *names, lost > 0, cost))
    return found


def grade_of(solved: Solution, mistake: Mistake) -> Grade:
    made = grades(solved, mistake.play.round, mistake.play.place)
    return next(grade for grade in made if grade.move == mistake.move)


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
