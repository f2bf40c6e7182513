"""Rounds written as they would be told aloud."""

from tables.engine.money import chips
from tables.engine.record import Record, replay
from tables.engine.rules import Rules
from tables.engine.state import Bet, Move


def stack(cards):
    """ "A 9 Kh" is an ace, a nine and the king of hearts. A card with no suit is a spade."""
    return tuple(card if len(card) == 2 else card + "s" for card in cards.split())


def play(cards, moves="", *, bet=10, holding=100, seats=1, **rules):
    """Moves are "hit stand" for the first seat, or "2:hit" for another. All must be legal."""
    parsed = []
    for word in moves.split():
        seat, _, move = word.rpartition(":")
        parsed.append((int(seat or 1) - 1, Move(move)))
    bets = (Bet(chips(holding), chips(bet)),) * seats
    round_, refused = replay(Record(Rules(**rules), bets, stack(cards), tuple(parsed)))
    assert not refused
    return round_
