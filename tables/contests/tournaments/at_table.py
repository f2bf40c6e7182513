"""What a tournament adds to the page of one of its tables."""

from typing import NamedTuple

from django.urls import reverse

from tables.models import Contest, Table
from tables.models.tables import FINAL
from tables.play.score import Place

from .overview import TableBoard, ended_board
from .selectors import Stage, finishers, seats_in, stage_of, tables_of, welcome


class Above(NamedTuple):
    """Whatever changes any of this raises the table's `feed_version`."""

    token: str
    url: str
    is_running: bool
    host_id: int | None
    paused_by_host: bool
    players: frozenset[int]
    tables: tuple[tuple[int, str], ...]  # the address of each player's own
    final: str  # its address, while it is being played
    ended_heat: TableBoard | None  # this one
    finalists: tuple[tuple[int, Place], ...]  # by their entrant in the heats
    backs: tuple[tuple[int, int], ...]  # a player, and one of those

    def table_of(self, player_id: int | None) -> str:
        """Where they should be: at their own table, or else at the final."""
        return dict(self.tables).get(player_id or 0, self.final)


def above(table: Table, tournament: Contest) -> Above:
    tables, people = tables_of(tournament), list(welcome(tournament).exclude(player=None))
    ended = finishers(tournament, tables) if table.closed_at or table.heat == FINAL else {}
    final = next((one for one in tables if one.heat == FINAL and not one.closed_at), None)
    heat = table.heat or 0
    return Above(
        token=tournament.token,
        url=tournament.get_absolute_url(),
        is_running=stage_of(tournament, tables) is not Stage.ENDED,
        host_id=tournament.host_id,
        paused_by_host=tournament.paused_at is not None,
        players=frozenset(one.player_id or 0 for one in people if one.plays),
        tables=tuple((pk, reverse("table", args=[at])) for pk, at in seats_in(tournament).items()),
        final=final.get_absolute_url() if final else "",
        ended_heat=ended_board(table, ended[heat]) if heat in ended else None,
        finalists=tuple(
            (one.entrant_id, one.line) for rows in ended.values() for one in rows if one.through
        ),
        backs=tuple((one.player_id or 0, one.backs_id) for one in people if one.backs_id),
    )
