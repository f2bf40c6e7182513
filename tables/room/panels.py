"""What one viewer has in the side panel."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.engine.rules import MAX_SEATS
from tables.models import BotLevel
from tables.play.access import BEFORE_REMOVING, Bar
from tables.play.feed import REACTIONS
from tables.play.game import Act
from tables.play.view import SeatState, View
from tables.play.viewer import Viewer
from tables.words import Words

from .controls import Named

# What each button posts, and what it says.
REACTIONS_TO_POST = tuple((reaction, gettext_lazy(reaction)) for reaction in REACTIONS)


class OwnSeat(NamedTuple):
    id: int
    name: Words
    sitting_out: bool
    warning: str


class Mine(NamedTuple):
    seats: tuple[OwnSeat, ...]
    earlier: tuple[str, ...]
    may_rename: bool
    no_newcomers: str  # why not, if not
    may_sit_out: bool = True


class Talk(NamedTuple):
    speakers: tuple[Named, ...] = ()
    bar: str = ""
    draft: str = ""
    nameless: bool = False  # a watcher who has yet to give a name
    reactions: tuple[tuple[str, Words], ...] = ()


class Other(NamedTuple):
    """Someone whom the host can act on."""

    id: int | str  # a seat's, or "w" and a watcher's
    name: Words
    muted: bool
    bot: bool
    may_free: bool = False  # they are not here, and their seat is not kept

    @property
    def before_removing(self) -> str:
        return BEFORE_REMOVING % {"name": self.name}


class Beginner(NamedTuple):
    seat_id: int
    name: Words
    colour: int
    hinted: bool


class Awaited(NamedTuple):
    decision: str
    name: Words


class Hurry(NamedTuple):
    """The host's buttons that come and go with each turn."""

    can_deal: bool
    waiting_on: tuple[Awaited, ...]


class HostPanel(NamedTuple):
    locked: bool
    has_room: bool
    others: tuple[Other, ...]
    removed: tuple[Named, ...] = ()
    more_seats: int = 0  # how many there would be with one added, if one may be
    before_closing: str = ""
    chances: bool | None = None  # whether they are shown. None, unless it is a match
    bot_level: str = BotLevel.REGULAR


def own_seats(table: View, viewer: Viewer) -> Mine | None:
    if not table.has_company or not (mine := table.seats_of(viewer.player_id)):
        return None
    may, seated = viewer.access(table), {str(own.view.name) for own in mine}
    bar = may.to_join()

    def warning(own: SeatState) -> str:
        return leaving_costs(table, [own]) if len(mine) > 1 else ""  # one seat leaves by the bar

    return Mine(
        seats=tuple(OwnSeat(own.id, own.view.name, own.sitting_out, warning(own)) for own in mine),
        earlier=tuple(name for name in may.known.names if name not in seated),
        may_rename=not (may.to_rename() or Act.RENAME in table.rules_out),
        no_newcomers=str(bar.label) if bar else "",
        may_sit_out=not table.score,
    )


def leaving_costs(table: View, leaving: list[SeatState]) -> str:
    """The question to ask first, if anything is at stake."""
    hosting = any(own.view.host for own in leaving)
    heirs = (s for s in table.seats if s not in leaving and s.is_theirs and not s.view.bot)
    stakes = [
        (len(leaving) > 1, _("Everyone on this device will leave.")),
        (table.is_running, _("The clock will play for you until you come back.")),
        (any(own.playing for own in leaving), _("Cards in play will stand as they are.")),
        (hosting and any(heirs), _("Someone else will be the host.")),
    ]
    warnings = [words for applies, words in stakes if applies]
    return " ".join([_("Leave the table?"), *warnings]) if warnings else ""


def _before_closing(table: View) -> str:
    if table.score and table.score.against_bots:
        return _("End the match? Once a card has been dealt, it counts as a loss.")
    if table.is_running:
        return _(
            "End the match for everyone? After halfway it is placed as it stands; "
            "before that it has no winner."
        )
    return _("Close the table for everyone? Hands in play will stand and be settled.")


def talk(table: View, viewer: Viewer) -> Talk | None:
    mine = table.seats_of(viewer.player_id)
    may = viewer.access(table)
    bar = may.to_chat()
    if table.closed or not table.has_company:
        return None
    if bar and (mine or may.known.watching or bar in (Bar.BANNED, Bar.REMOVED)):
        return Talk(bar=str(bar.label))
    if mine or may.known.watching:
        speakers = tuple(Named(own.view.name, str(own.id)) for own in mine)
        return Talk(speakers, reactions=() if _is_alone(table, viewer) else REACTIONS_TO_POST)
    return None if bar or (may.locked and not may.known.names) else Talk(nameless=True)


def _is_alone(table: View, viewer: Viewer) -> bool:
    """With only bots, and the people on the same device."""
    players = {seat.player_id for seat in table.seats if not seat.view.bot}
    return not (players | {watcher.player_id for watcher in table.watchers}) - {viewer.player_id}


def host_panel(table: View, mine: list[SeatState]) -> HostPanel | None:
    if not any(own.view.host for own in mine):
        return None
    running, removed = table.is_running, dict(table.removed)
    others = [
        seat
        for seat in table.seats
        if seat.player_id not in (table.host_id, *removed)
        and not (seat.leaving or (running and seat.view.bot))
    ]
    seats = table.limits.seat_count
    return HostPanel(
        locked=table.locked,
        has_room=bool(table.free_positions) and not running,
        others=(
            *(
                Other(s.id, s.view.name, s.muted, bool(s.view.bot), s.view.away and not running)
                for s in others
            ),
            *(Other(f"w{w.id}", w.name, w.muted, False) for w in table.watchers),
        ),
        removed=tuple(Named(name, str(player_id)) for player_id, name in table.removed),
        more_seats=seats + 1 if seats < MAX_SEATS and not running else 0,
        before_closing=_before_closing(table),
        chances=table.chances if table.score and table.score.match else None,
        bot_level=level_to_offer(table),
    )


def hurry(table: View, mine: list[SeatState]) -> Hurry | None:
    if table.is_running or not any(own.view.host for own in mine):
        return None
    spared = table.host_id, *dict(table.removed)
    late = (
        s for s in table.seats if s.moves and not (s.view.bot or s.leaving or s.player_id in spared)
    )
    waiting_on = tuple(Awaited(seat.decision, seat.view.name) for seat in late)
    return Hurry(any(seat.has_bet for seat in table.seats), waiting_on)


def beginners(table: View, mine: list[SeatState]) -> tuple[Beginner, ...] | None:
    """Those whom this viewer may give hints, or take them from."""
    if not (table.may_give_hints and any(own.view.host for own in mine)):
        return None
    people = (seat for seat in table.seats if not seat.view.bot)
    return tuple(Beginner(s.id, s.view.name, s.view.colour, s.view.hinted) for s in people)


def level_to_offer(table: View) -> BotLevel:
    """That of the bot which was added last."""
    bots = {seat.id: seat.view.bot.level for seat in table.seats if seat.view.bot}
    return bots[max(bots)] if bots else BotLevel.REGULAR
