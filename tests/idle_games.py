"""Games that people have walked away from, in bulk. They have no ledger, so no audit would pass."""

from datetime import timedelta
from itertools import cycle, islice

from django.utils import timezone

from tables.engine.rules import Rules
from tables.models import Bankroll, Challenge, Player, Seat, Sitting, Table, Watcher

TERMS = {"stored_rules": Rules().to_json(), "starting_chips": 1000, "min_bet": 10, "max_bet": 500}


def _insert(model, rows):
    return model._base_manager.bulk_create(rows)


def leave_idle(count, ago=timedelta(0)):
    """Open tables, gatherings, matches and challenges with an entrant, a quarter of each, last
    touched `ago`. Each has a seat and a watcher. All but the open tables expire 12 hours on."""
    then = timezone.now() - ago
    expiry = then + timedelta(hours=12)
    hosts = _insert(Player, (Player(name="P") for _ in range(count)))
    made = {"length": 10, "hours": 12, "created_at": then, "closes_at": expiry, **TERMS}
    challenges = iter(_insert(Challenge, (Challenge(**made) for _ in range(count // 4))))
    contest = {"length": 10, "due_at": expiry}
    running = contest | {"started_at": then}
    kinds = (
        lambda: {"format": "table"},
        lambda: {"format": "match", **contest},
        lambda: {"format": "match", **running},
        lambda: {"format": "challenge", "challenge": next(challenges), "ends_at": expiry} | running,
    )
    times = dict.fromkeys(("created_at", "changed_at", "awaited_since", "reveal_until"), then)
    shared = {"seat_count": 5, "rebuys": False, **times, **TERMS}
    pairs = zip(hosts, islice(cycle(kinds), count), strict=True)
    tables = _insert(Table, (Table(host=host, **kind(), **shared) for host, kind in pairs))
    chips = {"slot": 1, "name": "P", "balance": 100_000, "colour": 1}
    bankrolls = _insert(
        Bankroll,
        (Bankroll(table=t, player=t.host, entered=bool(t.started_at), **chips) for t in tables),
    )
    start = {"started_at": then, "starting_chips": 100_000}
    sittings = _insert(Sitting, (Sitting(bankroll=b, player=b.player, **start) for b in bankrolls))
    place = {"position": 1, "seen_at": then, "acted_at": then}
    _insert(
        Seat,
        (Seat(table=s.bankroll.table, bankroll=s.bankroll, sitting=s, **place) for s in sittings),
    )
    onlookers = zip(tables, _insert(Player, (Player(name="W") for _ in tables)), strict=True)
    _insert(Watcher, (Watcher(table=t, player=p, name="W", seen_at=then) for t, p in onlookers))
