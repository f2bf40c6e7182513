"""Check everything stored against the ledger and the rules. No message names a card."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, F, Max, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from tables.contests.format import format_of
from tables.contests.places import Entry
from tables.contests.tournaments import audit as tournament_audit
from tables.contests.tournaments.selectors import tournaments
from tables.engine import shoe, state
from tables.engine.errors import EngineError
from tables.engine.money import chips
from tables.engine.record import Record, replay
from tables.models import (
    Account,
    Bankroll,
    Contest,
    Entrant,
    Play,
    Player,
    Round,
    Seat,
    Sitting,
    Table,
    Transfer,
)
from tables.words.numbers import show

BATCH = 500
Kind = Transfer.Kind


@contextmanager
def one_moment() -> Iterator[None]:
    """Read the database as it is now, without holding up play."""
    connection.ensure_connection()
    sqlite: Any = connection if connection.vendor == "sqlite" else None
    if sqlite:
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if sqlite:
            sqlite.transaction_mode = usual
        elif outermost:
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def faults(*, after_round: int = 0, shuffles: bool = True) -> Iterator[str]:
    """`shuffles` also checks each card against its shoe's seeds."""
    yield from _ledger()
    yield from _stakes()
    yield from _totals()
    yield from _results()
    yield from _entries()
    yield from _tournaments()
    rounds = Round.objects.select_related("table__contest", "shoe__table__contest").order_by("pk")
    while batch := list(rounds.filter(pk__gt=after_round)[:BATCH]):
        yield from _rounds(batch, shuffles)
        after_round = batch[-1].pk


def _ledger() -> Iterator[str]:
    held: Counter[tuple[int | None, str]] = Counter()
    flows = Transfer.objects.values_list("bankroll", "kind", "source", "target")
    for bankroll, kind, source, target, amount in flows.annotate(total=Sum("amount")):
        if kind not in Kind.values or Transfer.ROUTES[Kind(kind)] != (source, target):
            yield f"Bankroll {bankroll} has a {kind} entry that goes from {source} to {target}"
        for account, change in ((source, -amount), (target, amount)):
            held[None if account == Account.HOUSE else bankroll, account] += change
    everything = held[None, Account.HOUSE]
    for pk, balance, stake in Bankroll.objects.values_list("pk", "balance", "stake"):
        everything += balance + stake
        for account, stored in ((Account.BALANCE, balance), (Account.STAKE, stake)):
            if stored != (due := held[pk, account]):
                yield f"Bankroll {pk} has {account} {show(stored)}; the ledger gives {show(due)}"
    if everything:
        yield f"The house, the balances and the stakes sum to {show(everything)}, not to zero"
    if Transfer.objects.filter(kind__in=[Kind.COLLECT, Kind.PAYOUT], round=None).exists():
        yield "The ledger has a payout or a collected stake that belongs to no round"


def _stakes() -> Iterator[str]:
    due: Counter[int] = Counter()
    for seat in Seat.objects.select_related("table__round"):
        due[seat.bankroll_id] += seat.placed
        row = seat.table.round
        if row and not row.settled_at and seat.place is not None:
            try:
                due[seat.bankroll_id] += row.replayed().seats[seat.place].staked
            except (EngineError, IndexError):
                yield f"Bankroll {seat.bankroll_id} is seated in a round that does not have it"
    stakes = dict(Bankroll.objects.exclude(stake=0).values_list("pk", "stake"))
    for pk in stakes.keys() | due.keys():
        if (stake := stakes.get(pk, 0)) != due[pk]:
            yield f"Bankroll {pk} has {show(stake)} in play, but its bets come to {show(due[pk])}"


def _totals() -> Iterator[str]:
    for model in (Bankroll, Sitting, Player):
        name = model.__name__
        # A merged guest's rounds may not all have moved yet.
        owner = Coalesce("player__merged_into", "player") if model is Player else F(name.lower())
        sums = (
            Play.objects.annotate(owner=owner)
            .values_list("owner")
            .annotate(count=Count("pk"), total=Sum(F("returned") - F("staked")))
        )
        due = {pk: (count, total) for pk, count, total in sums}
        for pk, rounds, net in model.objects.values_list("pk", "rounds", "net"):
            if (rounds, net) != due.get(pk, (0, 0)):
                yield f"{name} {pk} has totals that differ from its rounds"


def _results() -> Iterator[str]:
    ended = Contest.objects.filter(ended_at__isnull=False, day=None)
    for contest in ended.filter(result_id=None, started_at__isnull=False):
        yield f"{contest} has ended with no result"
    for contest in ended.exclude(result_id=None).iterator():
        # A log-in since may have made one of two entries a second one. It was placed all the same.
        listed = contest.entrants.filter(Q(counted=True) | Q(chips__isnull=False))
        due = {
            entry.bankroll.pk: (place if contest.decided else None, entry.chips)
            for place, entry in format_of(contest).ranked(
                contest, _by_their_rounds(contest, listed)
            )
        }
        if due != {one.bankroll_id: (one.place, one.chips) for one in listed}:
            yield f"The result of {contest} differs from its rounds"
        if contest.rounds_played != format_of(contest).rounds_played(contest):
            yield f"The result of {contest} is not for the rounds that were played"


