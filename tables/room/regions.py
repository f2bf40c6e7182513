"""The table page as named pieces of HTML, each rendered once for each value of its data."""

import hashlib
import secrets
from collections.abc import Hashable, Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

from django.template import Context, Engine
from django.utils import timezone
from django.utils.translation import get_language

from tables.clubs.selectors import Question
from tables.common.html_cache import kept
from tables.contests.ending import Ending, Podium, podium
from tables.engine.rules import MAX_SEATS
from tables.engine.state import Event
from tables.models.base import random_id
from tables.models.names import isolated
from tables.play.density import seat_classes
from tables.play.feed import STANDINGS
from tables.play.view import SeatState, View
from tables.play.viewer import Viewer
from tables.words import Words, story

from .coaching import Remarks, coaching, switches
from .controls import Controls, Typed, controls, extras, seat_in_hand
from .explanations import explanations
from .last_round import to_win
from .live_chances import Chances, live_chances
from .panels import Hurry, beginners, host_panel, leaving_costs, level_to_offer, own_seats, talk
from .prospects import Prospect, prospects
from .scene import Around, Scene
from .score import score_bar
from .status import count, status

# Stand-ins for what differs between tables and turns. They are never sent, so no text holds them.
_TOKEN, _DECISION, _NUMBER = random_id(), random_id(), secrets.randbits(99)


class Region(NamedTuple):
    id: str
    signature: str
    html: str


class Clock(NamedTuple):
    deadline: int  # in milliseconds of Unix time
    seconds: int | None


class Cards(NamedTuple):
    left: int
    size: int
    decks: int


class Rank(NamedTuple):
    name: Words
    net: int
    rebuys: int
    new_games: int
    colour: int


class OpenSeat(NamedTuple):
    position: int
    bot_level: str = ""  # if this viewer may add a bot here


class Heading(NamedTuple):
    game: Words
    level: str
    title: Words
    leads_to_record: bool
    replaced: bool
    contest: Words  # its kind
    gathering: bool
    heat: int | None
    may_join: bool


@kept(4096)
def _inner(
    language: str | None, template: str, data: Hashable, ends: tuple[Prospect, ...] = ()
) -> str:
    if data is None:
        return ""
    values = {"it": data, "token": _TOKEN, "prospects": ends}
    context = Context(values, use_l10n=False, use_tz=False)
    html = Engine.get_default().get_template(f"room/{template}.html").render(context)
    return " ".join(filter(None, map(str.strip, html.split("\n"))))  # an event's data is one line


@kept(2048)
def _wrapped(name: str, inner: str, classes: str) -> Region:
    signature = hashlib.blake2s(f"{name} {classes} {inner}".encode(), digest_size=8).hexdigest()
    attributes = f'id="{name}" class="{classes or name}" data-sig="{signature}" hx-swap-oob="true"'
    return Region(name, signature, f"<div {attributes}>{inner}</div>")


def region(name: str, data: Hashable, token: str = "", template: str = "") -> Region:
    return _region(get_language(), token, name, data, template)


@kept(4096)
def _region(
    language: str | None, token: str, name: str, data: Hashable, template: str = ""
) -> Region:
    real = {_TOKEN: token}
    if isinstance(data, Controls) and data.decision:
        real |= {_DECISION: data.decision, str(_NUMBER): str(data.seat_id)}
        data = data._replace(decision=_DECISION, seat_id=_NUMBER)
    if isinstance(data, Clock):
        real[str(_NUMBER)] = str(data.deadline)
        data = data._replace(deadline=_NUMBER)
    html = _inner(language, template or name, data)
    for stand_in, value in real.items():
        html = html.replace(stand_in, value)
    return _wrapped(name, html, "")


