from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy

from tables.chances.match import Entrant, Match, in_dealing_order
from tables.contests.format import ContestFormat, contest_of, match_of
from tables.contests.places import as_entrant
from tables.engine.money import chips
from tables.models import Contest, Level, Seat, Setup, SiteLimits, Sitting, Table
from tables.play.game import Game
from tables.play.steps import bots

ABANDONED = timedelta(hours=12)


class MatchFormat(ContestFormat):
    """A fixed number of rounds at one table, from equal stacks, with a winner."""

    name = "match"
    title = gettext_lazy("Match")
    wins_title = gettext_lazy("Matches won")
    plays_matches = True
    seals_bets = True
    moves_the_first_seat = True
    plays_for_the_absent = True

    def over(self) -> Q:
        return ~Q(Exists(Table.objects.filter(contest=OuterRef("pk"), closed_at=None)))

    def rounds_played(self, contest: Contest) -> int:
        return contest.tables.get().rounds_dealt

    def can_be_won(self, contest: Contest) -> bool:
        """One that is closed before halfway is void. Against bots, so is any that is closed, or
        its one player could stop it whenever they led."""
        sittings = Sitting.objects.filter(bankroll__table__contest=contest)
        played_out = sittings.filter(ending=Sitting.Ending.FINISHED).exists()
        half_played = 2 * self.rounds_played(contest) >= contest.length
        return played_out or (half_played and not contest.terms.against)

    def terms(self, setup: Setup, site: SiteLimits) -> Setup:
        terms = super().terms(setup, site)
        return replace(
            terms,
            seats=min(max(setup.seats, 2), site.max_seats),
            clock_seconds=terms.clock_seconds or site.default_clock,
            hints=terms.hints and bool(setup.hints),
        )

    def is_too_late(self, game: Game, player_id: int | None = None) -> bool:
        return self.stage(game) > 0 or bool(player_id and self._has_lost_a_life(game, player_id))

    def _has_lost_a_life(self, game: Game, player_id: int) -> bool:
        """A device whose player is out, away or forfeited gets no second one under a new name."""
        still_in = [seat for seat in game.seats_of(player_id) if not game.is_broke(seat)]
        return contest_of(game).entrants.filter(bankroll__player=player_id).count() > len(still_in)

    def may_give_hints(self, game: Game) -> bool:
        table = game.table
        settled = contest_of(game).started_at or table.closed_at or self.deals_unasked
        return table.level == Level.EASY and not (table.hints or settled)

    def late_fee(self, game: Game) -> int:
        return game.table.rounds_dealt * chips(game.table.min_bet)

    def dealing_order(self, game: Game) -> list[Seat]:
        if not self.keeps_seats(game):
            return []
        seats = {seat.position: seat for seat in game.seats}
        left = match_of(game).contenders(_entrants(game), game.table.rounds_dealt)
        return [seats[one.position] for one in in_dealing_order(left, game.table.first_seat)]

    def match_in_play(self, game: Game) -> Match:
        match = match_of(game)
        return match.play_off(_entrants(game)) if self.round_number(game) > match.rounds else match

    def is_played_out(self, game: Game) -> bool:
        left = self.dealing_order(game)
        return self.keeps_seats(game) and (
            match_of(game).is_played_out(len(left), game.table.rounds_dealt)
            or (all(seat.is_bot for seat in left) and not self.deals_unasked)
        )

    def bet_for(self, game: Game, seat: Seat) -> int:
        return bots.bet(game, seat) if seat.is_bot else match_of(game).lowest

    def clock_seconds(self, game: Game) -> int | None:
        devices = {seat.player_id for seat in game.seats if not seat.is_bot}
        return game.table.clock_seconds if len(devices) > 1 else None

    def expires_at(self, game: Game) -> datetime | None:
        table = game.table
        since = (
            table.round.dealt_at
            if table.round
            else contest_of(game).started_at
            or min((seat.sitting.started_at for seat in game.seats), default=game.now)
        )
        return since + ABANDONED if game.seats and not table.closed_at else None


def _entrants(game: Game) -> list[Entrant]:
    staying = (seat for seat in game.seats if not (seat.leaving or game.is_broke(seat)))
    return [as_entrant(s.bankroll, s.sitting.final_chips, s.position) for s in staying]
