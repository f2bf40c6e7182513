import random
from argparse import ArgumentParser
from collections import Counter, defaultdict
from itertools import islice
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from tables.management.arguments import RULES_HELP, rules_from
from tables.odds.side_bets import house_edges
from tables.odds.simulation import estimate, results
from tables.odds.solver import solve


class Command(BaseCommand):
    help = "Play the chart through the real engine, and compare the result with the computed edge."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", default="{}", metavar="JSON", help=RULES_HELP)
        parser.add_argument("--rounds", required=True, metavar="N")
        parser.add_argument("--seed", type=int, help="the same seed gives the same result")

    def handle(self, *, seed: int | None, **options: Any) -> None:
        rules, digits = (
            rules_from(options["rules"]),
            str(options["rounds"]).replace(",", "").strip(),
        )
        if not digits.isdecimal() or len(digits) > 12 or (rounds := int(digits)) < 2:
            raise CommandError("--rounds takes a whole number from 2 to 999,999,999,999.")
        solved = solve(rules)
        seats = islice(results(rules, solved.chart, random.Random(seed).randrange), rounds)
        nets: Counter[int] = Counter()
        side_nets: dict[str, Counter[int]] = defaultdict(Counter)
        for seat in tqdm(seats, total=rounds, unit=" rounds", leave=False, mininterval=0.5):
            nets[seat.net - seat.side_net] += 1
            for side in seat.side_bets:
                side_nets[side.key][side.net] += 1
        say = self.stdout.write
        say(_compared(nets, solved.basic_edge))
        for key, edge in house_edges(rules).items():
            say(f"\nSide bet: {key}\n{_compared(side_nets[key], edge)}")
        if rules.penetration:
            say('The computed edge is for a shuffle every round: compare with "penetration": 0.')


def _compared(nets: Counter[int], computed: float) -> str:
    edge, error = estimate(nets.elements())
    low, high = edge - 1.96 * error, edge + 1.96 * error
    inside = "inside" if low <= computed <= high else "outside"
    return (
        f"Simulated edge: {edge:.3f}% over {nets.total():,} rounds\n"
        f"95% confidence interval: {low:.3f}% to {high:.3f}%\n"
        f"Computed edge: {computed:.3f}%, {inside} the interval"
    )
