"""The parts of a table that change seldom: its chat and its standings. However many people have
come and gone, only a few lines of each are read."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import F, Value
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tables.clubs.selectors import ClubView, club_of
from tables.contests.places import Ending, ending_of
from tables.models import Bankroll, Carryover, Message, Seat, Table, Watcher
from tables.models.notices import worded
from tables.models.stored_words import shown_name
from tables.words import Words

from .access import Known, known_at

FEED_LINES = 40
STANDINGS = 20  # and every line of a device that is seated, so that no new name hides a loss
MOST_WATCHERS = 50  # with names, at once
REMOVALS = 20  # how many the host is shown
REACTIONS = (gettext_noop("Nice hand!"), gettext_noop("Ouch."), gettext_noop("Good luck!"))


class Line(NamedTuple):
    """A line of chat, or a notice."""

    id: int
    name: Words
    text: str
    notice: bool
    code: str  # of a notice, unless it was stored as text
    values: tuple[tuple[str, Any], ...]
    colour: int  # of whoever it is from or about; 0 for a watcher

    @property
    def is_reaction(self) -> bool:
        return not self.notice and self.text in REACTIONS

    @property
    def words(self) -> str:
        if self.code:
            return worded(self.code, self.name, dict(self.values))
        return _(self.text) if self.is_reaction else self.text


class Standing(NamedTuple):
    id: int
    player_id: int
    name: Words
    net: int
    chips: int
    rebuys: int
    rounds: int
    wins: int
    losses: int
    pushes: int
    naturals: int
    removed: bool
    new_games: int = 0  # of the rebuys
    colour: int = 0

    @property
    def true_rebuys(self) -> int:
        return self.rebuys - self.new_games

    @classmethod
    def of(cls, b: Bankroll) -> "Standing":
        totals = (b.rounds, b.wins, b.losses, b.pushes, b.naturals)
        chips = b.balance + b.stake
        return cls(
            b.pk,
            b.player_id,
            b.shown_name,
            b.net,
            chips,
            b.rebuys,
            *totals,
            b.removed,
            b.new_games,
            b.colour,
        )


class Onlooker(NamedTuple):
    id: int
    player_id: int
    name: str
    queued: bool
    muted: bool


class Lately(NamedTuple):
    version: int
    lines: tuple[Line, ...]  # newest first
    standings: tuple[Standing, ...]  # that of anyone still seated may be out of date
    devices: dict[int, Known]  # of the players, the watchers and those listed as removed
    watchers: tuple[Onlooker, ...]  # those who are here, the queue first
    removed: tuple[tuple[int, str], ...]  # player and name
    club: ClubView | None
    ending: Ending | None


def read_lately(table: Table, seats: list[Seat]) -> Lately:
    seated = {seat.player_id for seat in seats}
    bankrolls = Bankroll.objects.filter(table=table)
    best = bankrolls.exclude(player__in=seated).order_by("-net", "pk")[:STANDINGS]
    on_the_felt = Bankroll.objects.filter(pk__in=[pk for *where, pk in table.departed])
    rows = [*best, *bankrolls.filter(player__in=seated), *on_the_felt]
    standings = tuple(map(Standing.of, rows))
    here = table.watchers.filter(away=False).exclude(player__in=seated)
    in_turn = here.order_by(F("queued_at").asc(nulls_last=True), "pk")[:MOST_WATCHERS]
    watchers = tuple(
        Onlooker(w.pk, w.player_id, w.name, bool(w.queued_at), w.muted) for w in in_turn
    )
    removed = _removed(table)
    return Lately(
        version=table.feed_version,
        lines=read_lines(table.public_id),
        standings=standings,
        devices=known_at(table.public_id, {*seated, *removed, *(w.player_id for w in watchers)}),
        watchers=watchers,
        removed=tuple(removed.items()),
        club=club_of(table),
        ending=ending_of(table.result) if table.result else None,
    )


def _removed(table: Table) -> dict[int, str]:
    rows = (
        m._base_manager.filter(table=table, removed=True) for m in (Bankroll, Carryover, Watcher)
    )
    first, *others = (each.values_list("player", "name") for each in rows)
    return dict(first.union(*others).order_by("-player", "name")[:REMOVALS])


def read_lines(public_id: str) -> tuple[Line, ...]:
    messages = Message.objects.filter(table__public_id=public_id).order_by("-pk")[:FEED_LINES]
    speaker = Coalesce("bankroll__name", "watcher__name", Value(""))
    rows = messages.values_list(
        "pk", speaker, "text", "notice", "code", "values", "bankroll__colour"
    )
    return tuple(
        Line(pk, shown_name(name), text, notice, code, tuple(values.items()), colour or 0)
        for pk, name, text, notice, code, values, colour in rows
    )


def ranked(rows: Iterable[Standing]) -> tuple[Standing, ...]:
    """A later row for the same bankroll replaces an earlier."""
    return tuple(sorted({row.id: row for row in rows}.values(), key=lambda row: (-row.net, row.id)))
