"""The parts of a table that change seldom: its chat, and everyone who has ever sat there."""

from functools import lru_cache
from typing import NamedTuple

from django.db import connection

from tables.models import Bankroll, Message, Seat, Table

from .access import Known, known_at

FEED_LINES = 40


class Line(NamedTuple):
    id: int
    name: str
    text: str
    notice: bool


class Standing(NamedTuple):
    id: int
    player_id: int
    name: str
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

    @property
    def true_rebuys(self) -> int:
        return self.rebuys - self.new_games

    @classmethod
    def of(cls, b: Bankroll) -> "Standing":
        totals = (b.rounds, b.wins, b.losses, b.pushes, b.naturals)
        chips = b.balance + b.stake
        return cls(
            b.pk, b.player_id, b.name, b.net, chips, b.rebuys, *totals, b.removed, b.new_games
        )


Feed = tuple[tuple[Line, ...], tuple[Standing, ...]]


def feed_of(table: Table) -> Feed:
    """Newest line first. The standing of anyone still seated may be out of date."""
    if connection.in_atomic_block:  # it may yet be rolled back, and its version used again
        return read_feed(table.public_id)
    return _committed(table.public_id, table.feed_version)


@lru_cache(maxsize=512)
def _committed(public_id: str, feed_version: int) -> Feed:
    return read_feed(public_id)


def seated_devices(table: Table) -> dict[int, Known]:
    if connection.in_atomic_block:
        return _devices.__wrapped__(table.public_id, table.feed_version)
    return _devices(table.public_id, table.feed_version)


@lru_cache(maxsize=512)
def _devices(public_id: str, feed_version: int) -> dict[int, Known]:
    seats = Seat.objects.filter(table__public_id=public_id)
    return known_at(public_id, set(seats.values_list("bankroll__player", flat=True)))


def read_feed(public_id: str) -> Feed:
    messages = Message.objects.filter(table__public_id=public_id).order_by("-pk")
    rows = messages.values_list("pk", "bankroll__name", "text", "notice")[:FEED_LINES]
    return (
        tuple(Line(pk, name or "", text, notice) for pk, name, text, notice in rows),
        tuple(map(Standing.of, Bankroll.objects.filter(table__public_id=public_id))),
    )
