"""The table page as one viewer has it: a list of regions, and the message that carries them."""

import html
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tables.common.html_cache import kept
from tables.engine.state import Event
from tables.models.base import random_id
from tables.models.names import isolated
from tables.play.view import View
from tables.play.viewer import Viewer
from tables.words import Words, story

from .coaching import Remarks, coaching, switches
from .controls import Controls, Typed, controls, seat_in_hand
from .explanations import explanations
from .extras import extras
from .last_round import to_win
from .live_chances import Chances, live_chances
from .panels import hurry
from .rendering import Region, region, region_in, rendered, wrapped
from .scene import Scene, Setting
from .score import score_bar
from .seat_regions import seat_regions
from .setting_regions import setting_regions
from .status import count, status

# Stand-ins, which are never sent, so no one's text holds them.
_TOKEN, _DECISION = random_id(), random_id()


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


def regions(
    scene: Scene, viewer: Viewer, typed: Typed | None = None, draft: str = ""
) -> list[Region]:
    """Without JavaScript, `typed` keeps a refused bet or name in its field, and `draft` a line."""
    language, viewer, public = get_language(), viewer.at(scene.snapshot), scene.snapshot.public
    table, around = scene.snapshot.view_for(viewer.player_id), scene.around
    # Only a form needs the table's token. Without it, all tables share what is rendered.
    region, form = partial(region_in, language, ""), partial(region_in, language, table.token)
    mine = table.seats_of(viewer.player_id)
    seat = seat_in_hand(mine)
    shown = controls(table, around, viewer, seat)
    if typed is not None:
        shown = typed.kept_in(shown)
    more = extras(table, around, viewer, shown)
    return [
        *_shared(language, public),
        *seat_regions(language, public, viewer, mine, seat),
        region("status", status(table, around, mine, seat, controls=shown.kind)),
        region("explained", explanations(table, viewer, seat).lines or None),
        region("to-win", to_win(table, mine, seat), "to_win"),
        _controls(language, table.token, shown),
        region("score", score_bar(table, seat)),
        form("extras", more if any(more) else None),
        region("count", count(table, mine)),
        form("counting", switches(table, mine)),
        form("hurry", hurry(table, mine)),
        *setting_regions(language, scene.setting, viewer, draft),
        *late_regions(scene, viewer),
    ]


@kept(2048)
def _controls(language: str | None, token: str, shown: Controls) -> Region:
    """Every turn has a new decision, under the same few buttons. So those are rendered once."""
    blank = _buttons(language, shown._replace(decision=_DECISION))
    return wrapped("controls", blank.replace(_TOKEN, token).replace(_DECISION, shown.decision))


@kept(1024)
def _buttons(language: str | None, shown: Controls) -> str:
    return rendered(f"controls/{shown.kind}", it=shown, token=_TOKEN)


@kept(32)
def _shared(language: str | None, table: View) -> list[Region]:
    """Those that are the same for everyone."""
    region = partial(region_in, language, "")
    deadline = table.deadline and Clock(
        int(table.deadline.timestamp() * 1000),
        table.limits.clock_seconds,
    )
    return [
        region("dealer", table.dealer or ()),
        region("shoe", table.shoe and Cards(table.shoe.left, table.shoe.size, table.rules.decks)),
        region("seal", table.seal),
        region("clock", deadline),
        region("log", _log(language, table)),
    ]


def _late(scene: Scene, viewer: Viewer) -> tuple[Chances | None, Remarks | None]:
    table = scene.snapshot.view_for(viewer.player_id)
    return live_chances(scene.snapshot.public), coaching(table, table.seats_of(viewer.player_id))


def late_regions(scene: Scene, viewer: Viewer) -> list[Region]:
    """Those that can change while their table does not, when the solver's process answers."""
    chances, remarks = _late(scene, viewer)
    return [
        _standings(get_language(), scene.setting, chances),
        region("coaching", remarks, scene.token),
    ]


def is_awaited(scene: Scene, viewer: Viewer) -> bool:
    return any(part and part.awaited for part in _late(scene, viewer))


@kept(256)
def _standings(language: str | None, setting: Setting, chances: Chances | None) -> Region:
    table = setting.table
    if chances:
        return region("standings", chances, template="chances")
    if ending := setting.around.latest:
        lines = ending.places
    else:
        lines = table.score.places if table.score and table.is_running else ()
    if lines:
        return region("standings", lines, template="places")
    ranks = (Rank(r.name, r.net, r.true_rebuys, r.new_games, r.colour) for r in table.leaders)
    return region("standings", tuple(ranks))


def _log(language: str | None, table: View) -> SafeString:
    names = tuple(isolated(str(name)) for name in table.players)
    steps = enumerate(table.events)
    told = (_told(language, f"l{table.round_number}-{n}", event, names) for n, event in steps)
    return SafeString(" ".join(filter(None, told)))


@kept(2048)  # each move tells its whole round again
def _told(language: str | None, step: str, event: Event, names: tuple[str, ...]) -> str:
    lines = enumerate(story.tell(event, names))
    return " ".join(f'<li id="{step}-{n}">{html.escape(line)}</li>' for n, line in lines)


def message(scene: Scene, parts: Iterable[Region], viewer: Viewer, *, brief: bool = False) -> str:
    """The version and time travel beside the regions, so that they change none of them.
    A `brief` message leaves this version's regions to the page's stream."""
    table, now = scene.snapshot.public, int(timezone.now().timestamp() * 1000)
    # The round that a bet made just now is in: the next, unless it completed the betting.
    round_ = table.round_number + any(seat.has_bet for seat in table.seats)
    facts = f'data-now="{now}" data-round="{round_}" data-who="{viewer.stamp}"'
    facts += " data-brief" * brief
    stamp = f'<data id="stamp" value="{table.version}" {facts} lang="{get_language()}"></data>'
    return stamp + "".join(part.html for part in parts)
