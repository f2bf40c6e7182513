"""Who is who: guests, accounts, their browsers, and the link that carries a player between them.

A browser's new key is random unless `new_key` gives one. Given the same again, as when a form is
posted twice, a service leaves that browser with the one player."""

import secrets
from collections.abc import Callable
from typing import Any

from axes.utils import reset as clear_lockout
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.db.models import Q
from django.utils.translation import gettext as _

from tables.common import rates, tombstones
from tables.common.refusals import Refusal
from tables.common.transactions import lock_players, writing
from tables.models import Device, Handover, Player, Username
from tables.models.names import cut_to_fit
from tables.models.stored_words import NO_NAME

from . import erasing, known_browsers, merging, signals
from .selectors import digest, guest_set_aside, handover_key, player_with, valid_handovers


def new_guest(*, name: str, address: str, new_key: str = "") -> tuple[Player, str]:
    """A player, and the key for their browser's cookie."""
    with writing():
        rates.spend(rates.PLAYERS, address)
        player = player_with(new_key) or Player.objects.create(name=name)
        return player, _add_device(player, new_key)


def _add_device(player: Player, key: str, set_aside: Player | None = None) -> str:
    key = key or secrets.token_urlsafe(32)
    Device.objects.update_or_create(
        digest=digest(key), defaults={"player": player, "set_aside": set_aside}
    )
    return key


def set_name(*, player: Player, name: str) -> None:
    with writing():
        Player.objects.filter(pk=player.pk, deleted=False).update(name=name)


def start_handover(*, player: Player, browser_key: str = "") -> str:
    salt = secrets.token_hex(16)
    key = handover_key(browser_key or secrets.token_hex(16), salt)
    with writing():
        lock_players([player.pk])
        if browser_key and player_with(browser_key) != player:  # logged out a moment ago
            raise Refusal(
                _("This browser is logged out. Log in, and try again."), code="logged_out"
            )
        rates.spend(rates.HANDOVERS, player.pk)
        Handover.objects.filter(player=player, used=False).delete()
        Handover.objects.create(
            digest=digest(key), player=player, browser=digest(browser_key), salt=salt
        )
    return key


def finish_handover(
    *, key: str, visitor: Player | None, old_key: str = "", new_key: str = ""
) -> tuple[Player, str]:
    new_key = new_key or secrets.token_urlsafe(32)
    link = valid_handovers(key, new_key)
    spent = Refusal(
        _("That link has been used, or is over ten minutes old. Make a new one."), code="link_spent"
    )

    def use_it() -> None:
        if not link.update(used=True, browser=digest(new_key)):
            raise spent

    if not (found := link.first()):
        raise spent
    return enter(found.player, visitor, old_key, new_key, admit=use_it)


def register(*, player: Player, user: User) -> None:
    """`user` is not yet saved."""
    try:
        with writing():
            now = lock_players([player.pk])[player.pk]
            if now.user and now.user.username == user.username:
                return  # the same form, posted twice
            if now.user or now.deleted:
                raise Refusal(_("This player already has a username."), code="has_username")
            user.save()
            Player.objects.filter(pk=player.pk).update(user=user)
    except IntegrityError:
        raise Refusal(_("That username has just been taken."), code="username_taken") from None


def log_in(
    *, user: User, visitor: Player | None, old_key: str = "", new_key: str = ""
) -> tuple[Player, str]:
    def still_right() -> None:
        if not User.objects.filter(pk=user.pk, password=user.password, is_active=True).exists():
            raise Refusal(_("That account has just changed. Log in again."), code="account_changed")

    with writing():
        name = cut_to_fit(user.username)
        player = Player.objects.get_or_create(user=user, defaults={"name": name})[0]
    return enter(player, visitor, old_key, new_key, admit=still_right)


