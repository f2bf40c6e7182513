"""The round record: one JSON object that holds a round. See docs/records.md."""

import json
import re
from typing import Any, NamedTuple

from .cards import VALUES, Card, card_typed
from .errors import IllegalMove, RecordError
from .money import CHIP, chips, decimal
from .round import deal, play
from .rules import MAX_SEATS, Rules
from .state import Bet, Move, Round, SideStake

_AMOUNT = re.compile(r"([0-9]{1,30})(?:\.([0-9]{1,2})0*)?")
_MOVES = {move.value: move for move in Move}


class Record(NamedTuple):
    rules: Rules
    bets: tuple[Bet, ...]
    cards: tuple[Card, ...]
    moves: tuple[tuple[int, Move], ...]  # seats counted from 0

    @classmethod
    def of(cls, round_: Round) -> "Record":
        moves = tuple((e.seat, e.move) for e in round_.events if e.move and e.seat is not None)
        return cls(round_.rules, tuple(seat.bet for seat in round_.seats), round_.cards, moves)

    @classmethod
    def from_json(cls, data: object) -> "Record":
        if not isinstance(data, dict):
            raise RecordError("a round record must be a JSON object")
        seats = _listed(data, "seats")
        if not 1 <= len(seats) <= MAX_SEATS:
            raise RecordError(f'"seats" must list 1 to {MAX_SEATS} seats, not {len(seats)}')
        rules = Rules.from_json(data.get("rules", {}))
        return cls(
            rules,
            tuple(_bet(seat, number, rules) for number, seat in enumerate(seats, 1)),
            tuple(_card(card, rules) for card in _listed(data, "cards")),
            tuple(_move(move) for move in _listed(data, "moves")),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_json(),
            "seats": [_seat_json(bet) for bet in self.bets],
            "cards": list(self.cards),
            "moves": [[seat + 1, move.value] for seat, move in self.moves],
        }


class Replay(NamedTuple):
    round: Round
    refused: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        if not self.round.finished:
            return {"finished": False, "refused": list(self.refused)}
        return {
            "finished": True,
            "chips": [decimal(seat.chips) for seat in self.round.seats],
            "dealer": list(self.round.dealer.cards),
            "refused": list(self.refused),
        }


def replay(record: Record) -> Replay:
    round_, refused = deal(record.rules, record.bets, record.cards), []
    for position, (seat, move) in enumerate(record.moves):
        try:
            round_ = play(round_, seat, move, record.cards)
        except IllegalMove:
            refused.append(position)
    return Replay(round_, tuple(refused))


def as_printed(expected: Any) -> Any:
    """A record's `expect`, with its cards and amounts spelt as `Replay.to_json` spells them."""
    if not isinstance(expected, dict):
        return expected
    tidy = dict(expected)
    if isinstance(cards := tidy.get("dealer"), list):
        tidy["dealer"] = [card_typed(str(card)) or card for card in cards]
    if isinstance(held := tidy.get("chips"), list):
        tidy["chips"] = [text if (n := _amount(text)) is None else decimal(n) for text in held]
    return tidy


def quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:80]


def _listed(data: dict[str, Any], key: str) -> list[Any]:
    value = data.get(key)
    if not isinstance(value, list):
        raise RecordError(f'"{key}" must be a list' if key in data else f'"{key}" is missing')
    return value


def _amount(value: object) -> int | None:
    if isinstance(value, float) and not (value.is_integer() and value < 2**53):
        return None
    match = _AMOUNT.fullmatch(str(value).strip())
    return chips(int(match[1])) + int((match[2] or "").ljust(2, "0")) if match else None


def _seat_json(bet: Bet) -> dict[str, Any]:
    seat: dict[str, Any] = {"chips": decimal(bet.chips), "bet": bet.amount // CHIP}
    if bet.side_bets:
        seat["side_bets"] = {side.key: side.stake // CHIP for side in bet.side_bets}
    return seat


def _bet(seat: object, number: int, rules: Rules) -> Bet:
    if not isinstance(seat, dict):
        raise RecordError(f'seat {number} must be like {{"chips": "100.00", "bet": 10}}')
    held, amount = _amount(seat.get("chips")), _amount(seat.get("bet"))
    if held is None:
        raise RecordError(
            f'seat {number}: "chips" must be a whole number or a string such as "107.50", '
            f"not {quoted(seat.get('chips'))}"
        )
    if not amount or amount % CHIP:
        raise RecordError(
            f'seat {number}: "bet" must be a whole number from 1 up, not {quoted(seat.get("bet"))}'
        )
    if amount > held:
        raise RecordError(f'seat {number}: "bet" is more than its {decimal(held)} chips')
    sides = _side_bets(seat.get("side_bets", {}), f'seat {number}: "side_bets"', rules, amount)
    if amount + sum(side.stake for side in sides) > held:
        raise RecordError(
            f'seat {number}: "bet" and "side_bets" come to more than its {decimal(held)} chips'
        )
    return Bet(held, amount, sides)


def _side_bets(placed: object, where: str, rules: Rules, bet: int) -> tuple[SideStake, ...]:
    if not isinstance(placed, dict):
        raise RecordError(f'{where} must be like {{"pairs": 5}}, not {quoted(placed)}')
    offered, stakes = dict(rules.side_bets), {}
    for key, value in placed.items():
        if key not in offered:
            raise RecordError(f"{where} has {quoted(key)}, which the rules do not offer")
        stake = _amount(value)
        if not stake or stake % CHIP or stake > bet:
            raise RecordError(
                f'{where} must give "{key}" a whole number from 1 up to the bet of '
                f"{bet // CHIP}, not {quoted(value)}"
            )
        stakes[key] = stake
    return tuple(SideStake(key, stakes[key]) for key in offered if key in stakes)


def _card(card: object, rules: Rules) -> Card:
    if isinstance(card, str) and (known := card if card in VALUES else card_typed(card)):
        if known[0] not in rules.hooks.ranks:
            raise RecordError(f'{quoted(card)} is a ten, and a "{rules.variant}" pack has none')
        return known
    raise RecordError(f"{quoted(card)} is no card: give a rank (A 2-9 T J Q K), then s h d or c")


def _move(entry: object) -> tuple[int, Move]:
    match entry:
        case [int(seat), str(name)] if not isinstance(seat, bool):
            # "Hit", or "even money" with a space
            if move := _MOVES.get(name) or _MOVES.get(re.sub("[ -]", "_", name.strip().lower())):
                return seat - 1, move
    raise RecordError(f"{quoted(entry)} is no move: give [seat, move], with {', '.join(Move)}")
