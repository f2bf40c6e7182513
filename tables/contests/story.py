"""The story of a finished contest."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.coach.solutions import solution
from tables.common.charts import Chart, Series, chart
from tables.models import Bankroll, Placing, Play, Result

from .titles import Titles, titles

MOST_LINES = 7


class Decider(NamedTuple):
    """The round in which the winner took the lead, and kept it."""

    winner: Bankroll
    play: Play


class Story(NamedTuple):
    chart: Chart | None
    decider: Decider | None
    titles: Titles | None  # none while the coach is still at work
    colours_repeat: bool = False  # so its lines need dashes too


def story_of(result: Result) -> Story:
    placings = list(result.placings.select_related("bankroll__player", "bankroll__table"))
    if not placings:
        return Story(None, None, Titles(None, None, None))
    race = _race(result, placings)
    lines = [
        Series(row.bankroll.shown_name, race[row.bankroll_id], row.bankroll.colour)
        for row in placings[:MOST_LINES]
    ]
    end = _("Round %(number)s") % {"number": result.rounds}
    solved = solution(placings[0].bankroll.table.rules, for_play=True)
    return Story(
        chart(lines, rounds=result.rounds, start=_("Start"), end=end),
        _decider(placings, race),
        titles(result, [row.bankroll for row in placings], solved) if solved else None,
        len({line.colour for line in lines}) < len(lines),
    )


def _race(result: Result, placings: list[Placing]) -> dict[int, list[tuple[int, int]]]:
    """Each entrant's chips after each round, from the one before their first."""
    plays = Play.objects.filter(bankroll__placing__result=result).order_by("pk")
    race: dict[int, list[tuple[int, int]]] = {}
    for bankroll, number, chips, net in plays.values_list(
        "bankroll", "round__number", "balance", "bankroll_net"
    ):
        race.setdefault(bankroll, [(number - 1, chips - net)]).append((number, chips))
    return {row.bankroll_id: race.get(row.bankroll_id, [(0, row.chips)]) for row in placings}


def _decider(placings: list[Placing], race: dict[int, list[tuple[int, int]]]) -> Decider | None:
    winners = [row.bankroll for row in placings if row.place == 1]
    if len(winners) != 1:
        return None
    (winner,), decided = winners, None
    rivals = [dict(race[row.bankroll_id]) for row in placings[1:] if not row.bankroll.forfeited]
    for number, chips in reversed(race[winner.pk][1:]):
        if any(rival.get(number, 0) >= chips for rival in rivals):
            break
        decided = number
    play = winner.plays.filter(round__number=decided or 0).select_related("round").first()
    return Decider(winner, play) if play else None
