import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.engine.errors import EngineError
from tables.engine.record import Record, Replay, as_printed, replay
from tables.engine.state import Bet
from tables.management import files, jsontext
from tables.words import story
from tables.words.numbers import show
from tables.words.side_bets import NAMES

MOST_MEGABYTES = 1  # for one record


class Command(BaseCommand):
    help = "Play round records through the engine. See docs/records.md."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record on each line; - reads standard input")
        parser.add_argument("--json", action="store_true", help="print a JSON line for each")
        parser.add_argument("--check", action="store_true", help="fail if an `expect` is not met")

    def handle(self, *, file: str, check: bool, **options: Any) -> None:
        played = wrong = 0
        try:
            with files.opened(file) as opened:
                for line, data in jsontext.Reader(opened, MOST_MEGABYTES * 2**20).records():
                    played += 1
                    wrong += not self._play(line, data, options["json"])
        except EngineError as error:
            raise CommandError(f"{file}, {error}") from None
        except RecursionError:  # it could be read, but not quoted
            raise CommandError(f"{file}, line {line}: nested too deeply") from None
        if not played:
            self.stderr.write(f"{file} holds no rounds.")
        if check and wrong:
            raise CommandError(f"{wrong} of {played} rounds did not end as expected.")

    def _play(self, line: int, data: Any, as_json: bool) -> bool:
        try:
            record = Record.from_json(data)
            result = replay(record)
        except EngineError as error:
            raise EngineError(f"line {line}: {error}") from None
        ending = result.to_json()
        self.stdout.write(json.dumps(ending) if as_json else _told(line, record, result))
        as_expected: bool = as_printed(data.get("expect", ending)) == ending
        if not as_expected:
            self.stderr.write(f"line {line}: expected {json.dumps(data['expect'])}")
        return as_expected


def _told(line: int, record: Record, result: Replay) -> str:
    round_ = result.round
    seats = {f"Seat {number}": seat for number, seat in enumerate(round_.seats, 1)}
    lines = [f"{name} bets {_stakes(seat.bet)}" for name, seat in seats.items()]
    lines += [sentence for event in round_.events for sentence in story.tell(event, list(seats))]
    for position in result.refused:
        index, move = record.moves[position]
        lines.append(f"Refused: move {position}, seat {index + 1} {move}")
    if round_.finished:
        lines += [f"{name} ends with {show(seat.chips)}" for name, seat in seats.items()]
    else:
        lines.append("The moves stop before the round ends")
    return "\n  ".join([f"The round on line {line}", *(f"{text}." for text in lines)]) + "\n\n"


def _stakes(bet: Bet) -> str:
    sides = (f"{show(side.stake)} on {NAMES[side.key]}" for side in bet.side_bets)
    return ", and ".join([show(bet.amount), *sides])
