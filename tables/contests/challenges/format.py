from dataclasses import replace

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from tables.contests.format import ContestFormat, contest_of
from tables.contests.places import Fate, is_out
from tables.models import Bankroll, Contest, Seat, Setup, Shoe, SiteLimits, Table
from tables.play.game import Act, Game


class ChallengeFormat(ContestFormat):
    """Each entrant has a table, whose shoes take their seeds from the challenge."""

    name = "challenge"
    title = gettext_lazy("Challenge")
    wins_title = gettext_lazy("Challenges won")
    rules_out = frozenset(Act)
    compares_whole_games = True
    link_is_public = True

    def over(self) -> Q:
        """It takes no more entries, and its entrants have all stopped."""
        entries, now = Table.objects.filter(contest=OuterRef("pk")), timezone.now()
        # A daily one keeps its proof until the last moment at which an entry could be finished.
        shut = Q(day=None, closes_at__lte=now) | Q(closes_at__lte=now - F("grace"))
        shut |= Q(Exists(entries), locked=True)
        return shut & ~Q(Exists(entries.filter(closed_at=None)))

    def fate_of(self, contest: Contest, bankroll: Bankroll) -> str:
        return "" if has_finished(contest, bankroll) else Fate.UNFINISHED

    def terms(self, setup: Setup, site: SiteLimits) -> Setup:
        terms = super().terms(setup, site)
        rules = replace(terms.rules, penetration=0)  # each round has a shoe of its own
        return replace(terms, rules=rules, seats=1, clock_seconds=None, hints=False)

    def is_hidden_from(self, token: str, player_id: int | None) -> bool:
        entry = Table.objects.filter(token=token, contest__ended_at=None)
        return entry.exclude(host=player_id or 0).exists()

    def is_too_late(self, game: Game, player_id: int | None = None) -> bool:
        return True

    def keeps_seats(self, game: Game) -> bool:
        return not game.table.closed_at

    def dealing_order(self, game: Game) -> list[Seat]:
        return _still_in(game) if contest_of(game).started_at else []

    def shoe_is_done(self, game: Game, shoe: Shoe) -> bool:
        return bool(shoe.dealt or game.table.closed_at)

    def is_played_out(self, game: Game) -> bool:
        done = game.table.rounds_dealt == contest_of(game).length or not _still_in(game)
        return self.keeps_seats(game) and done


def _still_in(game: Game) -> list[Seat]:
    return [seat for seat in game.seats if not seat.leaving and not game.is_broke(seat)]


def has_finished(challenge: Contest, entry: Bankroll) -> bool:
    """Someone who is out has finished every round."""
    return entry.rounds == challenge.length or (
        not entry.stake and is_out(challenge, entry.balance)
    )
