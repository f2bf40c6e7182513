"""The parts of a table that change seldom: its chat and its standings. However many people have
come and gone, only a few lines of each are read."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import F, Value
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tables.models import Bankroll, Membership, Message, Seat, Table
from tables.models.notices import worded
from tables.models.stored_words import shown_name
from tables.words import Words

from .access import Known, known_at

FEED_LINES = 40
STANDINGS = 20  # and every line of a device that is seated, so that no new name hides a loss
MOST_WATCHERS = 50  # with names, at once
REMOVALS = 20  # how many the host is shown
REACTIONS = (gettext_noop("Nice hand!"), gettext_noop("Ouch."), gettext_noop("Good luck!"))


class FeedLine(NamedTuple):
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
    new_games: int  # of the rebuys
    colour: int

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
            b.new_games,
            b.colour,
        )


class Onlooker(NamedTuple):
    id: int
    player_id: int
    name: str
    queued: bool
    muted: bool


class Feed(NamedTuple):
    version: int
    lines: tuple[FeedLine, ...]  # newest first
    standings: tuple[Standing, ...]  # that of anyone still seated may be out of date
    devices: dict[int, Known]  # of the players, the watchers and those listed as removed
    watchers: tuple[Onlooker, ...]  # those who are here, the queue first
    removed: tuple[tuple[int, str], ...]  # player and name


def read_feed(table: Table, seats: list[Seat]) -> Feed:
    seated = {seat.player_id for seat in seats}
    bankrolls = Bankroll.objects.filter(table=table)
    # A bot that gave up its seat before it played would lead everyone who has lost.
    gone = bankrolls.exclude(player__in=seated).exclude(bot=True, rounds=0)
    best = gone.order_by("-net", "pk")[:STANDINGS]
    on_the_felt = Bankroll.objects.filter(pk__in=[pk for *where, pk in table.departed])
    rows = [*best, *bankrolls.filter(player__in=seated), *on_the_felt]
    here = table.watchers.filter(away=False).exclude(player__in=seated)
    watchers = list(here.order_by(F("queued_at").asc(nulls_last=True), "pk")[:MOST_WATCHERS])
    barred = Membership.objects.filter(club=table.club_id or 0, removed=True).order_by("-player")
    removed = dict(barred.values_list("player", "player__name")[:REMOVALS])
    devices = known_at(
        table.pk, table.club_id, {*seated, *removed, *(w.player_id for w in watchers)}
    )
    return Feed(
        version=table.feed_version,
        lines=_read_lines(table),
        standings=tuple(map(Standing.of, rows)),
        devices=devices,
        watchers=tuple(
            Onlooker(w.pk, w.player_id, w.name, bool(w.queued_at), devices[w.player_id].muted)
            for w in watchers
        ),
        removed=tuple((pk, _known_as(devices[pk]) or name) for pk, name in removed.items()),
    )


def _known_as(known: Known) -> str:
    return known.names[0] if known.names else known.watching


def _read_lines(table: Table) -> tuple[FeedLine, ...]:
    messages = Message.objects.filter(table=table).order_by("-pk")[:FEED_LINES]
    speaker = Coalesce("bankroll__name", "watcher__name", Value(""))
    rows = messages.values_list(
        "pk", speaker, "bankroll__bot", "text", "notice", "code", "values", "bankroll__colour"
    )
    return tuple(
        FeedLine(pk, shown_name(name, bot), text, notice, code, tuple(values.items()), colour or 0)
        for pk, name, bot, text, notice, code, values, colour in rows
    )


def ranked(rows: Iterable[Standing]) -> tuple[Standing, ...]:
    """A later row for the same bankroll replaces an earlier."""
    return tuple(sorted({row.id: row for row in rows}.values(), key=lambda row: (-row.net, row.id)))
