"""The regions that no bet or card changes: the heading, the drawers and the podium."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from tables.clubs.selectors import Question
from tables.common.html_cache import kept
from tables.contests.ending import Podium, podium
from tables.play.feed import STANDINGS
from tables.play.view import View
from tables.play.viewer import Viewer
from tables.words import Words

from .panels import beginners, host_panel, leaving_costs, own_seats, talk
from .rendering import Region, region_in
from .scene import Around, Setting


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


@kept(1024)
def setting_regions(
    language: str | None, setting: Setting, viewer: Viewer, draft: str
) -> list[Region]:
    table, around = setting.table, setting.around
    region, mine = partial(region_in, language, table.token), table.seats_of(viewer.player_id)
    chat = talk(table, viewer)
    return [
        region("limits", table.limits),
        region("feed", table.feed),
        region("first", next((seat.view.name for seat in table.seats if seat.view.first), None)),
        region("watchers", table.watchers if table.watchers and not table.closed else None),
        region("heading", _heading(table, around)),
        region("record", _has_record(table, around) or None),
        region("summaries", *_summary(table, around, viewer)),
        region("react", chat if chat and chat.reactions else None),
        region("questions", _question(around, viewer)),
        region("talk", chat and chat._replace(draft=draft)),
        region("leave", leaving_costs(table, mine) if mine else None),
        region("beginners", beginners(table, mine)),
        region("mine", own_seats(table, viewer)),
        region("host", host_panel(table, mine)),
    ]


def _summary(table: View, around: Around, viewer: Viewer) -> tuple[Hashable, str]:
    """What takes the felt's place at the end, and its template."""
    if ceremony := _podium(around, viewer):
        return ceremony, "podium"
    if around.tournament and (heat := around.tournament.ended_heat):
        return (heat, viewer.player_id), "heat_result"
    summed_up = table.closed and not table.elsewhere  # an entrant's last cards stay on the felt
    return table.leaders[:STANDINGS] if summed_up else None, "summaries"


def _podium(around: Around, viewer: Viewer) -> Podium | None:
    ending = around.latest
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
