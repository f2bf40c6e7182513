import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand

from tables.engine.cards import ACE
from tables.management.arguments import RULES_HELP, rules_from
from tables.odds.indices import Indices, indices

_KEYS = ("kind", "total", "up", "below", "above", "index")


class Command(BaseCommand):
    help = "The Hi-Lo true count at which each play changes, and the edge at each count."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", default="{}", metavar="JSON", help=RULES_HELP)
        parser.add_argument("--json", action="store_true")

    def handle(self, **options: Any) -> None:
        found = indices(rules_from(options["rules"]))
        plays = [{key: getattr(play, key) for key in _KEYS} for play in found.plays]
        figures = {"insurance": found.insurance, "plays": plays}
        self.stdout.write(json.dumps(figures) if options["json"] else "\n".join(_lines(found)))


def _card(value: int) -> str:
    return "A" if value == ACE else str(value)


def _lines(found: Indices) -> Iterator[str]:
    if found.insurance is None:
        yield "These rules have no insurance."
    else:
        yield f"Take insurance from a true count of {found.insurance:+.1f}."
    low, high = min(found.edges), max(found.edges)
    yield f"\nPlays that change between {low:+} and {high:+}, the most valuable first:"
    yield f"{'hand':<9}{'up':>2}{'index':>7}  {'below':<11}at or above"
    for play in found.plays:
        card = _card(play.total)
        hand = f"{card},{card}" if play.kind == "pair" else f"{play.kind} {play.total}"
        moves = f"{play.below:<11}{play.above}"
        note = ", if you cannot surrender" if play.if_no_surrender else ""
        yield f"{hand:<9}{_card(play.up):>2}{play.index:>+7.1f}  {moves}{note}"
    yield "\nThe player's edge at each true count:"
    for count, edge in found.edges.items():
        yield f"{count:>+3}{edge:>+8.2f}%"
