"""What every kind of contest shares: its stakes, its score and its entrants."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Q

from tables.chances.match import (
    USUAL_ROUNDS,
    Match,
    stage,
)
from tables.engine.money import CHIP, chips
from tables.models import Bankroll, Contest, Entrant, Seat, Setup, SiteLimits, Sitting, Table
from tables.play.game import FORMATS, Act, Format, Game
from tables.play.score import Score

from .places import Entry, Fate, places, ranked


def contest_of(game: Game) -> Contest:
    assert game.table.contest
    return game.table.contest


def match_of(game: Game) -> Match:
    contest = contest_of(game)
    return format_of(contest).match(contest, game.table)


def format_of(contest: Contest) -> "ContestFormat":
    way = FORMATS[contest.kind]
    assert isinstance(way, ContestFormat)
    return way


class ContestFormat(Format, ABC):
    rules_out = frozenset(Act) - {Act.HAVE_COMPANY, Act.RENAME}
    compares_whole_games = False  # "Best play" is only for those who played every round
    link_is_public = False  # it may be posted anywhere, so it leads only members on to the club

    def match(self, contest: Contest, table: Table) -> Match:
        """The stakes and the length at one of its tables, and how many go through from it."""
        return Match(contest.length, table.min_bet, table.max_bet, table.places)

    # What results.py asks

    @abstractmethod
    def over(self) -> Q:
        """Picks out the contests of this kind in which nothing more can be played."""

    def fate_of(self, contest: Contest, bankroll: Bankroll) -> str:
        """At the end, of an entrant who was neither dropped nor barred."""
        return ""

    def ranked(self, contest: Contest, entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
        """Its final places, best first."""
        return ranked(contest, entries)

    def rounds_played(self, contest: Contest) -> int:
        return contest.length

    def can_be_won(self, contest: Contest) -> bool:
        """Given that a card was dealt."""
        return True

    # What its tables ask

    @abstractmethod
    def dealing_order(self, game: Game) -> list[Seat]:
        """No one, until the contest has started."""

    @abstractmethod
    def is_played_out(self, game: Game) -> bool: ...

    def terms(self, setup: Setup, site: SiteLimits) -> Setup:
        rounds = min(setup.rounds or USUAL_ROUNDS, site.most_rounds)
        setup = replace(setup, rules=replace(setup.rules, side_bets=()))
        terms = super().terms(setup, site)
        return replace(terms, **site.contest_stakes, rebuys=False, rounds=rounds)

    def round_number(self, game: Game) -> int:
        """Of the round in play, or else the next."""
        return game.table.rounds_dealt + (not game.in_play)

    def stage(self, game: Game) -> int:
        return stage(self.round_number(game), contest_of(game).length)

    def limit(self, game: Game, number: int) -> int:
        return match_of(game).limit(number) // CHIP

    def bet_range(self, game: Game) -> tuple[int, int]:
        return chips(game.table.min_bet), chips(self.limit(game, self.round_number(game)))

    def may_rebuy(self, game: Game, sitting: Sitting) -> bool:
        return False

    def keeps_seats(self, game: Game) -> bool:
        return bool(contest_of(game).started_at and not game.table.closed_at)

    def score(self, game: Game) -> Score:
        contest, number = contest_of(game), self.round_number(game)
        entries = (
            Entry(seat.bankroll, seat.sitting.final_chips, Fate.FORFEITED if seat.leaving else "")
            for seat in game.seats
        )
        now, then = self.limit(game, number), self.limit(game, number + 1)
        return Score(
            started=contest.started_at is not None,
            round=number,
            length=contest.length,
            places=places(contest, entries),
            next_limit=then if then > now else 0,
            playing_on=game.table.playing_on,
            heat=game.table.heat,
            through=game.table.places,
            elsewhere=contest.get_absolute_url() if contest.closes_at else "",
            match=self.match_in_play(game),
            against_bots=bool(contest.terms.against),
        )

    def note_seated(self, game: Game, seat: Seat) -> None:
        if self.keeps_seats(game):
            Entrant.objects.get_or_create(contest=contest_of(game), bankroll=seat.bankroll)

    def note_forfeit(self, game: Game, seat: Seat) -> None:
        Entrant.objects.filter(bankroll=seat.bankroll).update(fate=Fate.FORFEITED)
