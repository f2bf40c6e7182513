"""A position: a round record with a `match` key, which may stop before the bets or the deal."""

import re
from typing import Any, NamedTuple

from tables.engine.errors import RecordError
from tables.engine.money import CHIP, chips
from tables.engine.record import Record, quoted, replay
from tables.engine.rules import Rules
from tables.engine.state import Bet, Round

from .match import MOST_PLAY_OFFS, MOST_ROUNDS, Match, Standing

MOST_CHIPS = 100_000
_UNDER_A_CHIP = re.compile(r"0(\.[0-9]{1,2})?")
_MATCH_KEYS = ("round", "rounds", "places")


class Position(NamedTuple):
    rules: Rules
    standing: Standing
    bets: tuple[Bet, ...] = ()
    round: Round | None = None

    @classmethod
    def from_json(cls, data: object) -> "Position":
        if not isinstance(data, dict):
            raise RecordError("a position must be a JSON object")
        return cls._read({"cards": [], "moves": []} | data)

    @classmethod
    def _read(cls, data: dict[str, Any]) -> "Position":
        seats = data.get("seats")
        if isinstance(seats, list) and all(isinstance(s, dict) and "bet" not in s for s in seats):
            return cls._before_the_bets(data)

        record = Record.from_json(data)
        standing = _standing(data.get("match"), tuple(bet.chips for bet in record.bets))
        _check_bets(standing, record.bets)
        if not (record.cards or record.moves):
            return cls(record.rules, standing, record.bets)
        round_, refused = replay(record)
        if refused:
            move = quoted(data["moves"][refused[0]])
            raise RecordError(f"the move {move} is illegal, out of turn or too late")
        return cls(record.rules, standing, record.bets, round_)

    @classmethod
    def _before_the_bets(cls, data: dict[str, Any]) -> "Position":
        # A record checks the rest, once it has bets. It has no room for a seat with under a chip.
        broke = [_UNDER_A_CHIP.fullmatch(str(seat.get("chips"))) for seat in data["seats"]]
        seats = [
            seat | {"bet": 1} | ({"chips": 1} if is_broke else {})
            for seat, is_broke in zip(data["seats"], broke, strict=True)
        ]
        record = Record.from_json(data | {"seats": seats})
        if record.cards or record.moves:
            raise RecordError('with cards or moves, every seat needs a "bet"')
        held = tuple(bet.chips for bet in record.bets)
        return cls(record.rules, _standing(data.get("match"), held))


def _standing(terms: object, held: tuple[int, ...]) -> Standing:
    if not isinstance(terms, dict):
        raise RecordError('a position needs a "match", such as {"round": 10, "rounds": 10}')
    if unknown := [key for key in terms if key not in _MATCH_KEYS]:
        raise RecordError(f'"match" takes {", ".join(_MATCH_KEYS)}, not {quoted(unknown[0])}')
    rounds = _whole(terms, "rounds", MOST_ROUNDS)
    number = _whole(terms, "round", rounds + MOST_PLAY_OFFS)
    places = _whole({"places": 1} | terms, "places", len(held))
    if max(held) > chips(MOST_CHIPS):
        raise RecordError(f"the limit is {MOST_CHIPS:,} chips a seat")
    if all(Match(rounds).is_out(amount) for amount in held):
        raise RecordError("every seat is out, so the match has ended")
    if number > rounds and len(set(held)) > 1:
        raise RecordError(f"round {number} of {rounds} is a play-off, so all seats must be level")
    return Standing(Match(rounds, places=places), number, held)


def _whole(terms: dict[str, Any], key: str, most: int) -> int:
    value = terms.get(key)
    if type(value) is not int or not 1 <= value <= most:
        raise RecordError(f'"{key}" must be a whole number from 1 to {most}, not {quoted(value)}')
    return value


def _check_bets(standing: Standing, bets: tuple[Bet, ...]) -> None:
    lowest, limit = standing.match.lowest, standing.limit
    for number, bet in enumerate(bets, 1):
        if bet.side_bets:
            raise RecordError(f'seat {number}: a match has no "side_bets"')
        if not lowest <= bet.amount <= limit:
            raise RecordError(
                f'seat {number}: "bet" must be from {lowest // CHIP} to {limit // CHIP} in round '
                f"{standing.round} of {standing.match.rounds}, not {bet.amount // CHIP}"
            )
