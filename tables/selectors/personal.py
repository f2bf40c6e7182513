"""What one viewer sees that the others do not. Each piece changes only when it must, since a
change replaces its region, and with it whatever the viewer was typing or pressing."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine.cards import PACK
from tables.engine.money import CHIP, show, signed
from tables.engine.state import Move
from tables.models import Level, Player
from tables.models.names import answering_to, without_number

from .access import Access, Bar, Known, known_at
from .snapshot import SeatState, Snapshot, Summary
from .wording import isolated

DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000)
REACTIONS = ("Nice hand!", "Ouch.", "Good luck!")


class Viewer(NamedTuple):
    player_id: int | None = None
    name: str = ""
    banned: bool = False
    chat: bool = True
    logged_out: bool = False  # its cookie no longer stands for anyone
    known: Known | None = None  # see `at`

    @classmethod
    def of(cls, player: Player | None, key: str | None = None) -> "Viewer":
        if not player:
            return cls(logged_out=bool(key))
        chat = vars(player).get("site_chat")  # from `player_with`
        return cls(player.pk, player.name, player.banned, chat is None or bool(chat))

    @property
    def stamp(self) -> str:
        """Changes when a page should be drawn again although its table has not changed."""
        return f"{self.player_id or 0}-{self.banned:d}{self.chat:d}{self.logged_out:d}"

    def at(self, table: Snapshot) -> "Viewer":
        """With what the table remembers of this device. For a watcher, that takes a query."""
        if not self.player_id:
            return self._replace(known=Known())
        known = table.devices.get(self.player_id) or self.known
        return self._replace(
            known=known or known_at(table.public_id, [self.player_id])[self.player_id]
        )


def access(table: Snapshot, viewer: Viewer) -> Access:
    return Access(
        known=viewer.at(table).known or Known(),
        banned=viewer.banned,
        closed=table.closed,
        locked=table.locked,
        chat=viewer.chat,
    )


class Named(NamedTuple):
    """A button for one of several people."""

    name: str
    value: str  # what its form posts
    amount: int = 0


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
    short_of: tuple[Move, ...] = ()
    take_backs: tuple[Named, ...] = ()
    absent: tuple[Named, ...] = ()  # the disconnected players for whom the table is waiting


class Extras(NamedTuple):
    """Above the controls: what the device's other people can do, and what needs explaining."""

    take_backs: tuple[Named, ...] = ()
    sitting_out: tuple[Named, ...] = ()
    earlier: tuple[str, ...] = ()
    note: str = ""
    logged_out: bool = False


class OwnSeat(NamedTuple):
    id: int
    name: str
    sitting_out: bool
    warning: str


class Mine(NamedTuple):
    seats: tuple[OwnSeat, ...]
    earlier: tuple[str, ...]
    may_rename: bool
    no_newcomers: str  # why not, if not


class Talk(NamedTuple):
    speakers: tuple[Named, ...] = ()
    bar: str = ""
    draft: str = ""
    reactions: tuple[str, ...] = REACTIONS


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
        asked = bool(seat.moves), needs_chips, seat.awaited
        return *asked, seat.playing, bool(seat.placed), not seat.sitting_out

    return max(mine, key=urgency)


