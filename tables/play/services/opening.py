"""Opening a table."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.common import rates
from tables.common.refusals import Refusal
from tables.common.transactions import lock_players, writing
from tables.contests.results import tell_the_club
from tables.engine.rules import Rules
from tables.formats import FORMATS
from tables.models import Carryover, Club, Level, Player, SiteLimits, Table
from tables.models.names import cut_to_fit, without_number
from tables.play.game import Game
from tables.play.steps import checks, seats, shoes
from tables.words.numbers import figure

from . import seating
from .changes import table_service

log = logging.getLogger(__name__)

REMEMBERED = 100  # how many of its latest people a table passes on, besides those with penalties


@dataclass(frozen=True)
class Setup:
    """What a host chooses. Amounts are whole chips."""

    name: str = "Casino"
    rules: Rules = Rules()  # noqa: RUF009 (it is frozen)
    level: str = Level.EASY
    seats: int = 5
    starting_chips: int = 1000
    min_bet: int = 5
    max_bet: int = 500
    rebuys: bool = True
    clock_seconds: int | None = 30
    format: str = "table"
    rounds: int | None = None  # of a contest
    title: str = ""  # of the club
    hints: bool | None = None  # None: as is usual for the format
    quick: bool = False
    hours: int = 24  # for which a challenge is open

    @property
    def rules_in_force(self) -> Rules:
        return self.rules.hard() if self.level == Level.HARD else self.rules

    @classmethod
    def of(cls, table: Table) -> "Setup":
        return cls(
            *(table.name, table.rules, table.level, table.seat_count, table.starting_chips),
            *(table.min_bet, table.max_bet, table.rebuys, table.clock_seconds, table.format),
            rounds=table.length,
            hints=table.hints,
            quick=table.quick,
        )


def create_table(*, host: Player, name: str, setup: Setup) -> Table:
    with writing():
        table = open_table(host=host, setup=setup, guests=[(host, name)])
        Player.objects.filter(pk=host.pk).update(name=name)
    return table


def open_table(
    *,
    host: Player,
    setup: Setup,
    guests: list[tuple[Player, str]],
    after: Table | None = None,
    club: Club | None = None,
) -> Table:
    """Call inside a transaction. It stays in the club of the table `after`, and keeps that
    table's lock, mutes and removals, and its people's colours."""
    limits = may_open(host)
    way, hard = FORMATS[setup.format], setup.level == Level.HARD
    if way.is_contest and limits.max_seats < 2:
        raise Refusal(
            _("This site allows one seat at a table, and a match needs two."), code="most_seats"
        )
    terms = way.terms(setup, limits)
    club = club or (after.club if after else None)
    club = club or found_club(host, guests[0][1] if guests else host.name, setup.title)
    table = Table.objects.create(
        format=way.name,
        name=setup.name,
        host=host,
        club=club,
        generation=club.generation,
        level=setup.level,
        stored_rules=setup.rules_in_force.to_json(),
        quick=setup.quick,
        locked=bool(after and after.locked),
        **terms | {"hints": terms["hints"] and not hard},
    )
    if len(guests) > table.seat_count:
        raise Refusal(
            ngettext(
                "To bring everyone, the new table needs at least %(count)s seat.",
                "To bring everyone, the new table needs at least %(count)s seats.",
                len(guests),
            )
            % {"count": figure(len(guests))},
            code="too_few_seats",
        )
    if after:
        _carry_over(after, table)
        transaction.on_commit(lambda: tell_the_club(club.pk), robust=True)
    _lay(table.token, guests=guests, after=after)
    log.info("Table %s opened", table.public_id)
    return table


def may_open(host: Player) -> SiteLimits:
    locked = lock_players([host.pk])  # which also makes the count below exact
    checks.not_banned(locked.get(host.pk) or Player(deleted=True))
    rates.spend(rates.TABLES, host.pk)
    limits = SiteLimits.current()
    if not limits.new_tables:
        raise Refusal(
            _("The site's operator has turned off new tables for now."), code="no_new_tables"
        )
    hosted = (
        host.hosted.filter(closed_at=None, challenge=None, seats__isnull=False).distinct().count()
    )
    if hosted >= limits.open_tables:
        raise Refusal(
            ngettext(
                "You are hosting %(count)s open table, and the limit is %(most)s. "
                "Leave or close one first.",
                "You are hosting %(count)s open tables, and the limit is %(most)s. "
                "Leave or close one first.",
                hosted,
            )
            % {"count": figure(hosted), "most": limits.open_tables},
            code="too_many_tables",
        )
    return limits


def found_club(founder: Player, name: str, title: str) -> Club:
    return Club.objects.create(founder=founder, founder_name=cut_to_fit(name), title=title)


def _carry_over(old: Table, new: Table) -> None:
    for known in (
        old.carryovers,
        old.bankrolls,
        old.watchers.filter(Q(muted=True) | Q(removed=True)),
    ):
        people = known.filter(player__bot=False, player__deleted=False)
        latest = people.order_by("-pk").values("pk")[:REMEMBERED]
        kept = people.filter(Q(pk__in=latest) | Q(muted=True) | Q(removed=True))
        Carryover.objects.bulk_create(
            Carryover(
                table=new,
                player_id=row.player_id,
                name=without_number(row.name),
                muted=row.muted,
                removed=row.removed,
            )
            for row in kept.order_by("pk")
        )


@table_service
def _lay(game: Game, *, guests: list[tuple[Player, str]], after: Table | None) -> None:
    shoes.retire(game)
    last_time = after.watchers.exclude(bankroll=None).select_related("bankroll") if after else []
    colours = {
        (w.player_id, without_number(w.name)): w.bankroll.colour for w in last_time if w.bankroll
    }
    for position, (player, name) in enumerate(guests, 1):
        if not checks.access(game, player.pk).to_return():
            seats.take(game, player, name, position, colours.get((player.pk, name), 0))


def play_now(*, player: Player, setup: Setup) -> Table:
    """The player's own table, with the chips that they left there."""
    own = Table.objects.filter(play_now=True, closed_at=None, club__founder=player).order_by("pk")
    with writing():
        lock_players([player.pk])  # so that two taps make one table
        if not (table := own.exclude(bankrolls__in=player.bankrolls.filter(removed=True)).last()):
            table = open_table(host=player, setup=setup, guests=[(player, player.name)])
            Table.objects.filter(pk=table.pk).update(play_now=True)
            return table
    first = table.bankrolls.filter(player=player).earliest("slot")
    with suppress(Refusal):  # friends may have filled it, and its page says so
        seating.sit(table.token, player=player, name=first.name)
    return table
