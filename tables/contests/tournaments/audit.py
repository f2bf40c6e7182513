"""Checks a tournament's draw, and who went through. Its places are checked as any contest's."""

from collections import Counter
from collections.abc import Iterator

from tables.contests.audit import by_their_rounds
from tables.models import Contest, Entrant, Table
from tables.models.tables import FINAL

from .draw import plan_for
from .selectors import in_order, tables_of, tournaments


def faults() -> Iterator[str]:
    for tournament in tournaments().iterator():
        for fault in _faults_of(tournament):
            yield f"{tournament} {fault}"


def _faults_of(tournament: Contest) -> Iterator[str]:
    tables = tables_of(tournament)
    if not tables:
        yield from ["has started with no draw"] if tournament.started_at else []
        return
    heats = [table for table in tables if table.heat != FINAL]
    yield from _draw(tournament, heats)
    if len(heats) < len(tables):
        yield from _final(tournament, heats)
    people = tournament.entrants.filter(counted=True, bankroll__bot=False)
    places = Counter(people.values_list("bankroll__player"))
    if not tournament.ended_at and max(places.values(), default=0) > 1:  # or a later log-in did it
        yield "has someone with two places"
    if tournament.ended_at and not all(table.closed_at for table in tables):
        yield "has ended with a table still open"


def _draw(tournament: Contest, heats: list[Table]) -> Iterator[str]:
    in_heats = tournament.entrants.exclude(heat=0)
    sizes = Counter(in_heats.filter(late=False).values_list("bankroll__table", flat=True))
    drawn = [sizes[table.pk] for table in heats]
    plan = plan_for(sum(drawn), tournament.terms.seats)
    due = [(number + 1, plan.through) for number in range(plan.heats)] if plan else None
    if [(table.heat, table.places) for table in heats] != due or max(drawn) - min(drawn) > 1:
        yield "was not drawn as its number of players requires"
    badges = list(in_heats.values_list("bankroll__colour", flat=True))
    if len(set(badges)) < len(badges):
        yield "has two players with one badge"


def _final(tournament: Contest, heats: list[Table]) -> Iterator[str]:
    if not all(table.closed_at for table in heats):
        yield "began its final before every heat had ended"
        return
    due = set()
    for table in heats:
        entries = by_their_rounds(tournament, tournament.entrants.filter(bankroll__table=table))
        finishers = in_order(tournament, list(entries), table.places)
        due |= {one.entrant_id for one in finishers if one.through}
    finalists = tournament.entrants.filter(heat=0).select_related("came_from__bankroll", "bankroll")
    same_people = all(one.came_from and _is_the_same(one, one.came_from) for one in finalists)
    if not same_people or due != {one.came_from_id for one in finalists}:
        yield "has a final of others than those who went through"


def _is_the_same(one: Entrant, other: Entrant) -> bool:
    now, then = one.bankroll, other.bankroll
    return now.colour == then.colour and (now.bot or now.player_id == then.player_id)
