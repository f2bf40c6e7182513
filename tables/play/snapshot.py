"""One moment of a game, from which every viewer's View is cut. It never leaves the server."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext_lazy

from tables.coach.choices import choices
from tables.engine.money import CHIP
from tables.engine.moves import beyond_means, first_moves, free_moves, legal_moves
from tables.models import BotLevel, Seat
from tables.words import Words

from .access import Known
from .cache import Recent, version_of
from .feed import STANDINGS, Standing, ranked
from .felt import Felt, HandView
from .game import Game, load
from .live_shoe import seal_of, seen_by, shoe_of
from .summary import game_ending_with
from .view import Bot, Limits, SeatState, SeatView, Switches, View


@dataclass(frozen=True, eq=False)
class Snapshot:
    public: View  # what a stranger sees
    own: Mapping[int, View]  # what each seated player sees
    devices: Mapping[int, Known]
    feed_version: int

    @property
    def token(self) -> str:
        return self.public.token

    @property
    def version(self) -> int:
        return self.public.version

    def view_for(self, player_id: int | None) -> View:
        return self.own.get(player_id or 0, self.public)


snapshots: Recent[Snapshot] = Recent()


def snapshot(token: str) -> Snapshot:
    if known := snapshots.get(token, version_of(token)):
        return known
    fresh = snapshot_of(load(token))
    transaction.on_commit(lambda: snapshots.keep(token, fresh.version, fresh))
    return fresh


def snapshot_of(game: Game) -> Snapshot:
    public = _public_view(game)
    players = {seat.player_id for seat in game.seats if not seat.is_bot}
    own = {player_id: _own_view(game, public, player_id) for player_id in players}
    return Snapshot(public, own, game.feed.devices, game.table.feed_version)


def _own_view(game: Game, public: View, player_id: int) -> View:
    row, asked = game.table.round, game.coaching.get(player_id)
    switches = (
        Switches(*(getattr(asked, name) for name in Switches._fields)) if asked else Switches()
    )

    def with_secrets(seat: Seat, shown: SeatState) -> SeatState:
        if shown.player_id != player_id:
            return shown
        judged = row and switches.corrected and seat.place is not None
        return shown._replace(
            placed=seat.placed,
            last_bet=seat.last_bet,
            last_side_bets=tuple(sorted(seat.last_side_bets.items())),
            plan=seat.plan,
            picked=seat.is_picked,
            seen=seen_by(game, seat),
            choices=tuple(choices(row, seat.place or 0)) if row and judged else (),
        )

    return replace(
        public, seats=tuple(map(with_secrets, game.seats, public.seats)), coaching=switches
    )


def _public_view(game: Game) -> View:
    table, round_, feed = game.table, game.round, game.feed
    felt = Felt(table.rounds_dealt, round_.events, round_.turn, table.quick) if round_ else None
    lines = ranked([*feed.standings, *(Standing.of(seat.bankroll) for seat in game.seats)])
    standings = {row.id: row for row in lines}
    gone = {place: (position, standings[pk]) for place, position, pk in table.departed}
    taken = {seat.position for seat in game.seats}
    on_show = {place: who for place, who in gone.items() if who[0] not in taken}
    left: Words = "" if table.closed_at else gettext_lazy("Has left")
    left_at = {position: felt.hands(place) for place, position, pk in table.departed if felt}
    awaited, next_up = (
        {seat.pk for seat in game.awaited},
        [] if game.in_play else game.format.dealing_order(game),
    )
    seats = (_seat(game, seat, felt, seat.pk in awaited, next_up) for seat in game.seats)
    names = {place: row.name for place, (position, row) in gone.items()}
    names |= {seat.place: seat.bankroll.shown_name for seat in game.seats}
    seated = {seat.player_id for seat in game.seats}
    lowest, highest = game.format.bet_range(game)
    return View(
        id=table.pk,
        token=table.token,
        public_id=table.public_id,
        version=table.version,
        club_id=table.club_id,
        name=table.game_name,
        preset=table.preset,
        format_title=game.format.title,
        rules_out=game.format.rules_out,
        level=table.level,
        rules=table.rules,
        limits=Limits(
            lowest // CHIP, highest // CHIP, *(getattr(table, name) for name in Limits._fields[2:])
        ),
        hints=table.hints,
        may_give_hints=game.format.may_give_hints(game),
        quick=table.quick,
        chances=table.chances,
        host_id=table.host_id,
        locked=table.locked,
        closed=table.closed_at is not None,
        paused=table.paused,
        too_late=game.format.is_too_late(game),
        late_fee=game.format.late_fee(game),
        in_play=game.in_play is not None,
        deadline=table.deadline,
        round_number=table.rounds_dealt,
        seal=seal_of(game, len(gone)),
        dealer=felt.dealer() if felt else None,
        shoe=shoe_of(game),
        seats=tuple(_with_old_cards(seat, left_at.get(seat.view.position, ())) for seat in seats),
        departed=tuple(
            SeatView(position, row.name, row.chips, 0, felt.hands(place), left, colour=row.colour)
            for place, (position, row) in on_show.items()
            if felt
        ),
        departed_players=tuple(row.player_id for position, row in on_show.values()),
        free_positions=tuple(game.free_positions),
        events=round_.events if round_ else (),
        turn=round_.turn if round_ else None,
        players=tuple(names.get(n, "") for n in range(len(round_.seats) if round_ else 0)),
        feed=feed.lines,
        leaders=tuple(
            row for rank, row in enumerate(lines) if rank < STANDINGS or row.player_id in seated
        ),
        score=game.format.score(game),
        watchers=feed.watchers,
        removed=feed.removed,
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
    side_bets = dealt.side_bets if dealt and not seat.bet else seat.side_stakes
    beside = sum(side.stake for side in side_bets) if playing or seat.bet else 0
    first = place == 0 if game.in_play else next_up[:1] == [seat]
    view = SeatView(
        position=seat.position,
        name=bankroll.shown_name,
        chips=bankroll.balance + sealed,
        bet=bankroll.stake - insurance - sealed - beside,
        hands=felt.hands(place) if felt and place is not None else (),
        state=_state(game, seat),
        insurance=insurance,
        turn=awaited and playing,
        host=bankroll.player_id == game.table.host_id and seat is game.host_seat,
        bot=Bot(bankroll.name, BotLevel(bankroll.bot_level)) if seat.is_bot else None,
        away=seat.away or seat.absent,
        colour=bankroll.colour,
        sealed=bool(sealed),
        first=first and game.format.moves_the_first_seat and len(game.seats) > 1,
        out=game.is_out(seat),
        hinted=bankroll.hinted,
        side_bets=side_bets,
        side_wins=felt.side_wins(place) if felt and place is not None else (),
    )
    return SeatState(
        id=seat.pk,
        player_id=seat.player_id,
        view=view,
        decision=seat.token,
        awaited=awaited,
        moves=legal_moves(round_, place) if round_ and place is not None else (),
        has_bet=bool(seat.bet),
        playing=playing,
        broke=game.is_broke(seat),
        sitting_out=seat.sitting_out,
        leaving=bool(seat.leaving),
        muted=seat.player_id in game.muted,
        settled=dealt if not playing else None,
        net=dealt.net if dealt and not playing else 0,
        game_over=game_ending_with(seat.sitting) if seat.sitting.ended_at else None,
        short_of=beyond_means(round_, place) if round_ and place is not None else (),
        absent=seat.absent,
        may_plan=first_moves(round_, place) if round_ and place is not None else (),
        contending=playing or seat in next_up,
        place=place,
        free=free_moves(round_, place) if round_ and place is not None else (),
        overdue=game.is_overdue(seat),
        rounds=bankroll.rounds,
    )


def _state(game: Game, seat: Seat) -> Words:
    if seat.leaving:
        return gettext_lazy("Leaving")
    if game.is_out(seat):
        return gettext_lazy("Out")
    if game.is_automatic(seat):
        return gettext_lazy("Away")
    if seat.away and seat.seen_at < seat.sitting.started_at:
        return gettext_lazy("Not here yet")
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
