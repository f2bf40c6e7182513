import json
from argparse import ArgumentParser
from functools import lru_cache
from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.chances import win_chance
from tables.chances.outlook import Game
from tables.chances.position import Position
from tables.engine.errors import EngineError
from tables.engine.money import CHIP
from tables.engine.rules import Rules
from tables.management import files, jsontext
from tables.odds.solver import solve
from tables.words.numbers import show

MOST_MEGABYTES = 1  # for one position
DIGITS = 4


class Command(BaseCommand):
    help = "Each seat's chance of winning a match, from a position. See docs/chances.md."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one position on each line; - reads standard input")
        parser.add_argument("--json", action="store_true", help="print a JSON line for each")

    def handle(self, *, file: str, **options: Any) -> None:
        line = 0
        try:
            with files.opened(file) as opened:
                for line, data in jsontext.Reader(opened, MOST_MEGABYTES * 2**20).records():
                    self._answer(line, data, options["json"])
        except EngineError as error:
            raise CommandError(f"{file}, {error}") from None
        except RecursionError:  # it could be read, but not quoted
            raise CommandError(f"{file}, line {line}: nested too deeply") from None
        if not line:
            self.stderr.write(f"{file} holds no positions.")

    def _answer(self, line: int, data: Any, as_json: bool) -> None:
        try:
            position = Position.from_json(data)
        except EngineError as error:
            raise EngineError(f"line {line}: {error}") from None
        found = figures(_game(position.rules), position)
        self.stdout.write(json.dumps(found) if as_json else _told(line, position, found))


@lru_cache(maxsize=16)
def _game(rules: Rules) -> Game:
    return Game(solve(rules))


def figures(game: Game, position: Position) -> dict[str, Any]:
    _, standing, bets, round_ = position
    more: dict[str, Any] = {}
    if round_:
        chances = win_chance.in_play(game, standing, round_)
        if round_.waiting_for:
            moves = win_chance.of_moves(game, standing, round_, round_.waiting_for[0])
            more["moves"] = {move: round(chance, DIGITS) for move, chance in moves.items()}
    elif bets:
        chances = win_chance.before_the_deal(game, standing, bets)
    else:
        chances = win_chance.before_the_bets(game, standing)
        more["bets"] = [
            [{"bet": bet // CHIP, "chance": round(chance, DIGITS)} for bet, chance in seat.items()]
            for seat in win_chance.of_bets(game, standing, range(len(chances)))
        ]
    return {"chances": [round(chance, DIGITS) for chance in chances], **more}


def _told(line: int, position: Position, found: dict[str, Any]) -> str:
    standing = position.standing
    lines = [f"The position on line {line}: round {standing.round} of {standing.match.rounds}"]
    for seat, chance in enumerate(found["chances"]):
        lines.append(f"Seat {seat + 1} wins {chance:.1%}")
        if position.bets:
            lines[-1] += f", with {show(position.bets[seat].amount)} bet"
        elif bets := found["bets"][seat]:
            lines[-1] += ". If it bets " + ", ".join(
                "{bet}: {chance:.1%}".format(**b) for b in bets
            )
    if position.round and (moves := found.get("moves")):
        ranked = ", ".join(f"{m} {moves[m]:.1%}" for m in sorted(moves, key=lambda m: -moves[m]))
        lines.append(f"Seat {position.round.waiting_for[0] + 1} to move: {ranked}")
    return "\n  ".join(lines) + "\n\n"
