"""The line above the controls, and the count."""

from typing import NamedTuple

from tables.engine.cards import PACK
from tables.engine.money import CHIP, show, signed
from tables.engine.state import Move
from tables.game.snapshot import SeatState, Snapshot
from tables.models.names import isolated


class Status(NamedTuple):
    prompt: str
    results: tuple[str, ...] = ()
    mood: str = ""
    my_turn: bool = False
    loud: bool = False  # the prompt matters more than the results above it


def status(
    table: Snapshot, mine: list[SeatState], seat: SeatState | None, *, welcome: bool = False
) -> Status:
    if table.closed:
        return Status("This table has closed")
    shared = len(mine) > 1
    results = tuple(
        f"{isolated(own.view.name)}: {line}" if shared else line
        for own in mine
        for line in own.results
        if not (shared and own.placed)
    )
    net = sum(own.net for own in mine)
    mood = "" if not results else "won" if net > 0 else "lost" if net < 0 else "even"
    if welcome:
        return Status("There is a seat for you")
    name = isolated(seat.view.name) if seat else ""
    if seat and (seat.game_over or seat.broke):
        news = "Game over" if seat.game_over else "Out of chips"
        return Status(f"{news} for {name}" if shared else news, results, mood, loud=True)
    if not seat or not seat.awaited:
        return Status(_waiting(table, seat), results, mood)
    if not seat.moves:
        prompt = f"{name}, place your bet" if shared else "Place your bet"
        return Status(prompt, results, mood, loud=shared)
    if Move.DECLINE in seat.moves:
        offer = f"insure for {show(seat.view.bet // 2)}?"
        question = "take even money?" if Move.EVEN_MONEY in seat.moves else offer
        return Status(f"{name if shared else 'The dealer shows an ace'}: {question}", my_turn=True)
    hands = seat.view.hands
    number, hand = next((n, hand) for n, hand in enumerate(hands, 1) if hand.active)
    whose = f"{name}'s turn" if shared else "Your turn"
    which = f", hand {number} of {len(hands)}" if len(hands) > 1 else ""
    return Status(f"{whose}{which}: {hand.total}", my_turn=True)


def _waiting(table: Snapshot, seat: SeatState | None) -> str:
    if seat and seat.sitting_out:
        return "You are sitting out"
    names = [isolated(other.view.name) for other in table.seats if other.awaited]
    if not names:
        dealing = any(other.placed for other in table.seats)
        return "Here come the cards" if dealing else "No one is playing just now"
    who = " and ".join(names) if len(names) <= 2 else f"{len(names)} players"
    if not table.in_play:
        return f"Waiting for {who} to bet"
    return f"Waiting for {who}" + (". You play next round" if seat and not seat.playing else "")


def count(table: Snapshot, mine: list[SeatState]) -> tuple[str, str] | None:
    """The Hi-Lo running and true count, for one who has asked."""
    if not table.shoe or not any(seat.counting for seat in mine):
        return None
    shown = table.shoe.shown
    running = sum(shown[1:6]) - shown[0] - shown[9]
    decks = max(table.shoe.size - sum(shown), 1) / len(PACK)
    return signed(running * CHIP), f"{running / decks:+.1f}".replace("-", "−") if running else "0"
