"""Games that people have walked away from, in bulk. They have no ledger, so no audit would pass."""

from datetime import timedelta
from itertools import cycle, islice

from django.utils import timezone

from tables.common.transactions import writing
from tables.engine.rules import Rules
from tables.models import Bankroll, Contest, Entrant, Player, Seat, Setup, Sitting, Table, Watcher
from tables.models.rounds import new_seed

TERMS = {"stored_rules": Rules().to_json(), "starting_chips": 1000, "min_bet": 10, "max_bet": 500}


def _insert(model, rows):
    return model.objects.bulk_create(rows)


@writing()  # or each insert would raise every table's version
def leave_idle(count, ago=timedelta(0)):
    """Open tables, gatherings, matches and challenges with an entrant, a quarter of each, last
    touched `ago`. Each has a seat and a watcher. All but the open tables expire 12 hours on."""
    then = timezone.now() - ago
    expiry = then + timedelta(hours=12)
    expiring = {"ends_at": expiry, "due_at": expiry}
    hosts = _insert(Player, (Player(name="P") for _ in range(count)))

    def contests(kind, **more):
        terms = Setup(format=kind, min_bet=10, rounds=10, hours=12).to_json()
        made = {"kind": kind, "stored_terms": terms, "length": 10, "created_at": then, **more}
        return iter(_insert(Contest, (Contest(**made) for _ in range(count // 4))))

    gatherings, matches = contests("match"), contests("match", started_at=then)
    challenges = contests("challenge", started_at=then, closes_at=expiry, seed=new_seed())
    kinds = (
        lambda: {"format": "table"},
        lambda: {"format": "match", "contest": next(gatherings), "due_at": expiry},
        lambda: {"format": "match", "contest": next(matches), "due_at": expiry},
        lambda: {"format": "challenge", "contest": next(challenges), **expiring},
    )
    times = dict.fromkeys(("created_at", "changed_at", "awaited_since", "reveal_until"), then)
    shared = {"seat_count": 5, "rebuys": False, **times, **TERMS}
    pairs = zip(hosts, islice(cycle(kinds), count), strict=True)
    tables = _insert(Table, (Table(host=host, **kind(), **shared) for host, kind in pairs))
    chips = {"slot": 1, "name": "P", "balance": 100_000, "colour": 1}
    bankrolls = _insert(Bankroll, (Bankroll(table=t, player=t.host, **chips) for t in tables))
    playing = (b for b in bankrolls if b.table.contest and b.table.contest.started_at)
    _insert(Entrant, (Entrant(contest=b.table.contest, bankroll=b) for b in playing))
    start = {"started_at": then, "starting_chips": 100_000}
    sittings = _insert(Sitting, (Sitting(bankroll=b, player=b.player, **start) for b in bankrolls))
    place = {"position": 1, "seen_at": then, "acted_at": then}
    _insert(
        Seat,
        (Seat(table=s.bankroll.table, bankroll=s.bankroll, sitting=s, **place) for s in sittings),
    )
    onlookers = zip(tables, _insert(Player, (Player(name="W") for _ in tables)), strict=True)
    _insert(Watcher, (Watcher(table=t, player=p, name="W", seen_at=then) for t, p in onlookers))
