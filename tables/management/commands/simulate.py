import random
from argparse import ArgumentParser
from itertools import islice
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from tables.management.arguments import RULES_HELP, rules_from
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
        nets = islice(results(rules, solved.chart, random.Random(seed).randrange), rounds)
        edge, error = estimate(
            tqdm(nets, total=rounds, unit=" rounds", leave=False, mininterval=0.5)
        )
        low, high = edge - 1.96 * error, edge + 1.96 * error
        say = self.stdout.write
        say(f"Simulated edge: {edge:.3f}% over {rounds:,} rounds")
        say(f"95% confidence interval: {low:.3f}% to {high:.3f}%")
        inside = "inside" if low <= solved.basic_edge <= high else "outside"
        say(f"Computed edge: {solved.basic_edge:.3f}%, {inside} the interval")
        if rules.penetration:
            say('The computed edge is for a shuffle every round: compare with "penetration": 0.')
