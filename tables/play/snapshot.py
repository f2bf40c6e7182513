"""The one filter between a game and its viewers: no hole card, shoe order or seed gets through."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy

from tables.clubs.selectors import ClubView
from tables.coach.choices import Choice, choices
from tables.coach.count import Seen
from tables.contests.places import Ending, Score, score_of
from tables.engine import state
from tables.engine.money import CHIP
from tables.engine.moves import beyond_means, first_moves, legal_moves
from tables.engine.rules import Rules
from tables.engine.state import Event, Move
from tables.models import Seat, Sitting
from tables.models.stored_words import game_words
from tables.words import Words

from .access import Known
from .cache import Recent, version_of
from .feed import STANDINGS, Line, Onlooker, Standing, ranked
from .felt import Felt, HandView
from .game import Game, load
from .live_shoe import Seal, ShoeView, seal_of, seen_by, shoe_of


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
    bot: bool = False
    away: bool = False
    colour: int = 0
    sealed: bool = False  # it has a bet down, which is counted among its chips until the deal
    first: bool = False  # in a contest, where the deal starts
    out: bool = False
    old_cards: bool = False  # `hands` were played by whoever had this seat before


class Summary(NamedTuple):
    public_id: str
    rounds: int
    wins: int
    losses: int
    pushes: int
    naturals: int
    starting_chips: int
    added_chips: int
    final_chips: int
    net: int

    @classmethod
    def of(cls, sitting: Sitting) -> "Summary":
        return cls(*(getattr(sitting, name) for name in cls._fields))


class SeatState(NamedTuple):
    """What a seat's own controls, and the host's, are made from."""

    id: int
    player_id: int
    view: SeatView
    decision: str
    awaited: bool
    moves: tuple[Move, ...]
    placed: int
    last_bet: int
    playing: bool
    broke: bool
    sitting_out: bool
    leaving: bool
    muted: bool
    counting: bool
    settled: state.Seat | None  # its part in the round that has just ended
    net: int
    game_over: Summary | None
    short_of: tuple[Move, ...] = ()  # what it could do with more chips
    absent: bool = False
    may_plan: tuple[Move, ...] = ()
    plan: str = ""
    contending: bool = True  # in this round, or if none is in play, the next
    seen: Seen = ()  # if it is counting
    corrected: bool = False
    choices: tuple[Choice, ...] = ()  # its own in this round, if it is `corrected`
    quizzed: bool = False
    told_round: int | None = None
    count_answer: int | None = None
    overdue: bool = False  # it has kept the others waiting so long that they may move on

    @property
    def is_theirs(self) -> bool:
        return not (self.leaving or self.absent)


class Limits(NamedTuple):
    min_bet: int
    max_bet: int
    starting_chips: int
    rebuys: bool
    clock_seconds: int | None
    seat_count: int


@dataclass(frozen=True, eq=False)
class Snapshot:
    token: str
    public_id: str
    version: int
    name: Words
    level: str
    rules: Rules
    limits: Limits
    host_id: int
    locked: bool
    closed: bool
    successor: str
    in_play: bool
    deadline: datetime | None
    round_number: int
    seal: Seal
    dealer: HandView | None
    shoe: ShoeView | None
    seats: tuple[SeatState, ...]
    departed: tuple[SeatView, ...]  # their cards stay until the next deal; see also `old_cards`
    free_positions: tuple[int, ...]
    events: tuple[Event, ...]  # of the latest round
    players: tuple[Words, ...]  # the name in each of its places
    feed: tuple[Line, ...]
    leaders: tuple[Standing, ...] = ()
    takes_newcomers: bool = True
    devices: Mapping[int, Known] = field(default_factory=dict)
    format: str = "table"
    hints: bool = False
    quick: bool = False
    too_late: bool = False
    score: Score | None = None
    challenge: str = ""  # its token, at an entrant's table
    ending: Ending | None = None
    club: ClubView | None = None
    watchers: tuple[Onlooker, ...] = ()
    removed: tuple[tuple[int, str], ...] = ()
    departed_players: tuple[int, ...] = ()  # whose each of `departed` was

    def seats_of(self, player_id: int | None) -> list[SeatState]:
        return [seat for seat in self.seats if seat.player_id == player_id and seat.is_theirs]


snapshots: Recent[Snapshot] = Recent()


def snapshot(token: str) -> Snapshot:
    if known := snapshots.get(token, version_of(token)):
        return known
    fresh = snapshot_of(load(token))
    transaction.on_commit(lambda: snapshots.keep(token, fresh.version, fresh))
    return fresh


def snapshot_of(game: Game) -> Snapshot:
    table, round_ = game.table, game.round
    felt = (
        round_ and table.round and Felt(table.round.number, round_.events, round_.turn, table.quick)
    )
    lately = game.lately
    club = lately.club
    lines = ranked([*lately.standings, *(Standing.of(seat.bankroll) for seat in game.seats)])
    standings = {row.id: row for row in lines}
    awaited = {seat.pk for seat in game.awaited}
    gone = {place: (position, standings[pk]) for place, position, pk in table.departed}
    taken = {seat.position for seat in game.seats}
    on_show = {place: who for place, who in gone.items() if who[0] not in taken}
    left = "" if table.played_out else gettext_lazy("Has left")
    departed = tuple(
        SeatView(position, row.name, row.chips, 0, felt.hands(place), left, colour=row.colour)
        for place, (position, row) in on_show.items()
        if felt
    )
    next_up = [] if game.in_play else game.format.dealing_order(game)
    seats = [_seat(game, seat, felt or None, seat.pk in awaited, next_up) for seat in game.seats]
    left_at = {position: felt.hands(place) for place, position, pk in table.departed if felt}
    names = {place: row.name for place, (position, row) in gone.items()}
    names |= {seat.place: seat.bankroll.shown_name for seat in game.seats}
    seated = {seat.player_id for seat in game.seats}
    lowest, highest = game.format.bet_range(game)
    return Snapshot(
        token=table.token,
        public_id=table.public_id,
        version=table.version,
        name=game_words(table.name),
        level=table.level,
        rules=table.rules,
        limits=Limits(
            lowest // CHIP, highest // CHIP, *(getattr(table, name) for name in Limits._fields[2:])
        ),
        host_id=table.host_id,
        locked=table.locked,
        closed=table.closed_at is not None,
        successor=table.successor.token if table.successor else "",
        in_play=game.in_play is not None,
        deadline=table.deadline,
        round_number=table.round.number if table.round else 0,
        seal=seal_of(game, len(gone)),
        dealer=felt.dealer() if felt else None,
        shoe=shoe_of(game),
        seats=tuple(_with_old_cards(seat, left_at.get(seat.view.position, ())) for seat in seats),
        departed=departed,
        free_positions=tuple(game.free_positions),
        events=round_.events if round_ else (),
        players=tuple(names.get(n, "") for n in range(len(round_.seats) if round_ else 0)),
        feed=lately.lines,
        leaders=tuple(
            row for rank, row in enumerate(lines) if rank < STANDINGS or row.player_id in seated
        ),
        takes_newcomers=game.format.takes_newcomers(game),
        devices=lately.devices,
        format=table.format,
        hints=table.hints,
        quick=table.quick,
        too_late=game.format.is_too_late(game),
        score=score_of(game),
        challenge=table.challenge.token if table.challenge else "",
        ending=lately.ending,
        club=club._replace(name=club.full_name) if club and game.two_here_have_played else club,
        watchers=lately.watchers,
        removed=lately.removed,
        departed_players=tuple(row.player_id for position, row in on_show.values()),
    )


def _with_old_cards(seat: SeatState, left: tuple[HandView, ...]) -> SeatState:
    """A leaver's cards are counted, so they stay in view though someone else has taken the seat.
    They lose their result, which would read as the newcomer's."""
    hands = tuple(hand._replace(outcome="", net=0, natural=False) for hand in left)
    return seat._replace(view=seat.view._replace(hands=hands, old_cards=True)) if left else seat


