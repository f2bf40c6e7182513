"""Opening a table."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.common import rates
from tables.common.refusals import Refusal
from tables.common.transactions import lock_players
from tables.models import Club, Player, Setup, SiteLimits, Table, Watcher
from tables.play.game import Game
from tables.play.steps import checks, seats, shoes
from tables.words.numbers import figure

from .changes import table_service
from .presence import AWAY

log = logging.getLogger(__name__)


class Guest(NamedTuple):
    """Someone who has a seat from the start."""

    player: Player
    name: str
    colour: int = 0  # if it is free
    here: bool = True  # or else the seat waits for them
    number: int = 1  # among namesakes at other tables
    level: str = ""  # of a bot
    hinted: bool = False  # in the last game


class Party(NamedTuple):
    """Whom a new game is for."""

    host: Guest | None
    guests: Sequence[Guest]  # the host too, if there is room
    club: Club | None
    locked: bool = False
    watchers: Sequence[Watcher] = ()  # of the last table, who are not among the guests
    bots: Sequence[str] = ()  # the levels of those that played last time
    founding: bool = False  # it is the club's first game


def open_table(party: Party, terms: Setup, **more: object) -> Table:
    """Call inside a transaction. `more` is any other of its fields."""
    table = Table.objects.create(
        club=party.club,
        locked=party.locked,
        stored_rules=terms.rules.to_json(),
        seat_count=terms.seats,
        **{name: getattr(terms, name) for name in _FROM_THE_TERMS},
        **{"host": party.host and party.host.player} | more,
    )
    _seat_the_guests(table.token, guests=party.guests)
    log.info("Table %s opened", table.public_id)
    return table


_FROM_THE_TERMS = (
    *("format", "name", "preset", "house_rules", "level", "hints", "quick", "chances"),
    *("starting_chips", "min_bet", "max_bet", "rebuys", "clock_seconds"),
)


@table_service
def _seat_the_guests(game: Game, *, guests: Sequence[Guest]) -> None:
    shoes.retire(game)
    for position, guest in enumerate(guests, 1):
        if not checks.access(game, guest.player.pk).to_return():
            seat_guest(game, guest, position)


def seat_guest(game: Game, guest: Guest, position: int) -> None:
    seat = seats.take(game, guest.player, guest.name, position, guest.colour)
    seat.bankroll.bot_level = guest.level
    seat.bankroll.hinted = guest.hinted and game.format.may_give_hints(game)
    if guest.number > 1:
        seat.bankroll.rename(guest.name, guest.number)
    if not guest.here:
        seat.away, seat.seen_at = True, game.now - AWAY


def may_open(host: Player) -> SiteLimits:
    """Gives the limits that bind the new game."""
    locked = lock_players([host.pk])  # which also makes the count below exact
    checks.not_banned(locked.get(host.pk) or Player(deleted=True))
    rates.spend(rates.TABLES, host.pk)
    limits = SiteLimits.current()
    if not limits.new_tables:
        raise Refusal(
            _("The site's operator has turned off new tables for now."), code="no_new_tables"
        )
    in_use = host.hosted.filter(closed_at=None, club__isnull=False, seats__isnull=False)
    if (hosted := in_use.distinct().count()) >= limits.open_tables:
        too_many = ngettext(
            "You are hosting %(count)s open table, and the limit is %(most)s. "
            "Leave or close one first.",
            "You are hosting %(count)s open tables, and the limit is %(most)s. "
            "Leave or close one first.",
            hosted,
        )
        values = {"count": figure(hosted), "most": limits.open_tables}
        raise Refusal(too_many % values, code="too_many_tables")
    return limits
