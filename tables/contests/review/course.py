"""How everyone's win chance moved through a finished match, and where it turned."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from tables.chances.match import Match
from tables.contests.format import format_of
from tables.contests.places import Entry, Fate, ranked
from tables.models import Bankroll, Contest, Entrant, Play, Round, Table
from tables.words import Words

from .services import stored_chances


class ChanceLine(NamedTuple):
    person: Bankroll
    place: int
    chances: dict[int, float]  # after each round, from the one before their first

    @property
    def start(self) -> float:
        return self.chances[min(self.chances)]

    @property
    def end(self) -> float:
        """1 for a winner, 0 for a loser, and between them for a win that is shared."""
        return self.chances[max(self.chances)]


class Swing(NamedTuple):
    """What one round did to one person."""

    play: Play
    before: float
    after: float

    @property
    def rise(self) -> float:
        return self.after - self.before

    @property
    def lost(self) -> int:
        return -self.play.net


class TurningPoint(NamedTuple):
    """The round that raised a winner's chance most."""

    round: Round
    play_off: int  # which, if it was one
    winner: Swing
    loser: Swing  # whose chance fell most in it


class Course(NamedTuple):
    match: Match
    rounds: int  # that were played, with any play-offs
    lines: list[ChanceLine]  # best first
    turning_point: TurningPoint | None

    @property
    def winners(self) -> list[ChanceLine]:
        return [line for line in self.lines if line.end]

    @property
    def winner_names(self) -> list[Words]:
        return [line.person.shown_name for line in self.winners]


def deciding_table(contest: Contest) -> Table:
    """A tournament's final."""
    return contest.tables.latest("pk")


def course_of(table: Table, wait: float = 0) -> Course | None:
    """For a table that has a review. None while the coach is still at work."""
    assert table.contest
    match = format_of(table.contest).match(table.contest, table)
    plays = Play.objects.filter(round__table=table).select_related("round", "bankroll")
    in_order = plays.order_by("round__number", "place")
    rounds = {row: list(dealt) for row, dealt in groupby(in_order, lambda play: play.round)}
    standings = [row.standing or row.standing_in(match) for row in rounds]
    if not (stored := stored_chances(table, standings, wait)):
        return None
    known: dict[Bankroll, dict[int, float]] = {}
    for (row, dealt), chances in zip(rounds.items(), stored, strict=True):
        for play, chance in zip(dealt, chances, strict=True):
            known.setdefault(play.bankroll, {})[row.number - 1] = chance
    lines, last = [], table.rounds_dealt
    for person, place, share in _result(table.contest, match, list(known)):
        own = known[person]
        # Once someone is dealt no more cards, their result is settled.
        line = {number: own.get(number, share) for number in range(min(own), last + 1)}
        lines.append(ChanceLine(person, place, line))
    return Course(match, last, lines, _turning_point(match, rounds, lines))


def _result(
    contest: Contest, match: Match, people: list[Bankroll]
) -> list[tuple[Bankroll, int, float]]:
    """Best first, each with their place at this table and their share of a win."""
    forfeited = Entrant.objects.filter(bankroll__in=people, fate=Fate.FORFEITED)
    fates = dict(forfeited.values_list("bankroll", "fate"))
    places = ranked(contest, (Entry(one, one.balance, fates.get(one.pk, "")) for one in people))
    level = Counter(place for place, _ in places)
    return [
        (entry.bankroll, place, min(max(match.places + 1 - place, 0) / level[place], 1))
        for place, entry in places
    ]


def _turning_point(
    match: Match, rounds: dict[Round, list[Play]], lines: list[ChanceLine]
) -> TurningPoint | None:
    line_of = {line.person: line for line in lines}

    def swing(play: Play) -> Swing:
        chances, number = line_of[play.bankroll].chances, play.round.number
        return Swing(play, chances[number - 1], chances[number])

    of_winners = (swing(p) for dealt in rounds.values() for p in dealt if line_of[p.bankroll].end)
    best = max(of_winners, key=lambda one: one.rise, default=None)
    if not best or best.rise <= 0 or all(line.end for line in lines):
        return None
    row = best.play.round
    worst = min(map(swing, rounds[row]), key=lambda one: one.rise)
    return TurningPoint(row, max(row.number - match.rounds, 0), best, worst)
