"""An outside program as a player in the arena. docs/arena.md gives what it reads and answers."""

import json
import queue
import re
import shlex
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

from django.core.management import CommandError

from tables.chances.match import Standing
from tables.engine.money import CHIP, chips
from tables.engine.moves import legal_moves
from tables.engine.state import Hand, Move, Round, Seat
from tables.odds.positions import position_of
from tables.odds.solver import Solution

SECONDS_TO_ANSWER, SECONDS_TO_END = 5, 1
LONGEST_ANSWER = 200  # bytes
_WHOLE_NUMBER = re.compile(r"([0-9]+)(\.0*)?")


class Program:
    """Started once, with no shell. `close` must be called."""

    def __init__(self, name: str, command: str, solution: Solution) -> None:
        self.name, self.solution = name, solution
        try:
            words = command.strip() if sys.platform == "win32" else shlex.split(command)
            if not words:
                raise ValueError("the command is empty")
            self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"{name} cannot be started: {getattr(error, 'strerror', None) or error}. "
                "A player is rookie, regular, master, or a program's command line in quotes."
            ) from None
        self._questions: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._converse, daemon=True).start()

    def bet(self, standing: Standing, seat: int) -> int:
        question = {"ask": "bet", **_match_in_view(standing, seat)}
        answer, lowest, highest = self._ask(question), question["lowest"], question["highest"]
        if not (number := _WHOLE_NUMBER.fullmatch(answer)) or not (
            lowest <= int(number[1]) <= highest
        ):
            wanted = f"a whole number from {lowest} to {highest}"
            self._stop(f"answered {answer!r}, which is not {wanted}", question)
        return chips(int(number[1]))

    def move(self, standing: Standing, round_: Round, seat: int) -> Move:
        legal = legal_moves(round_, seat)
        question = {
            "ask": "move",
            "legal": legal,
            "chart": self.solution.chart_move(position_of(round_, seat)),
            **_match_in_view(standing, seat),
            "hand": round_.turn[1] if round_.turn else 0,
            "dealer": round_.dealer.cards,
            "bets": [_number(each.bet.amount) for each in round_.seats],
            "seats": [_seat_in_view(each) for each in round_.seats],
        }
        answer = self._ask(question)
        if (move := answer.strip('"').lower()) not in legal:  # a JSON string will do
            self._stop(f"answered {answer!r}, which is not one of {', '.join(legal)}", question)
        return Move(move)

    def close(self) -> None:
        self._questions.put("")
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(SECONDS_TO_END)
        self.process.kill()
        self.process.wait()

    def _converse(self) -> None:
        """In a thread, since a program can block our writing as well as our reading."""
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError), self.process.stdout as answers, self.process.stdin as questions:
            for question in iter(self._questions.get, ""):
                questions.write(question.encode())
                questions.flush()
                self._answers.put(answers.readline(LONGEST_ANSWER + 1))
        self._answers.put(b"")

    def _ask(self, question: dict[str, Any]) -> str:
        self._questions.put(json.dumps(question) + "\n")
        try:
            line = self._answers.get(timeout=SECONDS_TO_ANSWER)
        except queue.Empty:
            late = f"took over {SECONDS_TO_ANSWER} seconds to answer. Does it flush each line?"
            self._stop(late, question)
        if not line:
            self._stop("ended without answering", question)
        if len(line) > LONGEST_ANSWER:
            self._stop(f"answered with a line of over {LONGEST_ANSWER} bytes", question)
        return line.decode("utf-8-sig", errors="replace").strip()

    def _stop(self, fault: str, question: dict[str, Any]) -> NoReturn:
        raise CommandError(f"{self.name} {fault}\nThe question was: {json.dumps(question)}")


def _number(amount: int) -> float:
    return amount / CHIP if amount % CHIP else amount // CHIP


def _match_in_view(standing: Standing, seat: int) -> dict[str, Any]:
    return {
        "seat": seat,
        "round": standing.round,
        "rounds": standing.match.rounds,
        "lowest": _number(standing.match.lowest),
        "highest": _number(standing.highest(seat)),
        "chips": [_number(held) for held in standing.chips],
    }


def _seat_in_view(seat: Seat) -> dict[str, Any]:
    return {"insurance": _number(seat.insurance), "hands": [*map(_hand_in_view, seat.hands)]}


def _hand_in_view(hand: Hand) -> dict[str, Any]:
    return {
        "cards": hand.cards,
        "total": hand.total.points,
        "soft": hand.total.soft,
        "stake": _number(hand.stake),
        **({"free": _number(hand.free)} if hand.free else {}),
        "surrendered": hand.surrendered,
        "paid": hand.outcome is not None,
    }
