import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.engine.errors import EngineError
from tables.engine.rules import Rules
from tables.management.arguments import RULES_HELP, rules_from
from tables.odds import decisions, side_bets
from tables.odds.chart import Chart, Rows
from tables.odds.solver import solve

_VALUES = {str(n): n for n in range(1, 11)} | {"A": 1, "11": 1} | dict.fromkeys("TJQK", 10)
MOST_OF_A_VALUE = 1_000_000


def _cards(flag: str, text: str) -> list[int]:
    words = text.upper().replace(",", " ").split()
    if not words or any(word not in _VALUES for word in words):
        raise CommandError(f"{flag} takes cards from A (or 1), 2 to 10, J, Q and K, not {text!r}.")
    return [_VALUES[word] for word in words]


def _shoe(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    counts = [int(word) for word in words if word.isdecimal() and len(word) < 8]
    if not len(words) == len(counts) == 10 or max(counts) > MOST_OF_A_VALUE:
        raise CommandError("--shoe takes ten counts, aces to tens, each from 0 to a million.")
    return counts


class Command(BaseCommand):
    help = "The house edge and chart for some rules, or the value of each move for one hand."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", default="{}", metavar="JSON", help=RULES_HELP)
        parser.add_argument("--hand", help="the player's cards, such as 10,6")
        parser.add_argument("--up", help="the dealer's up card")
        parser.add_argument("--shoe", help="ten counts, aces first, with the hand and up card in")
        parser.add_argument("--json", action="store_true")

    def handle(self, *, hand: str | None, up: str | None, **options: Any) -> None:
        rules = rules_from(options["rules"])
        shoe = None if options["shoe"] is None else _shoe(options["shoe"])
        try:
            if hand is None and up is None:
                figures, text = _whole_game(rules, shoe)
            elif hand is not None and up is not None and len(ups := _cards("--up", up)) == 1:
                figures, text = _one_hand(rules, _cards("--hand", hand), ups[0], shoe)
            else:
                raise CommandError("Give --hand with one card for --up: --hand 10,6 --up 10")
        except EngineError as error:
            raise CommandError(f"Cannot work that out: {error}.") from None
        self.stdout.write(json.dumps(figures) if options["json"] else "\n".join(text))


def _whole_game(rules: Rules, shoe: list[int] | None) -> tuple[dict[str, Any], list[str]]:
    solved = solve(rules, shoe)
    edges, chart = (
        {"optimal": solved.optimal_edge, "basic": solved.basic_edge},
        solved.chart.to_json(),
    )
    text = ["House edge: {basic:.4f}% by the chart, {optimal:.4f}% at best".format(**edges)]
    text += _chart_lines(solved.chart)
    if sides := side_bets.house_edges(rules):
        text += ["", "Side bets' house edges, from a full shoe:"]
        text += [f"{key:>12} {edge:.4f}%" for key, edge in sides.items()]
    return {"house_edge": edges, "chart": chart, "side_bets": sides}, text


def _chart_lines(chart: Chart) -> Iterator[str]:
    parts = {kind: chart.marked(kind) for kind in ("hard", "soft")} | {"pair": chart.pair}
    for name, rows in parts.items():
        yield from _grid(name, rows)
    yield from ["", "Stand, Hit, Double, sPlit, suRrender, in order of preference."]
    if chart.hit_from:
        yield "After a cell, a number says from how many cards to hit instead."
    if chart.rescue:
        yield from ["", "A doubled hand: Rescue or Stand. 16 stands for any lower total."]
        yield from _grid("total", chart.rescue)
    if chart.free:
        yield from ["", "A hand that holds only a free stake:"]
        for name, rows in chart.free.to_json().items():
            yield from _grid(name, rows)


def _grid(name: str, rows: Rows) -> Iterator[str]:
    yield from ["", f"{name:>5}" + "".join(f"{up:>4}" for up in (*range(2, 11), "A"))]
    for key, cells in rows.items():
        yield f"{'A' if key == 1 else key:>5}" + "".join(f"{cell:>4}" for cell in cells)


def _one_hand(
    rules: Rules, hand: list[int], up: int, shoe: list[int] | None
) -> tuple[dict[str, Any], list[str]]:
    position = decisions.unsplit(rules, hand, up)
    values = decisions.values_from_shoe(rules, position, shoe)
    ranked = sorted(values, key=lambda move: -values[move])
    left = decisions.behind(rules, position, shoe)
    dealer = decisions.dealer_outcomes(rules, up, left, peeked=rules.hole_card)
    text = [f"Best: {ranked[0]}", *(f"{move:>10} {values[move]:+.6f}" for move in ranked)]
    text.append("Dealer: " + ", ".join(f"{end} {p:.1%}" for end, p in dealer.items() if p > 1e-12))
    return {"ev": values, "best": ranked[0]}, text
