"""The parts of a table that change seldom: its chat and its standings. However many people have
come and gone, only a few lines of each are read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tables.models import Bankroll, Message, Seat, Table
from tables.models.names import isolated
from tables.models.notices import worded
from tables.models.shipped import shown_name
from tables.phrases import _

from .access import Known, known_at

FEED_LINES = 40
STANDINGS = 20  # and every line of a device that is seated, so that no new name hides a loss
REACTIONS = (_("Nice hand!"), _("Ouch."), _("Good luck!"))


class Line(NamedTuple):
    id: int
    name: str
    text: str  # what follows the name
    notice: bool
    sentence: str = ""  # a notice whole, unless it was stored as text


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
            b.pk, b.player_id, b.shown_name, b.net, chips, b.rebuys, *totals, b.removed, b.new_games
        )


class Lately(NamedTuple):
    version: int
    lines: tuple[Line, ...]  # newest first
    standings: tuple[Standing, ...]  # that of anyone still seated may be out of date
    devices: dict[int, Known]  # of the seated players


def read_lately(table: Table, seats: list[Seat]) -> Lately:
    seated = {seat.player_id for seat in seats}
    bankrolls = Bankroll.objects.filter(table=table)
    best = bankrolls.exclude(player__in=seated).order_by("-net", "pk")[:STANDINGS]
    on_the_felt = Bankroll.objects.filter(pk__in=[pk for *where, pk in table.departed])
    rows = [*best, *bankrolls.filter(player__in=seated), *on_the_felt]
    standings = tuple(map(Standing.of, rows))
    devices = known_at(table.public_id, seated)
    return Lately(table.feed_version, read_lines(table.public_id), standings, devices)


def read_lines(public_id: str) -> tuple[Line, ...]:
    messages = Message.objects.filter(table__public_id=public_id).order_by("-pk")[:FEED_LINES]
    rows = messages.values_list("pk", "bankroll__name", "text", "notice", "code", "values")
    return tuple(_line(*row) for row in rows)


def _line(pk: int, label: str | None, text: str, notice: bool, code: str, values: Any) -> Line:
    name = shown_name(label or "")
    if not code:
        return Line(pk, name, next((r for r in REACTIONS if r == text), text), notice)
    sentence = worded(code, name, values)
    return Line(pk, name, sentence.removeprefix(isolated(name) + " "), notice, sentence)


def ranked(rows: Iterable[Standing]) -> tuple[Standing, ...]:
    """A later row for the same bankroll replaces an earlier."""
    return tuple(sorted({row.id: row for row in rows}.values(), key=lambda row: (-row.net, row.id)))


@dataclass(frozen=True)
class AllStandings(Sequence[Standing]):
    """Every line of a table's standings, read only if a program asks for them."""

    public_id: str
    known: tuple[Standing, ...]

    @cached_property
    def _rows(self) -> tuple[Standing, ...]:
        stored = Bankroll.objects.filter(table__public_id=self.public_id)
        return ranked([*map(Standing.of, stored), *self.known])

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)
