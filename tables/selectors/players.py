import hashlib
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from tables.models import Handover, Player

COOKIE = "blackjack_player"
HANDOVER_LIFE = timedelta(minutes=10)
# Every request asks this, and building the query would cost more than running it.
_BY_DEVICE = """
    SELECT p.* FROM tables_player p JOIN tables_device d ON d.player_id = p.id WHERE d.digest = %s
"""


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def player_with(key: str | None) -> Player | None:
    """The player whose browser holds this cookie."""
    return next(iter(Player.objects.raw(_BY_DEVICE, [digest(key)])), None) if key else None


def valid_handovers(key: str) -> QuerySet[Handover]:
    fresh = Handover.objects.filter(created_at__gt=timezone.now() - HANDOVER_LIFE)
    return fresh.filter(digest=digest(key)).select_related("player")
