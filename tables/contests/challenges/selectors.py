"""What one viewer may know of a challenge. While it is open, nothing here depends on a round that
the viewer has not finished: every line is cut off at `seen`."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import F, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Least
from django.utils import timezone

from tables.clubs.selectors import is_member, latest_table
from tables.contests.format import Entry, places
from tables.contests.places import Place
from tables.engine import challenge as proof
from tables.engine.money import chips
from tables.history.downloads import records_with_payouts
from tables.history.selectors import PAGE, Page, RoundRow, round_row
from tables.models import Bankroll, Challenge, Play, Round, Table
from tables.models.stored_words import shown_name
from tables.odds.solver import Solution
from tables.play.access import known_at
from tables.words import Words

LEADERS = 7
PROOF_ROUNDS = 1200  # so that `verify` can read any proof


class Line(NamedTuple):
    place: Place
    rounds: int
    behind: bool  # has not got as far as the board has


class Board(NamedTuple):
    after: int  # the round
    lines: list[Line]
    me: Line | None

    @property
    def gap(self) -> int:
        """From me to the leader; if I lead, to the next."""
        rivals = [line.place.chips for line in self.lines if line is not self.me]
        return self.me.place.chips - max(rivals) if self.me and rivals else 0

    @property
    def leaders_and_me(self) -> list[Line]:
        return [line for n, line in enumerate(self.lines) if n < LEADERS or line is self.me]


def is_private(token: str, player_id: int | None) -> bool:
    """Whether this is the table of someone else's entry in a challenge that has not ended."""
    if not token.startswith(Table.ENTRY_MARK):
        return False
    entry = Table.objects.filter(token=token, challenge__isnull=False, challenge__ended_at=None)
    return entry.exclude(host=player_id or 0).exists()


def entrants(challenge: Challenge) -> QuerySet[Bankroll]:
    return Bankroll.objects.filter(table__challenge=challenge, table__counted=True)


def entry_of(challenge: Challenge, player_id: int | None) -> Bankroll | None:
    return entrants(challenge).filter(table__host=player_id or 0).select_related("table").first()


def has_finished(challenge: Challenge, entry: Bankroll) -> bool:
    """Someone who is out has finished every round."""
    out = entry.balance + entry.stake < chips(challenge.min_bet)
    return entry.rounds == challenge.length or (out and not entry.stake)


def seen(challenge: Challenge, entry: Bankroll | None) -> int | None:
    """How many rounds of the others' play the viewer may see. None for an outsider."""
    if challenge.ended_at or (entry and has_finished(challenge, entry)):
        return challenge.length
    return entry.rounds if entry else None


def slowest(challenge: Challenge) -> int:
    still_in = entrants(challenge).filter(table__closed_at=None)
    rounds: int = still_in.aggregate(least=Min("rounds", default=challenge.length))["least"]
    return rounds


def known_to(challenge: Challenge, player_id: int | None) -> QuerySet[Bankroll]:
    """Whom the viewer may see by name: in the daily challenge, only those of their clubs."""
    if not challenge.day:
        return entrants(challenge)
    clubs = Bankroll.objects.filter(player=player_id or 0, table__club__isnull=False)
    friends = Bankroll.objects.filter(table__club__in=clubs.values("table__club")).values("player")
    ours = Table.objects.filter(
        Q(host__in=friends) | Q(host=player_id or 0), challenge=challenge, counted=True
    )
    return Bankroll.objects.filter(table__in=ours.values("pk"))


def names(challenge: Challenge, player_id: int | None) -> list[tuple[Words, int]]:
    """With their colours, in the order in which they entered."""
    rows = known_to(challenge, player_id).order_by("pk").values_list("name", "colour")
    return [(shown_name(name), colour) for name, colour in rows]


def board(challenge: Challenge, player_id: int | None, after: int) -> Board:
    last = Play.objects.filter(bankroll=OuterRef("pk"), bankroll_number=OuterRef("reached"))
    rows = known_to(challenge, player_id).annotate(reached=Least(F("rounds"), after))
    barred = Q(player__banned=True) | Q(player__deleted=True)
    entries = []
    for one in rows.annotate(then=Subquery(last.values("balance")), barred=barred).order_by("pk"):
        # A ban marks only an entry that is still being played, so that mark alone would tell.
        one.forfeited |= one.barred and not challenge.result_id
        held = chips(challenge.starting_chips) if one.then is None else one.then
        one.last_round = one.reached
        entries.append(Entry(one, held, one.reached < after and held >= chips(challenge.min_bet)))
    lines = [
        Line(Place.of(place, one, held, held < chips(challenge.min_bet)), one.last_round, behind)
        for place, (one, held, behind) in places(challenge, entries)
    ]
    return Board(after, lines, next((n for n in lines if n.place.player_id == player_id), None))


def stalled(challenge: Challenge, pause: timedelta) -> list[Bankroll]:
    """Those who are holding up the race, and have done nothing for a while."""
    slow = entrants(challenge).filter(table__closed_at=None, rounds=slowest(challenge))
    return list(slow.filter(seat__acted_at__lte=timezone.now() - pause).order_by("pk"))


def comparison(
    challenge: Challenge, player_id: int | None, number: int, page: int, coach: Solution | None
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


def leads_on(challenge: Challenge, player_id: int | None) -> bool:
    """Whether its link leads this viewer to the rest of its club."""
    if not (challenge.club_id and player_id and is_member(challenge.club_id, player_id)):
        return False
    table = latest_table(challenge.club_id)
    if not table:
        return True
    # Once the link is replaced, only those who have the new one are still of the club.
    replaced = table.generation != (challenge.after.generation if challenge.after else 0)
    known = known_at(table.public_id, [player_id])[player_id]
    came_along = table.bankrolls.filter(player=player_id).exists()
    return not known.removed and (came_along or not replaced)


def proof_of(challenge: Challenge, player_id: int | None) -> dict[str, Any] | None:
    """With the viewer's own entry first, and then as many of the best as fit."""
    if not challenge.ended_at:
        return None
    mine = entrants(challenge).filter(player=player_id or 0)
    best = entrants(challenge).filter(placing__isnull=False).order_by("placing")
    tables = dict.fromkeys(one.table_id for rows in (mine, best) for one in rows)
    entries = []
    for table in list(tables)[: PROOF_ROUNDS // challenge.length]:
        rows = list(Round.objects.filter(table=table).order_by("number"))
        records = zip(rows, records_with_payouts(rows), strict=True)
        entries.append([{"round": row.number, **record} for row, record in records])
    return proof.write(challenge.seeds, entries)
