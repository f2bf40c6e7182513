"""One viewer's controls. Each piece changes only when it must, since a
change replaces its region, and with it whatever the viewer was typing or pressing."""

from typing import NamedTuple

from tables.clubs.selectors import REPLACED
from tables.contests.ending import Ending
from tables.contests.matches.against_bots import BotRecord
from tables.engine.money import CHIP
from tables.engine.state import Move
from tables.models.names import answering_to, without_number
from tables.models.stored_words import COINS
from tables.play.summary import Summary
from tables.play.view import SeatState, View
from tables.play.viewer import Viewer
from tables.words import Words
from tables.words.rules import offer_terms

from .explanations import Explanations, explanations
from .last_round import half_bet, offered_bet
from .plans import PlanButton, plan_buttons
from .prospects import contenders
from .scene import Around
from .side_bets import Circle, circles
from .tournament import Between, between, moved_to

DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000)


class Named(NamedTuple):
    """A button for one of several people."""

    name: Words
    value: str  # what its form posts
    amount: int = 0


class Controls(NamedTuple):
    kind: str  # names a template in room/controls/
    decision: str = ""
    seat_id: int = 0
    typed: str = ""
    moves: tuple[Move, ...] = ()
    amount: int = 0
    highest: int = 0
    half: int = 0  # of its chips, as a bet. Only in a match's last round
    chips: tuple[int, ...] = ()
    circles: tuple[Circle, ...] = ()
    spendable: int = 0  # whole chips, for the bet and the circles together
    summary: Summary | None = None
    link: str = ""
    hints: bool = False
    shared: bool = False
    short_of: tuple[Move, ...] = ()
    free: tuple[Move, ...] = ()
    take_backs: tuple[Named, ...] = ()
    absent: tuple[Named, ...] = ()  # awaited players who are disconnected or overdue
    plan: str = ""
    whose: Words = ""  # the name on each button, on a shared device
    contest: bool = False
    hosting: bool = False
    ready: bool = False  # the one button here can be pressed
    number: int = 0  # of the round to play on to; or a watcher's place in the queue
    watching: bool = False  # has given a name
    seat_waits: bool = False  # at `link`
    playing: Words = ""  # the kind of game that is there
    latest: Ending | None = None  # the club's latest result, where the felt does not show it
    note: Words = ""
    keeps_a_best: bool = False
    record: BotRecord | None = None  # this viewer's, after their match against bots
    between: Between | None = None  # at a tournament's table
    follows: bool = False  # the page goes to `link` by itself
    hinted: tuple[Words, ...] = ()  # who has been given hints
    explained: Explanations = Explanations()
    crowded: bool = False  # more have come to the match than it seats

    @property
    def plan_buttons(self) -> list[PlanButton]:
        return plan_buttons(self.moves, self.free)


class Typed(NamedTuple):
    """What a refused form held, so that a page without JavaScript keeps it."""

    text: str  # the bet or the name
    side_bets: tuple[tuple[str, str], ...] = ()

    def kept_in(self, shown: Controls) -> Controls:
        stakes = dict(self.side_bets)
        filled = (circle._replace(typed=stakes.get(circle.key, "")) for circle in shown.circles)
        return shown._replace(typed=self.text, circles=tuple(filled))


def seat_in_hand(mine: list[SeatState]) -> SeatState | None:
    """Of the seats on one device, the one that the controls are for."""
    if not mine:
        return None

    def urgency(seat: SeatState) -> tuple[bool, ...]:
        picked = seat.picked and seat.has_a_choice
        asked = bool(seat.moves), picked, seat.needs_chips, seat.has_a_choice
        return *asked, seat.playing, bool(seat.placed), seat.contending, not seat.sitting_out

    return max(mine, key=urgency)


