"""The person at the serving computer. A tunnel calls from this computer too, so the only proof is
the link that `serve` prints at their terminal.

The link does two things. It makes a browser the owner's player, which lasts. It also gives that
browser a cookie with which to make the admin's log-in and let friends in. That cookie belongs to no
player, so no log-in or one-time link passes it on, and it is good only until the site stops."""

import secrets
from collections.abc import Mapping

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from tables.common.transactions import writing
from tables.models import Device, OwnersLink, Player

from . import services
from .selectors import HANDOVER_LIFE, digest

OWNER_COOKIE = "blackjack_owner"


def owners_proof() -> str:
    return salted_hmac("owner", settings.RUN_ID, algorithm="sha256").hexdigest()


def is_owner(cookies: Mapping[str, str]) -> bool:
    held = cookies.get(OWNER_COOKIE)
    return bool(settings.RUN_ID and held and constant_time_compare(held, owners_proof()))


def new_link() -> str:
    """Its key. Any earlier link stops working."""
    key = secrets.token_hex(16)
    with writing():
        OwnersLink.objects.all().delete()
        OwnersLink.objects.create(digest=digest(key))
    return key


def use_link(*, key: str, visitor: Player | None, browser_key: str) -> tuple[Player, str] | None:
    """The owner's player, and this browser's key. None if the link is used or too old."""
    now = timezone.now()
    fresh = OwnersLink.objects.filter(created_at__range=(now - HANDOVER_LIFE, now))
    with writing():
        if not fresh.filter(digest=digest(key)).delete()[0]:
            return None
    last = Device.objects.filter(owners=True).order_by("created_at").last()
    if last and last.player != visitor and not (visitor and visitor.user_id):
        if visitor and not last.player.name:
            services.set_name(player=last.player, name=visitor.name)
        visitor, browser_key = services.enter(last.player, visitor, browser_key)
    elif not visitor:
        visitor, browser_key = services.new_guest(name="", address="owner")
    with writing():
        Device.objects.filter(digest=digest(browser_key)).update(owners=True, created_at=now)
    return visitor, browser_key