def _seat(
    game: Game, seat: Seat, felt: Felt | None, awaited: bool, next_up: list[Seat]
) -> SeatState:
    round_, place, bankroll = game.round, seat.place, seat.bankroll
    dealt = round_.seats[place] if round_ and place is not None else None
    playing = game.is_playing(seat)
    insurance = dealt.insurance if dealt and playing else 0
    sealed = seat.bet if game.format.seals_bets else 0
    row = game.table.round
    made = choices(row, place) if seat.corrected and row and place is not None else []
    first = place == 0 if game.in_play else next_up[:1] == [seat]
    view = SeatView(
        position=seat.position,
        name=bankroll.shown_name,
        chips=bankroll.balance + sealed,
        bet=bankroll.stake - insurance - sealed,
        hands=felt.hands(place) if felt and place is not None else (),
        state=_state(game, seat),
        insurance=insurance,
        turn=awaited and playing,
        host=seat.player_id == game.table.host_id and seat is game.host_seat,
        bot=seat.is_bot,
        away=seat.away or seat.absent,
        colour=bankroll.colour,
        sealed=bool(sealed),
        first=first and game.format.is_contest and len(game.seats) > 1,
        out=game.format.is_contest and game.is_broke(seat),
    )
    return SeatState(
        id=seat.pk,
        player_id=seat.player_id,
        view=view,
        decision=seat.token,
        awaited=awaited,
        moves=legal_moves(round_, place) if round_ and place is not None else (),
        placed=seat.bet,
        last_bet=seat.last_bet,
        playing=playing,
        broke=game.is_broke(seat),
        sitting_out=seat.sitting_out,
        leaving=bool(seat.leaving),
        muted=bankroll.muted,
        counting=seat.counting,
        settled=dealt if not playing else None,
        net=dealt.net if dealt and not playing else 0,
        game_over=Summary.of(seat.sitting) if seat.sitting.ended_at else None,
        short_of=beyond_means(round_, place) if round_ and place is not None else (),
        absent=seat.absent,
        may_plan=first_moves(round_, place) if round_ and place is not None else (),
        plan=seat.plan,
        contending=playing or seat in next_up,
        seen=seen_by(game, seat),
        corrected=seat.corrected,
        choices=tuple(made),
        quizzed=seat.quizzed,
        told_round=seat.told_round,
        count_answer=seat.count_answer,
        overdue=game.is_overdue(seat),
    )


def _state(game: Game, seat: Seat) -> Words:
    if seat.leaving:
        return gettext_lazy("Leaving")
    if game.format.is_contest and game.is_broke(seat):
        return gettext_lazy("Out")
    if game.is_automatic(seat):
        return gettext_lazy("Away")
    if seat.away:
        return gettext_lazy("Disconnected")
    if seat.sitting.ended_at:
        return gettext_lazy("Game over")
    if game.is_playing(seat):
        return ""
    if seat.sitting_out:
        return gettext_lazy("Sitting out")
    if game.is_broke(seat):
        return gettext_lazy("Out of chips")
    return gettext_lazy("Next round") if game.in_play and not game.format.is_too_late(game) else ""