@kept(256)
def _shared(language: str | None, scene: Scene) -> tuple[list[Region], dict[int, tuple[str, str]]]:
    """Regions that are the same for everyone, and each place's HTML and classes."""
    region, table = partial(_region, language, ""), scene.snapshot.public
    deadline = table.deadline and Clock(
        int(table.deadline.timestamp() * 1000),
        table.limits.clock_seconds,
    )
    common = [
        region("dealer", table.dealer or ()),
        region("shoe", table.shoe and Cards(table.shoe.left, table.shoe.size, table.rules.decks)),
        region("seal", table.seal),
        region("limits", table.limits),
        region("clock", deadline),
        region("log", _log(language, table)),
        region("feed", table.feed),
        region("first", next((seat.view.name for seat in table.seats if seat.view.first), None)),
        region("watchers", table.watchers if table.watchers and not table.closed else None),
    ]
    views = sorted(
        [*(seat.view for seat in table.seats), *table.departed], key=lambda v: v.position
    )
    taken = {view.position: view for view in views if view.position <= MAX_SEATS}
    free = [
        n for n in table.free_positions if n not in taken and not (table.closed or table.too_late)
    ]
    shown = [*free[: len(free) // 2], *taken, *free[len(free) // 2 :]]  # players in the middle
    places = dict.fromkeys(range(1, MAX_SEATS + 1), ("", "seat seat--none"))
    row, ends = [taken.get(position) for position in shown], prospects(table)
    for index, (position, view) in enumerate(zip(shown, row, strict=True)):
        template, data = ("seat", view) if view else ("open_seat", OpenSeat(position))
        html = _inner(language, template, data, ends.get(position, ()))
        places[position] = html, seat_classes(row, index)
    return common, places


def _late(scene: Scene, viewer: Viewer) -> tuple[Chances | None, Remarks | None]:
    table = scene.snapshot.view_for(viewer.player_id)
    return live_chances(scene.snapshot.public), coaching(table, table.seats_of(viewer.player_id))


def late_regions(scene: Scene, viewer: Viewer) -> list[Region]:
    """Those that can change while their table does not, when the solver's process answers."""
    chances, remarks = _late(scene, viewer)
    return [_standings(get_language(), scene, chances), region("coaching", remarks, scene.token)]


def is_awaited(scene: Scene, viewer: Viewer) -> bool:
    return any(part and part.awaited for part in _late(scene, viewer))


@kept(256)
def _standings(language: str | None, scene: Scene, chances: Chances | None) -> Region:
    region, table = partial(_region, language, "", "standings"), scene.snapshot.public
    if chances:
        return region(chances, "chances")
    if ending := _ending(scene.around):
        lines = ending.places
    else:
        lines = table.score.places if table.score and table.is_running else ()
    ranks = (Rank(r.name, r.net, r.true_rebuys, r.new_games, r.colour) for r in table.leaders)
    return region(lines, "places") if lines else region(tuple(ranks))


def _log(language: str | None, table: View) -> tuple[tuple[str, str], ...]:
    names = tuple(isolated(str(name)) for name in table.players)
    steps = enumerate(table.events)
    told = (_told(language, f"l{table.round_number}-{n}", event, names) for n, event in steps)
    return tuple(chain.from_iterable(told))


@kept(4096)  # each move tells its whole round again
def _told(
    language: str | None, step: str, event: Event, names: tuple[str, ...]
) -> list[tuple[str, str]]:
    return [(f"{step}-{n}", sentence) for n, sentence in enumerate(story.tell(event, names))]


def regions(
    scene: Scene, viewer: Viewer, typed: Typed | None = None, draft: str = ""
) -> list[Region]:
    """Without JavaScript, `typed` keeps a refused bet or name in its field, and `draft` a line."""
    parts = _regions(get_language(), scene, viewer.at(scene.snapshot), typed, draft)
    return [*parts, *late_regions(scene, viewer)]


@kept(32)  # a move's reply and its mover's stream want the same
def _regions(
    language: str | None, scene: Scene, viewer: Viewer, typed: Typed | None, draft: str
) -> list[Region]:
    common, places = _shared(language, scene)
    table, around = scene.snapshot.view_for(viewer.player_id), scene.around
    region = partial(_region, language, table.token)
    mine = table.seats_of(viewer.player_id)
    seat = seat_in_hand(mine)
    shown = controls(table, around, viewer, seat)
    if typed is not None:
        shown = typed.kept_in(shown)
    places = places | _own_places(language, table, mine, places)
    marks = _marks(table, viewer, mine, seat)
    more, chat, host = (
        extras(table, around, viewer, shown),
        talk(table, viewer),
        host_panel(table, mine),
    )
    return [
        *common,
        *(_wrapped(f"seat-{n}", html, css + marks.get(n, "")) for n, (html, css) in places.items()),
        region("status", status(table, around, mine, seat, controls=shown.kind)),
        region("explained", explanations(table, viewer, seat).lines or None),
        region("to-win", to_win(table, mine, seat), "to_win"),
        region("controls", shown, f"controls/{shown.kind}"),
        region("score", score_bar(table, seat)),
        region("heading", _heading(table, around)),
        region("record", _has_record(table, around) or None),
        region("summaries", *_summary(table, around, viewer)),
        region("react", chat if chat and chat.reactions else None),
        region("questions", _question(around, viewer)),
        region("extras", more if any(more) else None),
        region("talk", chat and chat._replace(draft=draft)),
        region("count", count(table, mine)),
        region("counting", switches(table, mine)),
        region("leave", leaving_costs(table, mine) if mine else None),
        region("beginners", beginners(table, mine)),
        region("mine", own_seats(table, viewer)),
        region("host", host and host._replace(can_deal=False, waiting_on=())),
        region("hurry", host and Hurry(host.can_deal, host.waiting_on)),
    ]


def _summary(table: View, around: Around, viewer: Viewer) -> tuple[Hashable, str]:
    """What takes the felt's place at the end, and its template."""
    if ceremony := _podium(around, viewer):
        return ceremony, "podium"
    if around.tournament and (heat := around.tournament.ended_heat):
        return (heat, viewer.player_id), "heat_result"
    summed_up = table.closed and not table.elsewhere  # an entrant's last cards stay on the felt
    return table.leaders[:STANDINGS] if summed_up else None, "summaries"


def _ending(around: Around) -> Ending | None:
    """Any of a club's links shows its latest result."""
    onward = around.onward
    return onward.latest if onward and onward.latest_is_newer else around.ending


def _podium(around: Around, viewer: Viewer) -> Podium | None:
    ending = _ending(around)
    return podium(ending, viewer)._replace(is_own=ending is around.ending) if ending else None


def _question(around: Around, viewer: Viewer) -> tuple[Question] | None:
    """One at a time, to leave room for the felt."""
    waiting = around.questions if viewer.player_id else ()
    return next(((one,) for one in waiting if viewer.player_id in one.asked_of), None)


def _may_join(table: View) -> bool:
    has_room = table.free_positions or not table.is_running  # or a queue, or a bot that gives way
    return not table.locked and bool(has_room) and not (table.too_late or table.closed)


def _has_record(table: View, around: Around) -> bool:
    """A tournament's tables lead to the tournament instead."""
    return around.has_record and not (table.score and table.score.heat is not None)


def _heading(table: View, around: Around) -> Heading:
    contest = table.format_title if table.score else ""
    return Heading(
        table.name,
        table.level,
        around.title,
        table.closed and _has_record(table, around),
        around.replaced,
        contest,
        table.is_gathering,
        table.score.heat if table.score else None,
        _may_join(table) and not around.replaced,
    )


def _own_places(
    language: str | None, table: View, mine: list[SeatState], places: dict[int, tuple[str, str]]
) -> dict[int, tuple[str, str]]:
    """Where this viewer sees more than the others: their own sealed bet, and a host's bots."""
    own = {}
    if len(mine) == 1 and (seat := mine[0]).view.sealed:
        view = seat.view._replace(
            chips=seat.view.chips - seat.placed, bet=seat.placed, sealed=False
        )
        own[view.position] = _inner(language, "seat", view)
    if mine and mine[0].player_id == table.host_id and not table.is_running:
        free = (n for n, (html, css) in places.items() if "seat--open" in css)
        if last := max(free, default=None):  # where no arrival disturbs the choice of a level
            html = _inner(language, "open_seat", OpenSeat(last, level_to_offer(table)))
            own[last] = html.replace(_TOKEN, table.token)
    return {position: (html, places[position][1]) for position, html in own.items()}


def _marks(
    table: View, viewer: Viewer, mine: list[SeatState], seat: SeatState | None
) -> dict[int, str]:
    """The seat in focus is the one that a phone shows large."""
    owners = zip(table.departed, table.departed_players, strict=False)
    finished = [view for view, player in owners if table.closed and player == viewer.player_id]
    own = [own.view for own in mine] or finished
    marks = {view.position: " seat--mine" for view in own}
    to_move = (other.view for other in table.seats if other.view.turn)
    if focus := seat.view if seat else next(chain(own, to_move), None):
        marks[focus.position] = marks.get(focus.position, "") + " seat--focus"
    return marks


def message(scene: Scene, parts: Iterable[Region], viewer: Viewer) -> str:
    """The version and time travel beside the regions, so that they change none of them."""
    table, now = scene.snapshot.public, int(timezone.now().timestamp() * 1000)
    # The round that a bet made just now is in: the next, unless it completed the betting.
    round_ = table.round_number + any(seat.has_bet for seat in table.seats)
    facts = f'data-now="{now}" data-round="{round_}" data-who="{viewer.stamp}"'
    stamp = f'<data id="stamp" value="{table.version}" {facts} lang="{get_language()}"></data>'
    return stamp + "".join(part.html for part in parts)
