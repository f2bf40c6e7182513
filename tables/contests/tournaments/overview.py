"""How a whole tournament stands, for its own page and its big screen. Any watcher of its tables
could see all of it."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from tables.models import Contest, Membership, Table, Watcher
from tables.models.tables import FINAL
from tables.play.score import Place
from tables.play.services.presence import AWAY
from tables.play.snapshot import snapshot
from tables.play.view import View
from tables.words import Words

from .draw import Plan, most_players, plan_for
from .entering import may_back
from .selectors import Finisher, Stage, finishers, seen_since, stage_of, tables_of, welcome

SLOW = timedelta(seconds=10)  # after which a table is said to be held up


class Participant(NamedTuple):
    id: int  # of the attendee. A watcher who came straight to a table has none
    player_id: int | None
    name: Words
    plays: bool
    here: bool
    muted: bool
    backs: int | None = None


class BoardRow(NamedTuple):
    place: Place
    through: bool  # as things stand
    by_lot: bool = False
    entrant_id: int = 0  # once its heat has ended


class TableBoard(NamedTuple):
    """One of its tables."""

    heat: int
    url: str
    public_id: str
    through: int
    lines: tuple[BoardRow, ...]
    closed: bool
    round: int = 0
    length: int = 0
    dealt: bool = True
    paused: bool = False
    has_people: bool = False
    has_room: bool = False  # for a latecomer
    seated: tuple[int, ...] = ()  # players
    awaited: tuple[int, ...] = ()
    slow: tuple[Words, ...] = ()  # who is holding it up

    @property
    def play_off(self) -> int:
        return max(self.round - self.length, 0)

    @property
    def is_at_its_climax(self) -> bool:
        return not self.closed and self.has_people and self.round >= self.length

    @property
    def level(self) -> list[Words]:
        return [line.place.name for line in self.lines if line.by_lot]

    @property
    def won_the_lots(self) -> list[Words]:
        return [line.place.name for line in self.lines if line.by_lot and line.through]

    @property
    def go_through(self) -> list[Words]:
        return [line.place.name for line in self.lines if line.through]


class Overview(NamedTuple):
    stage: Stage
    people: tuple[Participant, ...]
    boards: tuple[TableBoard, ...]  # the final first
    plan: Plan | None
    most: int
    may_back: bool

    @property
    def players(self) -> list[Participant]:
        return [one for one in self.people if one.plays]

    @property
    def in_play(self) -> list[TableBoard]:
        return [board for board in self.boards if not board.closed]

    @property
    def final(self) -> TableBoard | None:
        return next((board for board in self.boards if board.heat == FINAL), None)

    @property
    def finalists(self) -> list[BoardRow]:
        return [line for board in self.boards if board.heat for line in board.lines if line.through]

    @property
    def is_being_drawn(self) -> bool:
        return self.stage is Stage.HEATS and not any(board.dealt for board in self.in_play)

    @property
    def has_gone_quiet(self) -> bool:
        return bool(self.in_play) and all(board.paused for board in self.in_play)

    @property
    def has_room(self) -> bool:
        if self.stage is Stage.GATHERING:
            return sum(bool(one.player_id) for one in self.players) < self.most
        return any(board.has_room for board in self.boards)

    def table_of(self, player_id: int | None) -> TableBoard | None:
        """Where they should be: at their own table, or else at the final."""
        mine = (board for board in self.in_play if player_id in board.seated)
        return next(mine, self.final if self.final in self.in_play else None)


def overview_of(tournament: Contest) -> Overview:
    tables, seats = tables_of(tournament), tournament.terms.seats
    people, ended = _people(tournament), finishers(tournament, tables)
    return Overview(
        stage=stage_of(tournament, tables),
        people=people,
        boards=tuple(
            ended_board(table, ended.get(table.heat or 0, []))
            if table.closed_at
            else _live_board(table, snapshot(table.token).public)
            for table in tables
        ),
        plan=plan_for(sum(one.plays for one in people), seats),
        most=most_players(seats),
        may_back=may_back(tournament, tables),
    )


def _people(tournament: Contest) -> tuple[Participant, ...]:
    members = Membership.objects.filter(club=tournament.club_id or 0)
    here = seen_since(tournament, timezone.now() - AWAY)
    muted = set(members.filter(muted=True).values_list("player", flat=True))
    people = [
        Participant(
            one.pk,
            one.player_id,
            one.shown_name,
            one.plays,
            here=not one.player_id or one.player_id in here,
            muted=one.player_id in muted,
            backs=one.backs_id,
        )
        for one in welcome(tournament)
    ]
    known = {one.player_id for one in people}
    watchers = Watcher.objects.filter(table__contest=tournament, away=False).order_by("pk")
    named = {pk: name for pk, name in watchers.values_list("player", "name") if pk not in known}
    return *people, *(
        Participant(0, pk, name, False, True, pk in muted) for pk, name in named.items()
    )


def ended_board(table: Table, heat: list[Finisher]) -> TableBoard:
    lines = tuple(BoardRow(one.line, one.through, one.by_lot, one.entrant_id) for one in heat)
    url = table.get_absolute_url()
    return TableBoard(table.heat or 0, url, table.public_id, table.places, lines, closed=True)


def _live_board(row: Table, table: View) -> TableBoard:
    assert table.score
    score, awaited = table.score, [seat for seat in table.seats if seat.awaited]
    held_up = row.awaited and timezone.now() - row.awaited_since >= SLOW
    return TableBoard(
        heat=row.heat or 0,
        url=row.get_absolute_url(),
        public_id=row.public_id,
        through=row.places,
        lines=tuple(BoardRow(line, n < row.places) for n, line in enumerate(score.places)),
        closed=table.closed,
        round=score.round,
        length=score.length,
        dealt=bool(table.round_number),
        paused=table.paused,
        has_people=any(seat.contending and not seat.view.bot for seat in table.seats),
        has_room=bool(row.heat and table.free_positions and not score.stage),
        seated=tuple(seat.player_id for seat in table.seats if not seat.leaving),
        awaited=tuple(seat.player_id for seat in awaited),
        slow=tuple(seat.view.name for seat in awaited if held_up or seat.view.away),
    )
