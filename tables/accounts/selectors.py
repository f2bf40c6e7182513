import hashlib
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.models import Device, Handover, Player

COOKIE = "blackjack_player"
HANDOVER_LIFE = timedelta(minutes=10)
# Every request asks this, and building the query would cost more than running it. The site's chat
# switch comes along, since it too changes what a browser is shown without changing any table.
_BY_DEVICE = """
    SELECT d.digest, (SELECT chat FROM tables_sitelimits), p.{}
    FROM tables_player p JOIN tables_device d ON d.player_id = p.id WHERE d.digest IN ({})
"""
# The one date would need the ORM to convert it, so it is read only if it is asked for.
_COLUMNS = [field.attname for field in Player._meta.concrete_fields if field.name != "created_at"]


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def players_with(keys: Collection[str]) -> dict[str, Player]:
    """The player whose browser holds each of these cookies, where there is one."""
    found = {}
    for key, chat, values in rows_by_device(keys, _COLUMNS):
        found[key] = player = Player.from_db(DEFAULT_DB_ALIAS, _COLUMNS, values)
        vars(player)["site_chat"] = chat
    return found


def rows_by_device(keys: Collection[str], columns: list[str]) -> list[tuple[str, Any, list[Any]]]:
    if not (wanted := {digest(key): key for key in keys}):
        return []
    query = _BY_DEVICE.format(", p.".join(columns), ", ".join(["%s"] * len(wanted)))
    with connection.cursor() as cursor:
        cursor.execute(query, list(wanted))
        return [(wanted[device], chat, values) for device, chat, *values in cursor.fetchall()]


def player_with(key: str | None) -> Player | None:
    return players_with([key]).get(key) if key else None


def users_called(username: str) -> QuerySet[User]:
    return User.objects.filter(folded__key=username.casefold())


def guest_set_aside(key: str) -> Player | None:
    device = Device.objects.filter(digest=digest(key)).first()
    return device.set_aside if device else None


def is_owners(key: str) -> bool:
    return Device.objects.filter(digest=digest(key), owners=True).exists()


def handover_key(browser_key: str, salt: str) -> str:
    """Only the browser that made a link can work it out again: the site stores neither key."""
    return salted_hmac("handover", f"{browser_key}:{salt}", algorithm="sha256").hexdigest()[:32]


def _fresh_handovers() -> QuerySet[Handover]:
    return Handover.objects.filter(created_at__gt=timezone.now() - HANDOVER_LIFE)


def valid_handovers(key: str, new_key: str = "") -> QuerySet[Handover]:
    """A used link still works for the browser that used it, whose reply may have been lost."""
    usable = Q(used=False) | Q(browser=digest(new_key))
    return _fresh_handovers().filter(usable, digest=digest(key)).select_related("player")


def handover_from(browser_key: str) -> str:
    """The key of the unused link that this browser made, if it has one."""
    made = _fresh_handovers().filter(used=False, browser=digest(browser_key)).first()
    return handover_key(browser_key, made.salt) if made else ""


def days_in_backups() -> int:
    """On how many more days the site must run before its daily backups forget a deleted player."""
    return settings.DAILY_BACKUPS if connection.vendor == "sqlite" else 0