def controls(table: View, around: Around, viewer: Viewer, seat: SeatState | None) -> Controls:
    if around.tournament and (shown := between(table, around.tournament, viewer, seat)):
        return Controls(shown.kind, between=shown)
    if table.closed:
        return _after_the_end(table, around, viewer)
    if not seat:
        return _for_a_watcher(table, viewer)
    base = Controls("wait", seat.decision)
    mine, score = table.seats_of(viewer.player_id), table.score
    shared, insuring = len(mine) > 1, Move.DECLINE in seat.moves
    if seat.moves and (insuring or not seat.plan):
        kind = "insurance" if insuring else "moves"
        note = offer_terms(table.rules, seat.moves) if insuring else ""
        return base._replace(
            kind=kind,
            moves=seat.moves,
            hints=table.has_hints(seat),
            short_of=seat.short_of,
            free=seat.free,
            note=note,
            explained=explanations(table, viewer, seat),
        )
    if score and not score.started and table.elsewhere:
        return Controls("held", link=table.elsewhere)
    if score and not score.started:
        hosting = table.host_id == viewer.player_id
        people = sum(not other.view.bot for other in table.seats)
        crowded = hosting and people >= table.limits.seat_count and bool(table.watchers)
        gather = Controls("gather", hosting=hosting, ready=len(table.seats) > 1, crowded=crowded)
        hinted = tuple(other.view.name for other in table.seats if other.view.hinted)
        return gather._replace(hints=hosting and table.may_give_hints, hinted=hinted)
    if score and not seat.contending and not (table.in_play and not seat.broke):
        quiet = not (table.in_play or score.playing_on or any(s.has_bet for s in table.seats))
        return Controls("benched", ready=quiet, number=score.round if quiet else 0)
    if seat.may_plan and not seat.sitting_out and (score or not _absent(table)):
        planning = base._replace(kind="plan", moves=seat.may_plan, plan=seat.plan, free=seat.free)
        if shared:  # the name takes the place of a caption
            return planning._replace(whose=seat.view.name)
        return planning._replace(explained=explanations(table, viewer, seat))
    idle = base._replace(seat_id=seat.id, shared=shared)
    if seat.game_over:
        over = idle._replace(kind="game_over", summary=seat.game_over)
        return over._replace(keeps_a_best=table.preset == COINS)
    if seat.broke:
        return idle._replace(kind="rebuy", amount=table.limits.starting_chips * CHIP)
    if seat.sitting_out:
        return idle._replace(kind="out", contest=bool(score))
    if seat.placed:
        placed = base._replace(kind="placed", amount=seat.placed, shared=shared)
        return placed._replace(take_backs=take_backs_of(mine), absent=_absent(table))
    if not seat.awaited:
        return Controls("wait", absent=_absent(table) if table.in_play else ())
    lowest, highest = table.limits.min_bet, min(table.limits.max_bet, seat.view.chips // CHIP)
    again = seat.last_bet if seat.last_bet <= seat.view.chips else 0  # never all in unasked
    last_round = bool(contenders(table))
    ready = offered_bet(table, seat) if last_round else min(max(again // CHIP, lowest), highest)
    first = max(n for n, value in enumerate(DENOMINATIONS[:-3]) if value <= lowest)
    chips = tuple(value for value in DENOMINATIONS[first : first + 4] if value <= highest)
    return base._replace(
        kind="bet",
        typed=str(ready),
        amount=ready,
        highest=highest,
        half=half_bet(table, seat) if last_round else 0,
        chips=chips if lowest < highest else (),
        circles=circles(table, seat, ready),
        spendable=seat.view.chips // CHIP if table.rules.side_bets else 0,
        hints=bool(table.has_hints(seat) and score and score.match and lowest < highest),
    )


def take_backs_of(mine: list[SeatState]) -> tuple[Named, ...]:
    placed = (own for own in mine if own.placed)
    return tuple(Named(s.view.name, s.decision, 0 if s.view.sealed else s.placed) for s in placed)


def _absent(table: View) -> tuple[Named, ...]:
    awaited = [seat for seat in table.seats if seat.awaited]
    if table.score or not all(seat.view.away or seat.overdue for seat in awaited):
        return ()
    return tuple(Named(seat.view.name, seat.decision) for seat in awaited)


def _for_a_watcher(table: View, viewer: Viewer) -> Controls:
    may = viewer.access(table)
    names, watching = may.known.names, may.known.watching
    kept = [str(seat.view.name) for seat in table.seats if seat.player_id == viewer.player_id]
    bar = may.to_return() if names else may._replace(late=False).to_join(watching)
    if bar:
        return Controls(bar.value)
    known_as = next(filter(None, [*kept, answering_to(viewer.name, names), *names, watching]), "")
    name = without_number(known_as) or viewer.name
    gives_way = not table.is_running
    room = table.free_positions or (gives_way and any(seat.view.bot for seat in table.seats))
    if kept or (room and not table.too_late):
        return Controls("sit", typed=name, amount=0 if kept else table.late_fee)
    queue = [watcher.player_id for watcher in table.watchers if watcher.queued]
    place = queue.index(viewer.player_id) + 1 if viewer.player_id in queue else 0
    return Controls(
        "full", typed=name, contest=table.too_late, number=place, watching=bool(watching)
    )


def _after_the_end(table: View, around: Around, viewer: Viewer) -> Controls:
    if table.elsewhere:
        held = table.leaders[0].chips if table.leaders else 0
        return Controls("finished", link=table.elsewhere, amount=held)
    onward, me = around.onward, viewer.player_id
    closed = Controls("closed")
    if not onward or viewer.banned or me in onward.barred:
        return closed
    if onward.replaced and me not in onward.seated:
        return closed._replace(note=REPLACED)
    if onward.url:
        return closed._replace(
            link=onward.url,
            seat_waits=me in onward.seated,
            playing=onward.playing,
            follows=bool(moved_to(table, around)),
        )
    latest = None if around.ending or onward.latest_is_newer else onward.latest
    mine = around.outcome if around.outcome and around.outcome.player_id == me else None
    return closed._replace(
        ready=me in onward.members,
        contest=onward.next_is_contest,
        latest=latest,
        record=mine.record if mine and not onward.latest_is_newer else None,
    )


def might_be(table: View, viewer: Viewer) -> list[str]:
    """A browser that is new to the table may belong to any of the people who are seated."""
    may = viewer.access(table)
    if may.known.names or may.known.watching or may.to_return():
        return []
    return [str(seat.view.name) for seat in table.seats if not seat.view.bot]
