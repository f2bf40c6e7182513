from argparse import ArgumentParser
from itertools import islice
from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.engine import challenge, proof
from tables.engine.errors import EngineError
from tables.management import files, jsontext

MOST_MEGABYTES = 1


class Command(BaseCommand):
    help = "Check a shoe's or a challenge's proof, with no database. See docs/fairness.md."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a downloaded proof; - reads standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            found = list(islice(jsontext.values(files.read(file, MOST_MEGABYTES)), 2))
            if len(found) != 1:
                raise EngineError("the file must hold exactly one JSON object")
            data = found[0][1]
            report = _of_a_challenge(data) if challenge.is_one(data) else _of_a_shoe(data)
        except EngineError as error:
            raise CommandError(f"The proof does not hold: {error}.") from None
        except RecursionError:  # it could be read, but not quoted
            raise CommandError("The proof does not hold: it is nested too deeply.") from None
        self.stdout.write("\n".join(report))


def _of_a_shoe(data: Any) -> list[str]:
    seeds, cards = proof.check(data)
    return [
        f"The proof holds: shoe {seeds.number}, {len(data['rounds'])} rounds, {cards} cards.",
        f"Its commitment is {seeds.commitment}. Compare it with the one that the table showed.",
        *["No player added a seed, so the server alone chose this order."]
        * (not seeds.player_seeds),
    ]


def _of_a_challenge(data: Any) -> list[str]:
    seeds, rounds = challenge.check(data)
    return [
        f"The proof holds: a challenge, with {len(data['entries'])} entries and {rounds} rounds.",
        f"Its commitment is {seeds.commitment}. Compare it with the one that its page showed.",
        "Players add no seed to a challenge, so the server alone chose these cards.",
    ]
