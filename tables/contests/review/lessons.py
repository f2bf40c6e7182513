"""One person's part in a review: the cards against their decisions, and what to do next time."""

from typing import NamedTuple

from tables.chances.match import Match
from tables.chances.verdicts import POINT, Choice, Verdict
from tables.coach.advice import explain
from tables.coach.choices import choice_behind
from tables.coach.match_advice import choice_name, estimate, reason_in_words
from tables.coach.match_grades import Moment, chance_given_up, moment_of
from tables.coach.rulings import Ruling
from tables.engine.cards import Card
from tables.engine.state import Hand
from tables.models import Bankroll, Mistake
from tables.odds.solver import Solution
from tables.words import Words

from .course import ChanceLine

COSTLIEST = 3


class Split(NamedTuple):
    """In whole points of win chance, which add up: start + decisions + cards = end."""

    start: int
    decisions: int
    cards: int  # with whatever the rivals did
    end: int

    @property
    def decisions_cost_more(self) -> bool:
        return self.decisions < min(self.cards, 0)


class SeatThen(NamedTuple):
    person: Bankroll
    chips: int  # before the bets
    bet: int | None  # none while it was sealed
    hands: tuple[Hand, ...]
    mine: bool


class Option(NamedTuple):
    name: Words
    chance: str = ""  # after it. A mistake by the chart has none
    width: float = 0  # of its bar, in percent


class Lesson(NamedTuple):
    mistake: Mistake
    number: int  # of the round
    up: Card | None  # none before the deal
    limit: int
    seats: list[SeatThen]  # those who mattered, the richest first
    chosen: Option
    better: Option
    reason: str


def split_of(line: ChanceLine) -> Split | None:
    """None if they decided nothing, or the match is from before bets were judged."""
    given_up = chance_given_up([line.person.pk]).get(line.person.pk)
    if given_up is None:
        return None
    start, lost, end = (round(each / POINT) for each in (line.start, given_up, line.end))
    return Split(start, -lost, end - start + lost, end)


def mistakes_of(person: Bankroll) -> list[Mistake]:
    """The costliest first."""
    theirs = Mistake.objects.filter(play__bankroll=person).select_related("play__round")
    return list(theirs.order_by("-given_up", "-cost", "pk"))


def lesson_from(solved: Solution, match: Match, mistake: Mistake) -> Lesson:
    moment = moment_of(mistake, match)
    if verdict := moment.verdict:
        chosen, better = _option(verdict, moment.chosen), _option(verdict, verdict.best)
        reason = reason_in_words(verdict.reason, moment.names)
    else:
        made = choice_behind(mistake)
        advice = explain(Ruling(solved, made.position, made.seen))
        chosen, better = Option(choice_name(made.move)), Option(advice.best)
        reason = advice.sentence
    up = moment.round.dealer.cards[0] if moment.round else None
    number, limit = moment.standing.round, moment.standing.limit
    return Lesson(mistake, number, up, limit, _seats(moment), chosen, better, reason)


def _option(verdict: Verdict, choice: Choice) -> Option:
    chance = verdict.chances[choice]
    return Option(choice_name(choice), estimate(chance), round(100 * chance, 1))


def _seats(moment: Moment) -> list[SeatThen]:
    """The chart looks at one hand. The win chance looks at the nearest rivals too."""
    held, shown = moment.standing.chips, {moment.seat}
    richest_first = sorted(range(len(held)), key=lambda seat: -held[seat])
    if moment.verdict:
        rivals = [seat for seat in richest_first if seat != moment.seat]
        shown |= {*rivals[: moment.standing.match.places + 1]}
        shown |= {seat for seat in rivals if seat == moment.verdict.reason.rival}

    def then(seat: int) -> SeatThen:
        dealt = moment.round.seats[seat] if moment.round else None
        bet, hands = (dealt.staked, dealt.hands) if dealt else (None, ())
        return SeatThen(moment.people[seat], held[seat], bet, hands, seat == moment.seat)

    return [then(seat) for seat in richest_first if seat in shown]
