"""What one viewer sees that the others do not. Each piece changes only when it must, since a
change replaces its region, and with it whatever the viewer was typing or pressing."""

from typing import NamedTuple

from tables.engine.cards import PACK
from tables.engine.money import CHIP, show, signed
from tables.engine.state import Move
from tables.models import Level, Player

from .snapshot import SeatState, Snapshot, Summary
from .wording import isolated

DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000)


class Viewer(NamedTuple):
    player_id: int | None = None
    name: str = ""

    @classmethod
    def of(cls, player: Player | None) -> "Viewer":
        return cls(player.pk, player.name) if player else cls()


class Controls(NamedTuple):
    kind: str  # names a template in table/controls/
    decision: str = ""
    seat_id: int = 0
    typed: str = ""
    moves: tuple[Move, ...] = ()
    amount: int = 0
    highest: int = 0
    chips: tuple[int, ...] = ()
    summary: Summary | None = None
    link: str = ""
    hints: bool = False
    shared: bool = False


class Status(NamedTuple):
    prompt: str
    results: tuple[str, ...] = ()
    mood: str = ""
    my_turn: bool = False
    loud: bool = False  # the prompt matters more than the results above it


class HostPanel(NamedTuple):
    locked: bool
    can_deal: bool
    has_room: bool
    others: tuple[tuple[int, str, bool, bool], ...]  # seat id, name, muted, bot
    waiting_on: tuple[tuple[str, str], ...]  # decision, name


def seat_in_hand(mine: list[SeatState]) -> SeatState | None:
    """Of the seats on one device, the one that the controls are for."""
    if not mine:
        return None

    def urgency(seat: SeatState) -> tuple[bool, ...]:
        needs_chips = (seat.broke or bool(seat.game_over)) and not seat.sitting_out
        return bool(seat.moves), needs_chips, seat.awaited, seat.playing, bool(seat.placed)

    return max(mine, key=urgency)


def controls(table: Snapshot, viewer: Viewer, seat: SeatState | None) -> Controls:
    if not seat:
        return _for_a_watcher(table, viewer)
    base = Controls("wait", seat.decision, seat.id)
    if seat.moves:
        kind = "insurance" if Move.DECLINE in seat.moves else "moves"
        return base._replace(kind=kind, moves=seat.moves, hints=table.level == Level.EASY)
    shared = len(table.seats_of(viewer.player_id)) > 1
    if seat.game_over:
        return base._replace(kind="game_over", summary=seat.game_over, shared=shared)
    if seat.broke:
        return base._replace(kind="rebuy", amount=table.limits.starting_chips * CHIP, shared=shared)
    if seat.sitting_out:
        return base._replace(kind="out")
    if seat.placed:
        return base._replace(kind="placed", amount=seat.placed)
    if not seat.awaited:
        return Controls("wait")
    lowest, highest = table.limits.min_bet, min(table.limits.max_bet, seat.view.chips // CHIP)
    ready = min(max(seat.last_bet // CHIP, lowest), highest)
    first = max(n for n, value in enumerate(DENOMINATIONS[:-3]) if value <= lowest)
    chips = tuple(value for value in DENOMINATIONS[first : first + 4] if value <= highest)
    return base._replace(
        kind="bet",
        typed=str(ready),
        amount=ready,
        highest=highest,
        chips=chips if lowest < highest else (),
    )


def _for_a_watcher(table: Snapshot, viewer: Viewer) -> Controls:
    known = [row for row in table.standings if row.player_id == viewer.player_id]
    removed = any(row.removed for row in known)
    if table.closed:
        return Controls("closed", link=table.successor if known and not removed else "")
    if removed:
        return Controls("removed")
    if table.locked and not known:
        return Controls("locked")
    if not table.free_positions and not any(
        seat.view.bot or seat.player_id == viewer.player_id for seat in table.seats
    ):
        return Controls("full")
    return Controls("sit", typed=viewer.name)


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


def host_panel(table: Snapshot, mine: list[SeatState]) -> HostPanel | None:
    if not mine or mine[0].player_id != table.host_id:
        return None
    others = [s for s in table.seats if s.player_id != table.host_id and not s.leaving]
    return HostPanel(
        locked=table.locked,
        has_room=bool(table.free_positions),
        can_deal=any(seat.placed for seat in table.seats),
        others=tuple((s.id, s.view.name, s.muted, s.view.bot) for s in others),
        waiting_on=tuple((s.decision, s.view.name) for s in others if s.moves and not s.view.bot),
    )
