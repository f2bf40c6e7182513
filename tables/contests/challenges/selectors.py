"""What one viewer may know of a challenge. While it is open, nothing here depends on a round that
the viewer has not finished: every line is cut off at `seen`."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import F, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Least
from django.utils import timezone

from tables.contests.places import Entry, Fate, is_out, places
from tables.engine import challenge as proof
from tables.engine.money import chips
from tables.history.selectors import PAGE, Page, RoundRow, round_row
from tables.history.shoes import rounds_in_a_proof
from tables.models import Bankroll, Contest, Membership, Play, Round, Table
from tables.models.stored_words import shown_name
from tables.odds.solver import Solution
from tables.play.score import Note, Place
from tables.words import Words

from .format import ChallengeFormat, has_finished

LEADERS = 7
PROOF_ROUNDS = 1200  # so that `verify` can read any proof
STALLED = timedelta(minutes=2)


class Board(NamedTuple):
    after: int  # the round
    lines: tuple[Place, ...]
    me: Place | None

    @property
    def gap(self) -> int | None:
        """From me to the leader; if I lead, to the next who has played as far."""
        others = (line for line in self.lines if line is not self.me)
        rivals = [line.chips for line in others if line.note in (None, Note.OUT)]
        return self.me.chips - rivals[0] if self.me and rivals else None

    @property
    def leaders_and_me(self) -> list[Place]:
        return [line for n, line in enumerate(self.lines) if n < LEADERS or line is self.me]


def challenges() -> QuerySet[Contest]:
    return Contest.objects.filter(kind=ChallengeFormat.name)


def entrants(challenge: Contest) -> QuerySet[Bankroll]:
    return Bankroll.objects.filter(entrant__contest=challenge, entrant__counted=True)


def entry_of(challenge: Contest, player_id: int | None) -> Bankroll | None:
    mine = Bankroll.objects.filter(table__host=player_id or 0, table__contest=challenge)
    return mine.filter(entrant__counted=True).select_related("table").first()


def asking(challenge: Contest) -> QuerySet[Membership]:
    """Those who are waiting for the host to let them in."""
    may_play = Membership.objects.filter(removed=False, player__banned=False)
    askers = may_play.filter(club=challenge.club_id or 0).exclude(asks_as="")
    return askers.none() if challenge.is_closed or challenge.locked else askers.order_by("pk")


def seen(challenge: Contest, entry: Bankroll | None) -> int | None:
    """How many rounds of the others' play the viewer may see. None for an outsider."""
    if challenge.ended_at or (entry and has_finished(challenge, entry)):
        return challenge.length
    return entry.rounds if entry else None


def slowest(challenge: Contest) -> int:
    still_in = entrants(challenge).filter(table__closed_at=None)
    rounds: int = still_in.aggregate(least=Min("rounds", default=challenge.length))["least"]
    return rounds


def known_to(challenge: Contest, player_id: int | None) -> QuerySet[Bankroll]:
    """Whom the viewer may see by name: in the daily challenge, only those of their clubs."""
    if not challenge.day:
        return entrants(challenge)
    clubs = Bankroll.objects.filter(player=player_id or 0, table__club__isnull=False)
    friends = Bankroll.objects.filter(table__club__in=clubs.values("table__club")).values("player")
    ours = Table.objects.filter(Q(host__in=friends) | Q(host=player_id or 0), contest=challenge)
    return Bankroll.objects.filter(table__in=ours.values("pk"), entrant__counted=True)


def names(challenge: Contest, player_id: int | None) -> list[tuple[Words, int]]:
    """With their colours, in the order in which they entered."""
    rows = known_to(challenge, player_id).order_by("pk").values_list("name", "colour")
    return [(shown_name(name), colour) for name, colour in rows]


def board(challenge: Contest, player_id: int | None, after: int) -> Board:
    last = Play.objects.filter(bankroll=OuterRef("pk"), bankroll_number=OuterRef("reached"))
    rows = known_to(challenge, player_id).annotate(reached=Least(F("rounds"), after))
    rows = rows.annotate(
        then=Subquery(last.values("balance")),
        fate=F("entrant__fate"),
        barred=Q(player__banned=True) | Q(player__deleted=True),
    )
    entries = []
    for one in rows.order_by("pk"):
        held = chips(challenge.terms.starting_chips) if one.then is None else one.then
        one.last_round, fate = one.reached, ""
        if one.reached < after and not is_out(challenge, held):
            fate = one.fate or Fate.UNFINISHED
        # A ban marks only an entry that is still being played, so that mark alone would tell.
        if one.fate == Fate.FORFEITED or (one.barred and not challenge.result_id):
            fate = Fate.FORFEITED
        entries.append(Entry(one, held, fate))
    lines = places(challenge, entries)
    return Board(after, lines, next((line for line in lines if line.player_id == player_id), None))


def all_finished(challenge: Contest) -> bool:
    return not entrants(challenge).filter(table__closed_at=None).exists()


def awaited(challenge: Contest) -> QuerySet[Bankroll]:
    """Those for whom the race is waiting."""
    playing = entrants(challenge).filter(table__closed_at=None)
    return playing.filter(rounds=slowest(challenge)).order_by("pk")


def stalled(challenge: Contest) -> list[Bankroll]:
    """Those of them who have done nothing for a while."""
    since = timezone.now() - STALLED
    if not challenge.started_at or challenge.started_at > since:
        return []
    return list(awaited(challenge).filter(seat__acted_at__lte=since))


def comparison(
    challenge: Contest, player_id: int | None, number: int, page: int, coach: Solution | None
) -> Page[RoundRow]:
    """What each person did with one round's hand, the viewer first."""
    plays = Play.objects.filter(bankroll__in=known_to(challenge, player_id), bankroll_number=number)
    ordered = plays.alias(other=~Q(bankroll__player=player_id or 0)).order_by(
        "other", F("staked") - F("returned"), "bankroll"
    )
    found = list(ordered.select_related("round", "bankroll")[(page - 1) * PAGE : page * PAGE + 1])
    rows = [round_row(play.round, [play], named=True, coach=coach) for play in found[:PAGE]]
    return Page(rows, page, len(found) > PAGE)


def opening(row: RoundRow) -> dict[str, tuple[str, ...]]:
    """The cards of a round that were the same whatever anyone did."""
    first, up, second = row.round.record["cards"][:3]
    return {"hand": (first, second), "up": (up,)}


def proof_of(challenge: Contest, player_id: int | None) -> dict[str, Any] | None:
    """With the viewer's own entry first, and then as many of the best as fit."""
    if not challenge.ended_at:
        return None
    mine = entrants(challenge).filter(player=player_id or 0)
    best = entrants(challenge).filter(entrant__chips__isnull=False).order_by("entrant__place", "pk")
    tables = dict.fromkeys(one.table_id for rows in (mine, best) for one in rows)
    that_fit = list(tables)[: PROOF_ROUNDS // challenge.length]
    entries = [rounds_in_a_proof(Round.objects.filter(table=table)) for table in that_fit]
    return proof.write(challenge.seeds, entries)
