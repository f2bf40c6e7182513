"""Check everything stored against the ledger and the rules. No message names a card."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, F, Sum
from django.db.models.functions import Coalesce

from tables.contests import audit as result_audit
from tables.contests.challenges import audit as challenge_audit
from tables.contests.tournaments import audit as tournament_audit
from tables.engine import shoe, state
from tables.engine.errors import EngineError
from tables.engine.record import Record, replay
from tables.models import (
    Account,
    Bankroll,
    Play,
    Player,
    Round,
    Seat,
    Sitting,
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
    yield from result_audit.faults()
    yield from challenge_audit.faults()
    yield from tournament_audit.faults()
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
