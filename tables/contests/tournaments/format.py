import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from django.db.models import Exists, Max, OuterRef, Q
from django.utils.translation import gettext_lazy

from tables.contests.format import contest_of
from tables.contests.matches.format import MatchFormat
from tables.contests.places import Entry, Fate, ranked, ranked_by
from tables.models import Contest, Entrant, Seat, Setup, SiteLimits, Sitting, Table
from tables.models.seats import BADGES
from tables.models.tables import FINAL
from tables.play.game import Act, Game

from .draw import most_players

QUIET_ROUNDS = 3  # in which no person acts at any table, before it pauses by itself


class TournamentFormat(MatchFormat):
    """A heat or the final: a match that no one hosts, and no one can hold up."""

    name = "tournament"
    title = gettext_lazy("Tournament")
    wins_title = gettext_lazy("Tournaments won")
    rules_out = MatchFormat.rules_out | {Act.RENAME}  # a name is unique among all its tables
    deals_unasked = True
    one_to_a_device = True
    badges = BADGES

    def over(self) -> Q:
        has_a_final = Exists(Table.objects.filter(contest=OuterRef("pk"), heat=FINAL))
        return super().over() & (Q(cut_short=True) | Q(has_a_final))

    def ranked(self, contest: Contest, entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
        """The finalists, and then the rest by their places in their heats."""
        entries, by_table = list(entries), defaultdict(list)
        for entry in entries:
            by_table[entry.bankroll.table_id].append(entry)
        there = {e.bankroll: n for rivals in by_table.values() for n, e in ranked(contest, rivals)}
        final = contest.tables.filter(heat=FINAL).values_list("pk", flat=True).first()

        def merit(entry: Entry) -> tuple[object, ...]:
            if entry.fate == Fate.FORFEITED:
                return (0,)
            return 1, entry.bankroll.table_id == final, -there[entry.bankroll]

        return ranked_by(merit, entries)

    def rounds_played(self, contest: Contest) -> int:
        """In the final. If that dealt none, in the longest heat."""
        dealt = dict(contest.tables.exclude(round=None).values_list("heat", "round__number"))
        return dealt.get(FINAL) or max(dealt.values(), default=0)

    def can_be_won(self, contest: Contest) -> bool:
        finalists = Sitting.objects.filter(bankroll__table__in=contest.tables.filter(heat=FINAL))
        return finalists.filter(ending=Sitting.Ending.FINISHED).exists()

    def terms(self, setup: Setup, site: SiteLimits) -> Setup:
        return replace(super().terms(setup, site), seats=site.max_seats, against="")

    def capacity(self, terms: Setup) -> int:
        return most_players(terms.seats)

    def is_too_late(self, game: Game, player_id: int | None = None) -> bool:
        """Only the tournament seats people. See `takes_a_latecomer`."""
        return True

    def takes_a_latecomer(self, game: Game) -> bool:
        table = game.table
        in_time = table.heat and not table.closed_at and not super().is_too_late(game)
        return bool(in_time and game.free_positions)

    def clock_seconds(self, game: Game) -> int | None:
        return game.table.clock_seconds

    def expires_at(self, game: Game) -> datetime | None:
        return None  # the tournament closes them all together

    def is_paused(self, game: Game) -> bool:
        if contest_of(game).paused_at:
            return True
        has_people = not all(seat.is_bot for seat in self.dealing_order(game))
        return has_people and has_gone_quiet(game.table)

    def note_seated(self, game: Game, seat: Seat) -> None:
        Entrant.objects.create(
            contest=contest_of(game),
            bankroll=seat.bankroll,
            heat=game.table.heat or 0,
            late=game.table.version > 0,  # the draw is a table's first change
            lot=secrets.randbits(31),
        )


def has_gone_quiet(table: Table) -> bool:
    """Each table counts its own rounds. So one whose players are all asleep waits for the others,
    and does not race to its end, but it goes on as soon as anyone acts anywhere."""
    if not table.round or table.acted_at >= table.round.dealt_at:
        return False
    others = Table.objects.filter(contest=table.contest_id).exclude(pk=table.pk)
    elsewhere = others.aggregate(last=Max("acted_at", default=table.acted_at))["last"]
    unplayed = table.rounds.filter(dealt_at__gt=max(table.acted_at, elsewhere))
    return unplayed.count() >= QUIET_ROUNDS