def _entries() -> Iterator[str]:
    entries = Table.objects.filter(contest__closes_at__isnull=False).select_related("contest")
    astray = Q(round__number__gt=F("contest__length")) | Q(
        closed_at=None, contest__ended_at__isnull=False
    )
    for table in entries.annotate(astray=astray).iterator():
        assert table.contest
        terms = table.contest.terms
        if table.astray or (table.rules, table.starting_chips) != (
            terms.rules,
            terms.starting_chips,
        ):
            yield f"Table {table.public_id} was not played as its challenge says"
    counted = Entrant.objects.filter(counted=True, contest__closes_at__isnull=False)
    each = counted.values_list("contest__public_id", "bankroll__table__host").order_by()
    for public_id, player, _count in each.annotate(count=Count("pk")).filter(count__gt=1):
        yield f"Player {player} has two entries that count in challenge {public_id}"


def _tournaments() -> Iterator[str]:
    for tournament in tournaments().iterator():
        for fault in tournament_audit.faults(tournament, _by_their_rounds):
            yield f"{tournament} {fault}"


def _by_their_rounds(contest: Contest, entrants: QuerySet[Entrant]) -> Iterator[Entry]:
    """Chips and last rounds as the plays give them, whatever the bankrolls say."""
    bankrolls = Bankroll.objects.filter(entrant__in=entrants)
    fees = Transfer.objects.filter(bankroll__in=bankrolls, kind=Kind.MISSED)
    missed = dict(fees.values_list("bankroll", "amount"))
    won = Sum(F("plays__returned") - F("plays__staked"), default=0)
    last = Max("plays__round__number", default=0)
    for one in bankrolls.annotate(won=won, last=last, fate=F("entrant__fate")):
        one.last_round, one.tied_on = one.last, []
        if one.last > contest.length:
            before = one.plays.filter(round__number__range=(contest.length, one.last - 1))
            one.tied_on = list(before.order_by("pk").values_list("balance", flat=True))
        held = chips(contest.terms.starting_chips) - missed.get(one.pk, 0) + one.won
        yield Entry(one, held, one.fate)


def _rounds(rows: list[Round], shuffles: bool) -> Iterator[str]:
    span = rows[0].pk, rows[-1].pk
    plays: dict[int, list[Play]] = defaultdict(list)
    for play in Play.objects.filter(round__pk__range=span).order_by("place"):
        plays[play.round_id].append(play)
    moved: dict[int, Counter[tuple[int, str]]] = defaultdict(Counter)
    entries = Transfer.objects.filter(round__pk__range=span).exclude(kind=Kind.BET)
    for round_, bankroll, kind, amount in entries.values_list(
        "round", "bankroll", "kind", "amount"
    ):
        moved[round_][bankroll, kind] += amount
    for row in rows:
        if fault := _round(row, plays[row.pk], moved[row.pk], shuffles):
            yield f"Round {row.number} of table {row.table.public_id} {fault}"


def _round(row: Round, plays: list[Play], moved: Counter[tuple[int, str]], shuffles: bool) -> str:
    try:
        record = Record.from_json(row.record)
        played, refused = replay(record)
    except EngineError:
        return "has a record that cannot be replayed"
    if refused or len(row.movers) != len(record.moves) or played.cards != record.cards:
        return "has a record whose moves and cards do not fit together"
    if record.rules != row.table.rules:
        return "was not played by its table's rules"
    if row.table.shared_seeds and (row.shoe.number, row.offset) != (row.number, 0):
        return "was not dealt from its own shoe of the challenge"
    supply = shoe.Shoe(row.shoe.seeds, row.offset)
    if shuffles and any(card != supply[index] for index, card in enumerate(record.cards)):
        return "was not dealt in its shoe's order"
    if played.finished != bool(row.settled_at):
        return "is marked as settled or in play, but its record says otherwise"
    if not played.finished:
        early = sum(seat.returned for seat in played.seats)
        return "" if moved.total() == early and not plays else "was paid before it ended"
    if [(p.staked, p.returned, p.outcomes) for p in plays] != list(map(_result, played.seats)):
        return "replays to a different result from the one stored"
    due: Counter[tuple[int, str]] = Counter()
    for play in plays:
        due[play.bankroll_id, Kind.COLLECT] = play.staked
        due[play.bankroll_id, Kind.PAYOUT] = play.returned
    return "" if moved == due else "was paid differently in the ledger"


def _result(seat: state.Seat) -> tuple[int, int, list[Any]]:
    return seat.staked, seat.returned, [hand.outcome for hand in seat.hands]