def controls(table: Snapshot, viewer: Viewer, seat: SeatState | None) -> Controls:
    if not seat:
        return _for_a_watcher(table, viewer)
    base = Controls("wait", seat.decision, seat.id)
    if seat.moves:
        kind = "insurance" if Move.DECLINE in seat.moves else "moves"
        hints = table.level == Level.EASY
        return base._replace(kind=kind, moves=seat.moves, hints=hints, short_of=seat.short_of)
    mine = table.seats_of(viewer.player_id)
    shared = len(mine) > 1
    if seat.game_over:
        return base._replace(kind="game_over", summary=seat.game_over, shared=shared)
    if seat.broke:
        return base._replace(kind="rebuy", amount=table.limits.starting_chips * CHIP, shared=shared)
    if seat.sitting_out:
        return base._replace(kind="out", shared=shared)
    if seat.placed:
        placed = base._replace(kind="placed", amount=seat.placed, shared=shared)
        return placed._replace(take_backs=_take_backs(mine), absent=_absent(table))
    if not seat.awaited:
        return Controls("wait", absent=_absent(table) if table.in_play else ())
    lowest, highest = table.limits.min_bet, min(table.limits.max_bet, seat.view.chips // CHIP)
    again = seat.last_bet if seat.last_bet <= seat.view.chips else 0  # never all in unasked
    ready = min(max(again // CHIP, lowest), highest)
    first = max(n for n, value in enumerate(DENOMINATIONS[:-3]) if value <= lowest)
    chips = tuple(value for value in DENOMINATIONS[first : first + 4] if value <= highest)
    return base._replace(
        kind="bet",
        typed=str(ready),
        amount=ready,
        highest=highest,
        chips=chips if lowest < highest else (),
    )


def _take_backs(mine: list[SeatState]) -> tuple[Named, ...]:
    return tuple(Named(own.view.name, own.decision, own.placed) for own in mine if own.placed)


def _absent(table: Snapshot) -> tuple[Named, ...]:
    awaited = [seat for seat in table.seats if seat.awaited]
    if not all(seat.view.away for seat in awaited):
        return ()
    return tuple(Named(seat.view.name, seat.decision) for seat in awaited)


def _for_a_watcher(table: Snapshot, viewer: Viewer) -> Controls:
    may = access(table, viewer)
    names = may.known.names
    if table.closed:
        invited = names and not may._replace(closed=False).to_return()
        return Controls("closed", link=table.successor if invited else "")
    if bar := may.to_return() if names else may.to_join():
        return Controls(bar.value)
    if not table.free_positions and not any(
        seat.view.bot or seat.player_id == viewer.player_id for seat in table.seats
    ):
        return Controls("full")
    if names and not answering_to(viewer.name, names):
        return Controls("sit", typed=without_number(names[0]))
    return Controls("sit", typed=viewer.name)


def extras(table: Snapshot, viewer: Viewer, shown: Controls) -> Extras:
    mine = table.seats_of(viewer.player_id)
    if not mine:
        may = access(table, viewer)
        names = may.known.names if shown.kind == "sit" else ()
        fresh = (
            _("A new name is a new player, with new chips.") if names and not may.to_join() else ""
        )
        logged_out = viewer.logged_out and not table.closed
        return Extras(earlier=names if len(names) > 1 else (), note=fresh, logged_out=logged_out)
    out = [own for own in mine if own.sitting_out and not table.in_play and shown.kind != "out"]
    uninsured = Move.INSURE in shown.short_of
    return Extras(
        take_backs=() if shown.take_backs else _take_backs(mine),
        sitting_out=tuple(Named(own.view.name, str(own.id)) for own in out),
        note=_("You had too few chips for insurance.") if uninsured else "",
    )


def own_seats(table: Snapshot, viewer: Viewer) -> Mine | None:
    if not (mine := table.seats_of(viewer.player_id)):
        return None
    may, seated = access(table, viewer), {own.view.name for own in mine}
    bar = may.to_join()
    return Mine(
        seats=tuple(
            OwnSeat(own.id, own.view.name, own.sitting_out, leaving_costs(table, [own]))
            for own in mine
        ),
        earlier=tuple(name for name in may.known.names if name not in seated),
        may_rename=not may.to_rename(),
        no_newcomers=str(bar.label) if bar else "",
    )


def leaving_costs(table: Snapshot, leaving: list[SeatState]) -> str:
    """The question to ask first, if anything is at stake."""
    staying = [s for s in table.seats if s not in leaving and not s.leaving and not s.view.bot]
    stakes = [
        (len(leaving) > 1, _("Everyone on this device will leave.")),
        (any(own.playing for own in leaving), _("Cards in play will stand as they are.")),
        (any(own.view.host for own in leaving) and staying, _("Someone else will be the host.")),
    ]
    warnings = [words for applies, words in stakes if applies]
    return " ".join([_("Leave the table?"), *warnings]) if warnings else ""


def talk(table: Snapshot, viewer: Viewer) -> Talk | None:
    mine = table.seats_of(viewer.player_id)
    bar = access(table, viewer).to_chat()
    if bar and (mine or bar in (Bar.BANNED, Bar.REMOVED)):
        return Talk(bar=str(bar.label))
    return Talk(tuple(Named(own.view.name, str(own.id)) for own in mine)) if mine else None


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
