"""One table as it stands, secrets and all, and the format that it asks how to play.
Services change a Game. Pages get only a view of it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import Enum, auto

from django.db.models import F, Model
from django.utils import timezone
from django.utils.translation import gettext_lazy

from tables.chances.match import Match
from tables.engine import shoe as cards
from tables.engine import state
from tables.engine.money import chips
from tables.engine.rules import MAX_SEATS
from tables.models import Coaching, Level, Membership, Seat, Setup, Shoe, SiteLimits, Sitting, Table
from tables.words import Words

from .feed import Feed, read_feed
from .score import Score

LONGEST_WAIT = timedelta(minutes=1)  # with no clock, before anyone may move the game on


class Act(Enum):
    """What a format may rule out."""

    SIT_OUT = auto()
    MOVE_ON = auto()  # stand for someone else, or deal without them
    FREE_IDLE_SEATS = auto()
    ADD_CHIPS = auto()  # by a rebuy, or by the operator
    CHANGE_LIMITS = auto()
    RENAME = auto()
    HAVE_COMPANY = auto()  # a host, chat and watchers


class Format:
    """A way to play. As it stands, it is the open table: come and go, with no end.
    Amounts are in hundredths of a chip."""

    name = "table"
    title: Words = gettext_lazy("Open table")
    wins_title: Words = ""  # in history and a club's record, if it can be won
    rules_out: frozenset[Act] = frozenset()
    seals_bets = False
    moves_the_first_seat = False
    plays_for_the_absent = False
    deals_unasked = False  # each round begins though no one has bet
    one_to_a_device = False
    badges = MAX_SEATS
    plays_matches = False  # the rivals share a table, so each has a win chance

    def terms(self, setup: Setup, site: SiteLimits) -> Setup:
        """What a host chose, within the site's limits as they are now."""
        clock = setup.clock_seconds
        return replace(
            setup,
            **site.bind(setup.starting_chips, setup.min_bet, setup.max_bet),
            rules=setup.rules_in_force,
            seats=min(setup.seats, site.max_seats),
            clock_seconds=clock and min(max(clock, site.shortest_clock), site.longest_clock),
            hints=setup.hints is not False and setup.level == Level.EASY,
        )

    def capacity(self, terms: Setup) -> int:
        """How many people can be brought to a new game."""
        return terms.seats

    def is_hidden_from(self, token: str, player_id: int | None) -> bool:
        """Whether this table, and all that is under its address, is closed to this player."""
        return False

    def is_too_late(self, game: "Game", player_id: int | None = None) -> bool:
        """Whether even a free seat can no longer be taken, by this player or by anyone."""
        return False

    def keeps_seats(self, game: "Game") -> bool:
        """Whether someone who leaves only steps away."""
        return False

    def may_give_hints(self, game: "Game") -> bool:
        """Whether the host may now choose who has hints."""
        return False

    def late_fee(self, game: "Game") -> int:
        return 0

    def may_rebuy(self, game: "Game", sitting: Sitting) -> bool:
        most = SiteLimits.current().rebuys if game.table.rebuys else 0
        return most is None or sitting.rebuys < most

    def bet_range(self, game: "Game") -> tuple[int, int]:
        return chips(game.table.min_bet), chips(game.table.max_bet)

    def bet_for(self, game: "Game", seat: Seat) -> int:
        """For a seat that has not bet by the deal. With nothing, it is dealt no cards."""
        return self.bet_range(game)[0] if seat.is_bot else 0

    def dealing_order(self, game: "Game") -> list[Seat]:
        """The seats that may play the next round."""
        return game.seats

    def shoe_is_done(self, game: "Game", shoe: Shoe) -> bool:
        """Asked between rounds. A shoe that is done gives up its seed."""
        if not shoe.dealt:
            return bool(game.table.closed_at and not game.seats)
        return cards.is_spent(game.table.rules, shoe.dealt) or not game.seats

    def is_played_out(self, game: "Game") -> bool:
        """Asked between rounds."""
        return False

    def is_paused(self, game: "Game") -> bool:
        """Asked between rounds."""
        return False

    def expires_at(self, game: "Game") -> datetime | None:
        """When it closes, if nothing happens first."""
        return None if game.table.closed_at else game.table.ends_at

    def clock_seconds(self, game: "Game") -> int | None:
        devices = {seat.player_id for seat in game.people}
        return game.table.clock_seconds if len(devices) > 1 else None

    def match_in_play(self, game: "Game") -> Match | None:
        """The rules that its win chances go by, if it has any."""
        return None

    def score(self, game: "Game") -> Score | None:
        return None

    def note_seated(self, game: "Game", seat: Seat) -> None:
        """Called in the transaction that seats someone."""

    def note_forfeit(self, game: "Game", seat: Seat) -> None:
        """Called in the transaction that unseats someone who is banned or deleted."""


