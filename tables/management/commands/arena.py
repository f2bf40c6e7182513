import json
from argparse import ArgumentParser
from contextlib import ExitStack, closing
from typing import Any

import numpy as np
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from tables.chances.arena import interval, play_match
from tables.chances.bots import BOTS, Player
from tables.chances.match import MOST_ROUNDS, Match
from tables.chances.outlook import Game
from tables.engine.rules import MAX_SEATS
from tables.management.arguments import RULES_HELP, rules_from
from tables.management.programs import Program
from tables.odds.solver import solve

MOST_MATCHES = 10_000_000


def _count(flag: str, text: object, most: int) -> int:
    digits = str(text).replace(",", "").strip()
    if not digits.isdecimal() or len(digits) > 12 or not 1 <= int(digits) <= most:
        raise CommandError(f"{flag} takes a whole number from 1 to {most:,}.")
    return int(digits)


class Command(BaseCommand):
    help = "Play matches between bots and your own programs. See docs/arena.md."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = f"{', '.join(BOTS)}, or a program's command line in quotes"
        parser.add_argument("players", nargs="+", metavar="PLAYER", help=who)
        parser.add_argument("--matches", default=1000, metavar="N", help="1,000 by default")
        parser.add_argument("--rounds", default=10, metavar="N", help="in each; 10 by default")
        parser.add_argument("--rules", default="{}", metavar="JSON", help=RULES_HELP)
        parser.add_argument("--seed", type=int, metavar="N", help="the same seed repeats a run")
        parser.add_argument("--json", action="store_true")

    def handle(self, *, players: list[str], seed: int | None, **options: Any) -> None:
        if not 2 <= len(players) <= MAX_SEATS:
            raise CommandError(f"A match takes 2 to {MAX_SEATS} players, not {len(players)}.")
        matches = _count("--matches", options["matches"], MOST_MATCHES)
        match = Match(_count("--rounds", options["rounds"], MOST_ROUNDS))
        game = Game(solve(rules_from(options["rules"])))
        # Each bot has dice of its own, so that changing a player leaves the shoes as they were.
        cards, *dice = np.random.default_rng(seed and seed % 2**128).spawn(1 + len(players))

        wins = np.zeros(len(players))
        with ExitStack() as programs:
            seated: list[Player] = []
            for number, (name, own) in enumerate(zip(players, dice, strict=True), 1):
                if bot := BOTS.get(name.lower()):
                    seated.append(bot(game, own))
                else:
                    program = Program(f"Player {number} ({name})", name, game.solution)
                    seated.append(programs.enter_context(closing(program)))
            with tqdm(range(matches), unit=" matches", leave=False, disable=None) as progress:
                for _ in progress:
                    wins += play_match(game.rules, match, seated, cards)

        shares = (wins / matches).tolist()
        if options["json"]:
            self.stdout.write(json.dumps({"wins": shares}))
            return
        self.stdout.write(f"Matches: {matches:,}. Rounds in each: {match.rounds}.")
        self.stdout.write(f"{'wins':>6}  {'95% interval':^16}  player")
        for name, share in zip(players, shares, strict=True):
            low, high = interval(share, matches)
            self.stdout.write(f"{share:6.1%}  {low:6.1%} to {high:6.1%}  {name}")
