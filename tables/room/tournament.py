"""What a viewer can do at a tournament's table, when it is not to bet or move."""

from typing import NamedTuple

from tables.contests.tournaments.at_table import Above
from tables.contests.tournaments.format import TournamentFormat
from tables.play.score import Place
from tables.play.view import SeatState, View
from tables.play.viewer import Viewer
from tables.words import Words

from .scene import Around


class Between(NamedTuple):
    kind: str  # names a template in room/controls/
    tournament: str  # its token
    link: str
    to_my_table: bool = False  # or the final: that is where the link leads
    may_resume: bool = False
    by_host: bool = False  # who paused it
    is_through: bool = False  # while others play off
    is_out: bool = False
    is_newcomer: bool = False
    finalists: tuple[tuple[int, Place], ...] = ()  # to back
    backed: int | None = None
    backed_name: Words = ""


def between(table: View, above: Above, viewer: Viewer, seat: SeatState | None) -> Between | None:
    """None where a match's own controls will do."""
    me, base = viewer.player_id, Between("watching", above.token, above.url)
    hosting, theirs = me == above.host_id, [s for s in table.seats if s.player_id == me]
    due_at = above.table_of(me)
    if not above.is_running:
        return None
    if table.closed:
        return base._replace(kind="heat_over", link=due_at or above.url, to_my_table=bool(due_at))
    if not seat and any(not own.leaving for own in theirs):  # they stepped away, and can come back
        return None
    if table.paused:
        may_resume = hosting or (me in above.players and not above.paused_by_host)
        return base._replace(kind="paused", may_resume=may_resume, by_host=above.paused_by_host)
    if seat and (seat.contending or not table.score):
        return None
    if seat and table.score:
        if table.in_play and not (seat.broke or table.score.play_off):  # a latecomer, next round
            return None
        mine = next(line for line in table.score.places if line.colour == seat.view.colour)
        through = table.is_a_heat and (mine.place or 0) <= table.score.through and not seat.broke
        return base._replace(is_through=through, is_out=not through)
    if table.is_a_heat:
        may_join = me not in above.players and table.score and not table.score.stage
        return base._replace(
            link=due_at or above.url, to_my_table=bool(due_at), is_newcomer=bool(may_join)
        )
    named = bool(viewer.known and viewer.known.watching) or me in above.players
    may_back = named and not table.round_number and not viewer.access(table).to_return()
    backed = dict(above.backs).get(me or 0)
    name = next((line.name for pk, line in above.finalists if pk == backed), "")
    finalists = above.finalists if may_back else ()
    return base._replace(finalists=finalists, backed=backed, backed_name=name)


def moved_to(table: View, around: Around) -> str:
    """The link of the tournament that this match became before it started."""
    onward, never_started = around.onward, table.closed and table.score and not table.is_running
    if never_started and onward and onward.kind == TournamentFormat.name and not onward.replaced:
        return onward.url
    return ""
