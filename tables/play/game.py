"""One table as it stands, secrets and all. Services change it; pages get only a snapshot of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import F, Model
from django.utils import timezone

from tables.engine import state
from tables.formats import FORMATS, Format
from tables.models import Seat, Table

from .feed import Lately, read_lately

LONGEST_WAIT = timedelta(minutes=1)  # with no clock, before anyone may move the game on


@dataclass
class Game:
    table: Table
    seats: list[Seat]
    round: state.Round | None  # the latest one, in play or finished
    now: datetime = field(default_factory=timezone.now)
    new_rows: list[Model] = field(default_factory=list)  # inserted when the change is saved
    afterwards: list[Callable[[], object]] = field(default_factory=list)  # run after the commit
    _lately: Lately | None = None

    @property
    def format(self) -> Format:
        return FORMATS[self.table.format]

    @property
    def lately(self) -> Lately:
        """Ask only once the change is saved."""
        if not self._lately or self._lately.version != self.table.feed_version:
            self._lately = read_lately(self.table, self.seats)
        return self._lately

    @property
    def in_play(self) -> state.Round | None:
        return self.round if self.round and not self.round.finished else None

    @property
    def people(self) -> list[Seat]:
        """The seats of people who are staying."""
        return [seat for seat in self.seats if not (seat.is_bot or seat.leaving or seat.absent)]

    @property
    def two_here_have_played(self) -> bool:
        """Which shows the club's name, with no need to ask the database."""
        return sum(not seat.is_bot and seat.bankroll.rounds > 0 for seat in self.seats) > 1

    @property
    def awaited(self) -> list[Seat]:
        """The seats whose bet or move the table is waiting for."""
        if self.in_play:
            return [seat for seat in self.seats if seat.place in self.in_play.waiting_for]
        return [seat for seat in self.people if self.may_bet(seat) and not seat.sitting_out]

    @property
    def free_positions(self) -> list[int]:
        taken = {seat.position for seat in self.seats}
        room = max(self.table.seat_count - len(taken), 0)
        return [n for n in range(1, self.table.seat_count + 1) if n not in taken][:room]

    @property
    def has_expired(self) -> bool:
        expiry = self.format.expires_at(self)
        return expiry is not None and expiry <= self.now

    @property
    def host_seat(self) -> Seat | None:
        """On a shared device, that of whoever has sat longest."""
        if self.format.played_apart:
            return None
        return min(self.seats_of(self.table.host_id), key=lambda seat: seat.pk, default=None)

    @property
    def has_a_seat_for_the_queue(self) -> bool:
        if not self.table.queued or self.format.is_too_late(self):
            return False
        bots = any(seat.is_bot and not seat.leaving for seat in self.seats)
        return bool(self.free_positions) or (bots and not self.format.keeps_seats(self))

    def seats_of(self, player_id: int | None) -> list[Seat]:
        return [seat for seat in self.people if seat.player_id == player_id]

    def is_playing(self, seat: Seat) -> bool:
        return self.in_play is not None and seat.place is not None

    def is_broke(self, seat: Seat) -> bool:
        return not seat.bankroll.stake and seat.bankroll.balance < self.format.bet_range(self)[0]

    def may_bet(self, seat: Seat) -> bool:
        if self.in_play or seat.bet or seat.sitting.ended_at or self.is_broke(seat):
            return False
        return seat in self.format.dealing_order(self)

    def overdue_at(self, seat: Seat) -> datetime | None:
        """With no clock, when the others need wait no longer for someone who does nothing."""
        table = self.table
        if table.clock_seconds or self.format.is_contest or not table.awaited or seat.is_bot:
            return None
        if all(other.player_id == seat.player_id for other in self.people):
            return None
        return max(table.awaited_since, seat.acted_at) + LONGEST_WAIT

    def is_overdue(self, seat: Seat) -> bool:
        """As of the last change, so that every snapshot of one version says the same."""
        when, changed_at = self.overdue_at(seat), self.table.changed_at
        return bool(when and changed_at and when <= changed_at and seat in self.awaited)

    def was_passed_over(self, seat: Seat) -> bool:
        """Whether the others, and no clock or choice of its own, have sat it out."""
        return seat.sitting_out and seat.timeouts > 0 and not self.table.clock_seconds

    def is_automatic(self, seat: Seat) -> bool:
        """Whether the clock acts for it at once."""
        contest = self.format.is_contest and not self.format.played_apart
        return contest and (seat.absent or seat.sitting_out)


def load(token: str) -> Game:
    """Raises Table.DoesNotExist. Takes no lock."""
    while True:
        table = Table.objects.select_related("round__shoe", "shoe", "challenge").get(token=token)
        seats = list(
            Seat.objects.filter(table=table)
            .select_related("bankroll__player", "sitting")
            .annotate(version=F("table__version"))
            .order_by("position")
        )
        # A commit between the two queries would pair one moment's round with another's seats.
        if not seats or seats[0].version == table.version:
            break
    if table.shoe:
        table.shoe.table = table
    return Game(table, list(seats), table.round.replayed() if table.round else None)
