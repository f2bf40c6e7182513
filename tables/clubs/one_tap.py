"""The front page's games that start in one tap. A second tap leads back to the same game."""

from contextlib import suppress

from tables.common.refusals import Refusal
from tables.common.transactions import lock_players, writing
from tables.contests.matches import against_bots
from tables.models import BotLevel, Player, Setup, Table
from tables.play.access import known_in
from tables.play.services import seating

from .next_game import first_game
from .selectors import (
    Link,
)


def play_now(*, player: Player, setup: Setup) -> Link:
    """The player's own table, with the chips that they left there."""
    with writing():
        own = lock_players([player.pk])[player.pk].own_table  # locked, so two taps make one table
        if not own or own.closed_at or known_in(own.club_id, player.pk).removed:
            table = first_game(host=player, name=player.name, setup=setup)
            Player.objects.filter(pk=player.pk).update(own_table=table.pk)
            return table
    return _go_back(own, player)


def play_bots(*, player: Player, usual: Setup, level: BotLevel | None = None) -> Link:
    """The player's match against bots: the one in progress, or else a new one."""
    with writing():
        lock_players([player.pk])  # so that two taps make one match
        if not (playing := against_bots.in_progress(player.pk)):
            record = against_bots.record_of(player.pk)
            level = level or (record.current.level if record else BotLevel.ROOKIE)
            setup = against_bots.setup_against(level, usual)
            return first_game(host=player, name=player.name, setup=setup)
    return _go_back(playing, player)


def _go_back(table: Table, player: Player) -> Table:
    first = table.bankrolls.filter(player=player).order_by("slot").first()
    with suppress(Refusal):  # friends may have filled it, and its page says so
        seating.sit(table.token, player=player, name=first.name if first else player.name)
    return table
