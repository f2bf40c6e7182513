"""Who is who: guests, accounts, their browsers, and the link that carries a player between them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import IntegrityError, connection
from django.db.models import Max

from tables.models import Bankroll, Device, Handover, Message, Player, Sitting, Table
from tables.selectors.game import Game
from tables.selectors.players import digest, valid_handovers

from . import rates
from .changes import table_service
from .refusals import Refusal
from .steps import seats
from .transactions import writing

NO_NAME = "Former player"
_SUMMED = ("rounds", "wins", "losses", "pushes", "naturals", "net")
_RENUMBER = """
    UPDATE tables_play SET player_number = run.number, player_net = run.net
    FROM (
        SELECT id, ROW_NUMBER() OVER w AS number, SUM(returned - staked) OVER w AS net
        FROM tables_play WHERE player_id = %s WINDOW w AS (ORDER BY id)
    ) AS run
    WHERE run.id = tables_play.id
"""


def new_guest(*, name: str, address: str) -> tuple[Player, str]:
    """A player, and the key for their browser's cookie."""
    with writing():
        rates.spend(rates.PLAYERS, address)
        player = Player.objects.create(name=name)
        return player, _add_device(player)


def _add_device(player: Player) -> str:
    key = secrets.token_urlsafe(32)
    Device.objects.create(digest=digest(key), player=player)
    return key


def set_name(*, player: Player, name: str) -> None:
    with writing():
        Player.objects.filter(pk=player.pk).update(name=name)


def start_handover(*, player: Player) -> str:
    key = secrets.token_hex(16)
    with writing():
        rates.spend(rates.HANDOVERS, player.pk)
        Handover.objects.filter(player=player).delete()
        Handover.objects.create(digest=digest(key), player=player)
    return key


def finish_handover(*, key: str, visitor: Player | None) -> tuple[Player, str]:
    with writing():
        found = valid_handovers(key).select_for_update(of=["self"]).first()
        if not found:
            raise Refusal("That link has been used, or is over ten minutes old. Make a new one.")
        found.delete()
        return found.player, _enter(found.player, visitor)


def register(*, player: Player, user: User) -> None:
    """`user` is not yet saved."""
    try:
        with writing():
            user.save()
            if not Player.objects.filter(pk=player.pk, user=None).update(user=user):
                raise Refusal("This player already has a username.")
    except IntegrityError:
        raise Refusal("That username has just been taken.") from None


def log_in(*, user: User, visitor: Player | None) -> tuple[Player, str]:
    with writing():
        player, _ = Player.objects.get_or_create(user=user, defaults={"name": user.username[:24]})
        return player, _enter(player, visitor)


def log_out(*, key: str) -> None:
    with writing():
        Device.objects.filter(digest=digest(key)).delete()


def change_password(*, player: Player, user: User) -> str:
    """`user` holds the new password. Every browser is logged out; this one gets a new key."""
    with writing():
        user.save(update_fields=["password"])
        _forget_browsers(player)
        return _add_device(player)


def delete(*, player: Player) -> None:
    """Their rounds and ledger entries stay, nameless: other people's history rests on them."""
    with _tables_of(player) as tokens:
        for token in tokens:
            _erase(token, player_id=player.pk)
        _retire(player)
        LogEntry.objects.filter(content_type__model="player", object_id=player.pk).update(
            object_repr=NO_NAME
        )
        if player.user and not player.user.is_staff:
            player.user.delete()


@contextmanager
def _tables_of(player: Player) -> Iterator[list[str]]:
    """Lock them all first, and in order: tables are always locked before players."""
    with writing():
        tables = Table.objects.filter(pk__in=player.bankrolls.values("table")).order_by("pk")
        yield list(tables.select_for_update(no_key=True).values_list("token", flat=True))


def _enter(player: Player, visitor: Player | None) -> str:
    if visitor and visitor != player and not visitor.user_id:
        _merge(visitor, player)
    return _add_device(player)


def _merge(guest: Player, player: Player) -> None:
    with _tables_of(guest) as tokens:
        for token in tokens:
            _adopt(token, guest_id=guest.pk, player=player)
        pair = Player.objects.select_for_update(no_key=True).order_by("pk")
        rows = pair.in_bulk([guest.pk, player.pk])
        guest, player = rows[guest.pk], rows[player.pk]
        for total in _SUMMED:
            setattr(player, total, getattr(player, total) + getattr(guest, total))
        player.biggest_win = max(player.biggest_win, guest.biggest_win)
        player.banned |= guest.banned
        player.save_changes()
        guest.sittings.update(player=player)
        guest.mistakes.update(player=player)
        if guest.plays.update(player=player):
            with connection.cursor() as cursor:
                cursor.execute(_RENUMBER, [player.pk])
        Player.objects.filter(pk=guest.pk).update(biggest_win=0, **dict.fromkeys(_SUMMED, 0))
        _retire(guest)


def _retire(player: Player) -> None:
    _forget_browsers(player)
    Player.objects.filter(pk=player.pk).update(name=NO_NAME, user=None, deleted=True)


def _forget_browsers(player: Player) -> None:
    Device.objects.filter(player=player).delete()
    Handover.objects.filter(player=player).delete()


def _bankrolls(game: Game, player_id: int) -> list[Bankroll]:
    """The game's own objects where it has them, so that no change is made to a copy."""
    seated = {seat.bankroll_id: seat.bankroll for seat in game.seats}
    return [seated.get(b.pk, b) for b in game.table.bankrolls.filter(player=player_id)]


@table_service
def _adopt(game: Game, *, guest_id: int, player: Player) -> None:
    """The guest's bankrolls become further ones of the player's. No chips move."""
    last = game.table.bankrolls.filter(player=player).aggregate(n=Max("slot", default=0))["n"]
    for slot, bankroll in enumerate(_bankrolls(game, guest_id), last + 1):
        bankroll.player, bankroll.slot = player, slot
        bankroll.save_changes()
    if game.table.host_id == guest_id:
        game.table.host_id = player.pk
    game.table.feed_version += 1


@table_service
def _erase(game: Game, *, player_id: int) -> None:
    for bankroll in _bankrolls(game, player_id):
        bankroll.name = seats.distinct_name(game, NO_NAME, bankroll)
        bankroll.save_changes()
        Message.objects.filter(bankroll=bankroll).delete()
    for seat in game.seats_of(player_id):
        seats.release(game, seat, Sitting.Ending.LEFT)
    game.table.feed_version += 1
