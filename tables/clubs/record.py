"""A club's record: who has won, against whom, and on which nights."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby, permutations
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.chances.verdicts import POINT
from tables.coach.match_grades import chance_given_up
from tables.contests.ending import places_in
from tables.contests.format import format_of
from tables.history.selectors import PAGE, Page
from tables.models import Bankroll, Club, Contest, Entrant, Table
from tables.models.names import name_key
from tables.play.game import FORMATS
from tables.play.score import Place
from tables.words import Words

from .selectors import people_in

MOST_RIVALS = 8
NIGHT_ENDS = timedelta(hours=6)  # a game at one in the morning belongs to the evening before


@dataclass(eq=False)
class RecordLine:
    """One person, or as near as the site can tell."""

    first: Bankroll  # which stands for the line in forms
    latest: Bankroll  # whose name and colour it shows
    played: int = 0
    podiums: int = 0
    won: Counter[str] = field(default_factory=Counter)  # by format
    beat: Counter["RecordLine"] = field(default_factory=Counter)

    @property
    def wins(self) -> int:
        return self.won.total()

    @property
    def wins_by_kind(self) -> list[tuple[Words, int]]:
        return [(way.wins_title, self.won[kind]) for kind, way in FORMATS.items() if self.won[kind]]


class Meeting(NamedTuple):
    won: int
    lost: int


class ClubRecord(NamedTuple):
    lines: list[RecordLine]
    rivals: list[RecordLine]
    head_to_head: list[tuple[RecordLine, list[Meeting | None]]]

    @property
    def is_all_matches(self) -> bool:
        return all(kind == "match" for line in self.lines for kind in line.won)


class Played(NamedTuple):
    kind: Words
    url: str
    rounds: int
    places: tuple[Place, ...]
    given_up: tuple[tuple[Bankroll, int], ...] = ()  # points of win chance, the least first


def record_of(club: Club) -> ClubRecord:
    people = people_in(club.pk)
    bankrolls = list(people.filter(Q(rounds__gt=0) | Q(entrant__isnull=False)).order_by("pk"))
    line_of = _lines(club, bankrolls)
    placed = Entrant.objects.filter(contest__club=club, contest__in_record=True)
    in_order = placed.order_by("contest", "place")
    rows = in_order.values_list("contest", "contest__kind", "bankroll", "place")
    for (_result, kind), game in groupby(rows, key=lambda row: row[:2]):
        best: dict[RecordLine, int] = {}  # two lines that were joined may have met
        for *_same, bankroll, place in game:
            if bankroll in line_of and place:
                best.setdefault(line_of[bankroll], place)
        for line, place in best.items():
            line.played += 1
            line.podiums += place <= 3
            line.won[kind] += place == 1
        for one, other in permutations(best, 2):
            one.beat[other] += best[one] < best[other]
    lines = sorted(
        set(line_of.values()), key=lambda n: (-n.wins, -n.podiums, -n.played, n.first.pk)
    )
    regulars = sorted((line for line in lines if line.played), key=lambda n: -n.played)[
        :MOST_RIVALS
    ]
    rivals = [line for line in lines if line in regulars]
    meetings = [
        (
            one,
            [
                None if one is other else Meeting(one.beat[other], other.beat[one])
                for other in rivals
            ],
        )
        for one in rivals
    ]
    return ClubRecord(lines, rivals, meetings)


def _lines(club: Club, bankrolls: list[Bankroll]) -> dict[int, RecordLine]:
    """A device is one person under any name, unless it has held two at one table."""
    seats = Counter((one.player_id, one.table_id) for one in bankrolls)
    shared = {player for (player, table), count in seats.items() if count > 1}
    person = {
        one.pk: (
            one.player_id,
            name_key(one.given_name) if one.player_id in shared else "",
        )
        for one in bankrolls
    }
    own_name = dict(person)
    for kept, joined in club.joins.order_by("pk").values_list("kept", "joined"):
        if kept in person and joined in person:
            was, becomes = person[joined], person[kept]
            person = {pk: becomes if who == was else who for pk, who in person.items()}
    lines: dict[tuple[int, str], RecordLine] = {}
    for one in sorted(bankrolls, key=lambda one: own_name[one.pk] != person[one.pk]):
        line = lines.setdefault(person[one.pk], RecordLine(one, one))
        line.latest = one if own_name[one.pk] == person[one.pk] else line.latest
    return {pk: lines[who] for pk, who in person.items()}


def nights_of(club: Club, page: int) -> Page[tuple[date, list[Played]]]:
    most = page * PAGE + 1
    results = club.contests.exclude(result_id=None).exclude(friendly=True).order_by("-ended_at")
    contests = results.prefetch_related("entrants__bankroll")[:most]
    tables = club.tables.filter(round__isnull=False, contest=None).select_related("round")
    given_up = chance_given_up(one.bankroll_id for c in contests for one in c.entrants.all())
    games = [(one.ended_at or one.created_at, _contest(one, given_up)) for one in contests]
    games += [(table.created_at, _open_table(table)) for table in tables.order_by("-pk")[:most]]
    games.sort(key=lambda game: game[0], reverse=True)
    nights: dict[date, list[Played]] = defaultdict(list)
    for when, game in games[most - 1 - PAGE : most - 1]:
        nights[(timezone.localtime(when) - NIGHT_ENDS).date()].append(game)
    return Page(list(nights.items()), page, len(games) >= most)


def _contest(contest: Contest, given_up: dict[int, float]) -> Played:
    listed = [one for one in contest.entrants.all() if one.chips is not None]
    people = (one.bankroll for one in listed if one.bankroll_id in given_up)
    judged = [(person, round(given_up[person.pk] / POINT)) for person in people]
    return Played(
        format_of(contest).title,
        contest.result_url,
        contest.rounds_played,
        places_in(contest, listed),
        tuple(sorted(judged, key=lambda each: each[1])),
    )


def _open_table(table: Table) -> Played:
    history = reverse("table_history", args=[table.token])
    return Played(_("Open table"), history, table.rounds_dealt, ())
