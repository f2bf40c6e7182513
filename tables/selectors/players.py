import hashlib
from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.game.viewer import Viewer
from tables.models import Device, Handover, Player

COOKIE = "blackjack_player"
HANDOVER_LIFE = timedelta(minutes=10)
# Every request asks this, and building the query would cost more than running it. The site's chat
# switch comes along, since it too changes what a browser is shown without changing any table.
_BY_DEVICE = """
    SELECT {}, d.digest, (SELECT chat FROM tables_sitelimits) AS site_chat
    FROM tables_player p JOIN tables_device d ON d.player_id = p.id WHERE d.digest IN ({})
"""


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def players_with(keys: Collection[str]) -> dict[str, Player]:
    """The player whose browser holds each of these cookies, where there is one."""
    wanted = {digest(key): key for key in keys}
    rows = Player.objects.raw(_by_device("p.*", len(wanted)), list(wanted)) if wanted else []
    return {wanted[vars(player)["digest"]]: player for player in rows}


def viewers_with(keys: Collection[str]) -> dict[str, Viewer]:
    """As `players_with`, for every open stream each second, so without making a model of each."""
    if not (wanted := {digest(key): key for key in keys}):
        return {}
    with connection.cursor() as cursor:
        cursor.execute(_by_device("p.id, p.name, p.banned, p.user_id", len(wanted)), list(wanted))
        return {
            wanted[device]: Viewer(pk, name, bool(banned), chat != 0, guest=not user)
            for pk, name, banned, user, device, chat in cursor.fetchall()
        }


def _by_device(columns: str, count: int) -> str:
    return _BY_DEVICE.format(columns, ", ".join(["%s"] * count))


def player_with(key: str | None) -> Player | None:
    return players_with([key]).get(key) if key else None


def users_called(username: str) -> QuerySet[User]:
    """In either case, which the databases do not fold alike outside ASCII."""
    names = User.objects.values_list("pk", "username")
    same = [pk for pk, name in names.iterator() if name.casefold() == username.casefold()]
    return User.objects.filter(pk__in=same)


def guest_set_aside(key: str) -> Player | None:
    device = Device.objects.filter(digest=digest(key)).first()
    return device.set_aside if device else None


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