def enter(
    player: Player,
    visitor: Player | None,
    old_key: str,
    new_key: str = "",
    admit: Callable[[], None] | None = None,
) -> tuple[Player, str]:
    """Make this browser `player`. A guest who was here joins them, or else is set aside."""
    guest = visitor if visitor and visitor != player and not visitor.user_id else None
    with merging.both_locked(guest, player) as rows:
        if admit:
            admit()
        player, guest = rows[player.pk], rows.get(guest.pk) if guest else None
        if player_with(new_key) == player:
            return player, new_key
        old = _end_browser(old_key)
        set_aside = old.set_aside if old else None
        if guest and not guest.deleted and not guest.user_id:
            if merging.would_share_a_penalty(guest, player):
                set_aside = guest
            else:
                merging.merge(guest, player)
        new_key = _add_device(player, new_key, set_aside)
    if guest and guest.merged_into_id:
        merging.finish(player)
    elif guest and not Device.objects.filter(player=guest).exists():
        signals.leaving.send(Player, player=guest, for_good=False)
    return player, new_key


def _end_browser(key: str) -> Device | None:
    device = Device.objects.filter(digest=digest(key)).first()
    Device.objects.filter(digest=digest(key)).delete()
    if key:
        Handover.objects.filter(browser=digest(key)).delete()
    if device:  # a link that names no maker may be this browser's
        Handover.objects.filter(player=device.player_id, salt="").delete()
    return device


def log_out(*, key: str) -> None:
    """The key then stands for no one, unless a guest was set aside at log-in."""
    with writing():
        lock_players(Device.objects.filter(digest=digest(key)).values_list("player", flat=True))
        old = _end_browser(key)
        if old and old.set_aside and not (old.set_aside.deleted or old.set_aside.user_id):
            _add_device(old.set_aside, key)


def change_password(*, player: Player, user: User, old_key: str = "", new_key: str = "") -> str:
    """`user` holds the new password. Every browser is logged out; this one gets a new key."""
    with writing():
        lock_players([player.pk])
        set_aside = guest_set_aside(old_key)
        user.save(update_fields=["password"])
        _forget_browsers(player)
        return _add_device(player, new_key, set_aside)


def end_log_ins(*, user: User) -> None:
    """Log every browser out, and clear any lockout: the password that was guessed at is gone."""
    with writing():
        theirs = Player.objects.filter(user=user).values_list("pk", flat=True)
        for player in lock_players(theirs).values():
            _forget_browsers(player)
        for name in known_browsers.shared_lockout_names(user):
            clear_lockout(username=name)
            rates.clear(rates.WRONG_PASSWORDS, digest(name))


def on_user_saved(instance: User, created: bool, **signal: Any) -> None:
    """A signal, since Django's admin and its commands all change users without our services."""
    Username.objects.update_or_create(user=instance, defaults={"key": instance.username.casefold()})
    # Django holds the raw password until a save has ended, but not when it only renews the hash.
    new_password = getattr(instance, "_password", None) is not None
    if not created and (
        new_password or not (instance.is_active and instance.has_usable_password())
    ):
        end_log_ins(user=instance)


def on_user_deleted(instance: User, **signal: Any) -> None:
    end_log_ins(user=instance)


def delete(*, player: Player) -> None:
    """Their rounds and ledger entries stay, nameless: other people's history rests on them.
    An operator keeps their log-in, which the admin needs."""
    with writing():
        now = lock_players([player.pk]).get(player.pk)
        if not now or now.deleted:
            return
        # A backup may hold the guests who have since become this player.
        selves = Player.objects.filter(Q(pk=now.pk) | Q(merged_into=now))
        tombstones.add(selves.values_list("public_id", flat=True))
        _forget_browsers(now)
        Player.objects.filter(pk=now.pk).update(name=NO_NAME, user=None, deleted=True, untidy=True)
        LogEntry.objects.filter(content_type__model="player", object_id=now.pk).update(
            object_repr=NO_NAME
        )
        if now.user and not now.user.is_staff:
            now.user.delete()
    erasing.finish(now)


def _forget_browsers(player: Player) -> None:
    Device.objects.filter(player=player).delete()
    Handover.objects.filter(player=player).delete()
