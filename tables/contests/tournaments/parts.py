"""A tournament's page as one viewer sees it. It is in parts, and each is sent again only when its
own data changes, so that no one's arrival replaces the field that another is typing in."""

from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.utils import timezone

from tables.models import Contest, Membership
from tables.models.names import without_number
from tables.play.access import Access, known_in
from tables.play.feed import REMOVALS
from tables.play.score import Note
from tables.play.viewer import Viewer
from tables.words import Words
from tables.words.numbers import minutes, seconds

from .draw import minutes_for
from .entering import LOCKED
from .overview import BoardRow, Overview, Participant, TableBoard
from .selectors import LONGEST_PAUSE, Stage


class NextStep(NamedTuple):
    """What I should do now."""

    stage: Stage
    name: Words  # if I have given one
    given_name: str
    plays: bool
    host: Words
    hosting: bool
    table: str  # where I should be
    seated: bool
    awaited: bool
    heat: int  # mine, once it has ended
    review: str  # its table's public id
    line: BoardRow | None  # in it
    paused: bool
    paused_by_host: bool
    may_resume: bool
    countdown: str  # to the final


class EntryChoices(NamedTuple):
    bar: Words  # why I can neither play nor watch by name
    to_play: bool
    to_watch: bool
    no_room: bool
    is_late: bool
    most: int


class Backing(NamedTuple):
    finalists: tuple[BoardRow, ...]
    backed: int | None


class Hosting(NamedTuple):
    people: tuple[Participant, ...]
    before_the_draw: bool
    removed: tuple[tuple[int, str], ...]
    locked: bool


def parts(tournament: Contest, all_: Overview, viewer: Viewer) -> dict[str, object]:
    """By the name of each one's template. None is left empty."""
    me = next((one for one in all_.people if one.player_id == (viewer.player_id or 0)), None)
    hosting, gathering = viewer.player_id == tournament.host_id, all_.stage is Stage.GATHERING
    mine = _mine(tournament, all_, viewer, me)
    may_back = all_.may_back and me and not (mine.line and mine.line.through)
    boards = tuple(board._replace(awaited=()) for board in all_.boards)
    return {
        "mine": mine,
        "entry": _entry(tournament, all_, viewer, me),
        "backing": Backing(tuple(all_.finalists), me.backs) if may_back and me else None,
        "boards": sorted(boards, key=lambda board: viewer.player_id not in board.seated) or None,
        "people": (all_.players, all_.plan, minutes_for(tournament.length)) if gathering else None,
        "invite": (all_.has_room and not tournament.locked) or None,
        "bots": (hosting and gathering) or None,
        "host": _hosting(tournament, all_) if hosting else None,
    }


def _mine(tournament: Contest, all_: Overview, viewer: Viewer, me: Participant | None) -> NextStep:
    player_id, since = viewer.player_id, tournament.paused_at
    table, hosting = all_.table_of(player_id), player_id == tournament.host_id
    heat, line = _my_heat(all_, player_id)
    paused, plays = bool(since) or all_.has_gone_quiet, bool(me and me.plays)
    anyone_may = not since or timezone.now() - since >= LONGEST_PAUSE
    return NextStep(
        stage=all_.stage,
        name=me.name if me else "",
        given_name=without_number(str(me.name)) if me else "",
        plays=plays,
        host=tournament.shown_host,
        hosting=hosting,
        table=table.url if table else "",
        seated=bool(table and player_id in table.seated),
        awaited=bool(table and player_id in table.awaited and not table.paused),
        heat=heat.heat if heat else 0,
        review=heat.public_id if heat and line and line.place.rounds else "",
        line=line,
        paused=paused,
        paused_by_host=bool(since),
        may_resume=paused and (hosting or (plays and anyone_may)),
        countdown=countdown(tournament) if all_.stage is Stage.INTERVAL else "",
    )


def _my_heat(all_: Overview, player_id: int | None) -> tuple[TableBoard | None, BoardRow | None]:
    """A log-in can leave someone with a forfeited place too."""
    lines = ((board, line) for board in all_.boards if board.closed for line in board.lines)
    mine = (pair for pair in lines if pair[1].place.player_id == player_id)
    return min(mine, key=lambda pair: pair[1].place.note is Note.FORFEITED, default=(None, None))


def countdown(tournament: Contest) -> str:
    """In steps that a page can keep up with."""
    if not tournament.final_at or tournament.paused_at:
        return ""
    left = tournament.final_at - timezone.now()
    if left > timedelta(minutes=1):
        return minutes(ceil(left / timedelta(minutes=1)))
    return seconds(max(10 * ceil(left / timedelta(seconds=10)), 10))


def _entry(
    tournament: Contest, all_: Overview, viewer: Viewer, me: Participant | None
) -> EntryChoices | None:
    if me and me.plays:
        return None
    known = known_in(tournament.club_id, viewer.player_id)
    bar = Access(known, banned=viewer.banned).to_return()
    shut_out = tournament.locked and not (me or known.member)
    return EntryChoices(
        bar=bar.label if bar else LOCKED if shut_out else "",
        to_play=all_.has_room,
        to_watch=not me,
        no_room=not all_.has_room and len(all_.players) >= all_.most,
        is_late=all_.stage is not Stage.GATHERING,
        most=all_.most,
    )


def _hosting(tournament: Contest, all_: Overview) -> Hosting:
    gathering = all_.stage is Stage.GATHERING
    others = (one for one in all_.people if one.player_id != tournament.host_id)
    removed = Membership.objects.filter(club=tournament.club_id or 0, removed=True)
    names = removed.order_by("-player").values_list("player", "player__name")
    return Hosting(
        people=tuple(one for one in others if gathering or one.player_id),
        before_the_draw=gathering,
        removed=tuple(names[:REMOVALS]) if gathering else (),
        locked=tournament.locked,
    )