FORMATS: dict[str, Format] = {Format.name: Format()}  # apps.py adds the contests


@dataclass
class Game:
    table: Table
    seats: list[Seat]
    round: state.Round | None  # the latest one, in play or finished
    muted: set[int]  # of the seated players
    coaching: dict[int, Coaching]  # by player
    now: datetime = field(default_factory=timezone.now)
    new_rows: list[Model] = field(default_factory=list)  # inserted when the change is saved
    afterwards: list[Callable[[], object]] = field(default_factory=list)  # run after the commit
    _feed: Feed | None = None

    @property
    def format(self) -> Format:
        return FORMATS[self.table.format]

    def allows(self, act: Act) -> bool:
        return act not in self.format.rules_out

    @property
    def feed(self) -> Feed:
        """Ask only once the change is saved."""
        if not self._feed or self._feed.version != self.table.feed_version:
            self._feed = read_feed(self.table, self.seats)
        return self._feed

    @property
    def in_play(self) -> state.Round | None:
        return self.round if self.round and not self.round.finished else None

    @property
    def people(self) -> list[Seat]:
        """The seats of people who are staying."""
        return [seat for seat in self.seats if not (seat.is_bot or seat.leaving or seat.absent)]

    @property
    def awaited(self) -> list[Seat]:
        """The seats whose bet or move the table is waiting for."""
        if self.in_play:
            return [seat for seat in self.seats if seat.place in self.in_play.waiting_for]
        return [seat for seat in self.people if self.may_bet(seat) and not seat.sitting_out]

    @property
    def wants_a_round(self) -> bool:
        """Until it does, no clock runs and nothing is dealt."""
        table = self.table
        if table.paused or table.closed_at:
            return False
        return self.format.deals_unasked or table.playing_on or any(s.bet for s in self.seats)

    @property
    def is_left_to_bots(self) -> bool:
        """No person is in the latest round, so it need keep no one waiting."""
        dealt = (seat for seat in self.seats if seat.place is not None)
        return self.format.deals_unasked and all(seat.is_bot for seat in dealt)

    @property
    def ready_to_deal(self) -> bool:
        return self.wants_a_round and not self.awaited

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
        if not self.allows(Act.HAVE_COMPANY):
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

    def is_out(self, seat: Seat) -> bool:
        return self.is_broke(seat) and not self.allows(Act.ADD_CHIPS)

    def may_bet(self, seat: Seat) -> bool:
        if self.in_play or seat.bet or seat.sitting.ended_at or self.is_broke(seat):
            return False
        return seat in self.format.dealing_order(self)

    def overdue_at(self, seat: Seat) -> datetime | None:
        """With no clock, when the others need wait no longer for someone who does nothing."""
        table = self.table
        if table.clock_seconds or not self.allows(Act.MOVE_ON) or not table.awaited or seat.is_bot:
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
        return self.format.plays_for_the_absent and (seat.absent or seat.sitting_out)


def load(token: str) -> Game:
    """Raises Table.DoesNotExist. Takes no lock."""
    while True:
        table = Table.objects.select_related("round__shoe", "shoe", "contest").get(token=token)
        seats = list(
            Seat.objects.filter(table=table)
            .select_related("bankroll", "sitting")
            .annotate(version=F("table__version"))
            .order_by("position")
        )
        # A commit between the two queries would pair one moment's round with another's seats.
        if not seats or seats[0].version == table.version:
            break
    if table.shoe:
        table.shoe.table = table
    seated = [seat.player_id for seat in seats]
    muted = Membership.objects.filter(club=table.club_id or 0, player__in=seated, muted=True)
    return Game(
        table,
        list(seats),
        table.round.replayed() if table.round else None,
        set(muted.values_list("player", flat=True)),
        {row.player_id: row for row in table.coaching.filter(player__in=seated)},
    )
