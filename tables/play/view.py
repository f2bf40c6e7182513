"""What one viewer may see of a table: no hole card, shoe order or seed, and no one else's sealed
bet or plan."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from tables.coach.choices import Choice
from tables.coach.count import Seen
from tables.engine import state
from tables.engine.rules import Rules
from tables.engine.state import Event, Move, SideStake
from tables.models import BotLevel
from tables.words import Words

from .feed import FeedLine, Onlooker, Standing
from .felt import HandView, SideWin
from .game import Act
from .live_shoe import Seal, ShoeView
from .score import Score
from .summary import Summary


class Bot(NamedTuple):
    name: str  # without "(bot)": its seat shows its level instead
    level: BotLevel


class SeatView(NamedTuple):
    """What everyone sees of a seat."""

    position: int
    name: Words
    chips: int
    bet: int
    hands: tuple[HandView, ...]
    state: Words = ""
    insurance: int = 0
    turn: bool = False
    host: bool = False
    bot: Bot | None = None
    away: bool = False
    colour: int = 0
    sealed: bool = False  # it has a bet down, which is counted among its chips until the deal
    first: bool = False  # in a contest, where the deal starts
    out: bool = False
    hinted: bool = False  # it alone was given hints
    old_cards: bool = False  # `hands` were played by whoever had this seat before
    side_bets: tuple[SideStake, ...] = ()  # those placed, or until then the latest round's
    side_wins: tuple[SideWin, ...] = ()  # in the latest round


class SeatState(NamedTuple):
    """What a seat's own controls, and the host's, are made from."""

    id: int
    player_id: int
    view: SeatView
    decision: str
    awaited: bool
    moves: tuple[Move, ...]
    has_bet: bool
    playing: bool
    broke: bool
    sitting_out: bool
    leaving: bool
    muted: bool
    settled: state.Seat | None  # its part in the round that has just ended
    net: int
    game_over: Summary | None
    short_of: tuple[Move, ...]  # what it could do with more chips
    absent: bool
    may_plan: tuple[Move, ...]
    contending: bool  # in this round, or if none is in play, the next
    place: int | None  # among the seats of the latest round's events
    overdue: bool  # it has kept the others waiting so long that they may move on
    free: tuple[Move, ...]  # among `moves`, or else `may_plan`: those that the house stakes
    rounds: int  # that it has played at this table
    # Only in its own player's view
    placed: int = 0  # with its side bets
    last_bet: int = 0
    last_side_bets: tuple[tuple[str, int], ...] = ()
    plan: str = ""
    picked: bool = False
    seen: Seen = ()  # if it is counting
    choices: tuple[Choice, ...] = ()  # its own in this round, if its mistakes are pointed out

    def without_play(self) -> "SeatState":
        felt = self.view._replace(
            chips=0,
            bet=0,
            hands=(),
            insurance=0,
            turn=False,
            sealed=False,
            side_bets=(),
            side_wins=(),
        )
        return self._replace(
            view=felt,
            decision="",
            awaited=False,
            moves=(),
            has_bet=False,
            short_of=(),
            may_plan=(),
            free=(),
            settled=None,
            net=0,
        )

    @property
    def is_theirs(self) -> bool:
        return not (self.leaving or self.absent)

    @property
    def needs_chips(self) -> bool:
        """It is offered a rebuy or a new game."""
        return (self.broke or bool(self.game_over)) and not (self.view.out or self.sitting_out)

    @property
    def has_a_choice(self) -> bool:
        return self.awaited or self.needs_chips or (bool(self.may_plan) and not self.sitting_out)


class Limits(NamedTuple):
    min_bet: int
    max_bet: int
    starting_chips: int
    rebuys: bool
    clock_seconds: int | None
    seat_count: int


class Switches(NamedTuple):
    """What the viewer has asked of the coach. See the model `Coaching`."""

    counting: bool = False
    quizzed: bool = False
    corrected: bool = False
    told_round: int | None = None
    count_answer: int | None = None


@dataclass(frozen=True, eq=False)
class View:
    id: int
    token: str
    public_id: str
    version: int
    club_id: int | None
    name: Words
    preset: str
    format_title: Words
    rules_out: frozenset[Act]
    level: str
    rules: Rules
    limits: Limits
    hints: bool  # for everyone
    may_give_hints: bool  # the host, to a beginner
    quick: bool
    chances: bool
    host_id: int | None
    locked: bool
    closed: bool
    paused: bool
    too_late: bool
    late_fee: int
    in_play: bool
    deadline: datetime | None
    round_number: int
    seal: Seal | None
    dealer: HandView | None
    shoe: ShoeView | None
    seats: tuple[SeatState, ...]
    departed: tuple[SeatView, ...]  # their cards stay until the next deal; see also `old_cards`
    departed_players: tuple[int, ...]  # whose each of those was
    free_positions: tuple[int, ...]
    events: tuple[Event, ...]  # of the latest round
    turn: tuple[int, int] | None  # the place and the hand to move
    players: tuple[Words, ...]  # the name in each of its places
    feed: tuple[FeedLine, ...]
    leaders: tuple[Standing, ...]
    score: Score | None
    watchers: tuple[Onlooker, ...]
    removed: tuple[tuple[int, str], ...]
    coaching: Switches = Switches()  # noqa: RUF009 (it is a tuple)

    @property
    def has_company(self) -> bool:
        return Act.HAVE_COMPANY not in self.rules_out

    @property
    def is_gathering(self) -> bool:
        return bool(self.score and not self.score.started and not self.closed)

    @property
    def is_running(self) -> bool:
        """As a contest, whose seats are kept."""
        return bool(self.score and self.score.started)

    @property
    def deals_unasked(self) -> bool:
        return bool(self.score and self.score.heat is not None)

    @property
    def is_a_heat(self) -> bool:
        """It is played for a place in a final, and not to win."""
        return bool(self.score and self.score.heat)

    @property
    def elsewhere(self) -> str:
        return self.score.elsewhere if self.score else ""

    def without_play(self) -> "View":
        """Blank wherever a bet or a move would change it."""
        return replace(
            self,
            version=0,
            deadline=None,
            seal=None,
            dealer=None,
            shoe=None,
            seats=tuple(seat.without_play() for seat in self.seats),
            events=(),
            turn=None,
        )

    def has_hints(self, seat: SeatState) -> bool:
        return self.hints or seat.view.hinted

    def seats_of(self, player_id: int | None) -> list[SeatState]:
        return [seat for seat in self.seats if seat.player_id == player_id and seat.is_theirs]
