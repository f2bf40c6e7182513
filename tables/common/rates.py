"""Rate limits, set well above real use. docs/limits.md lists them."""

import ipaddress
import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.models import Usage
from tables.words import Words
from tables.words.numbers import figure, minutes, seconds

from .refusals import TooFast
from .transactions import writing


class Rate(NamedTuple):
    name: Words  # what is counted, in words
    most: int
    seconds: int
    by_address: bool = False  # so BLACKJACK_ADDRESS_ALLOWANCE multiplies it
    code: str = ""  # its key in the database


ACTIONS = Rate(gettext_lazy("actions at a table"), 600, 60)  # for each player
CHAT = Rate(gettext_lazy("chat lines"), 8, 10, code="chat")
PASSINGS = Rate(gettext_lazy("notices of coming and going"), 8, 60, code="passings")
TABLES = Rate(gettext_lazy("new tables"), 60, 3600, code="tables")
HANDOVERS = Rate(gettext_lazy("links"), 30, 3600, code="handovers")
PLAYERS = Rate(
    gettext_lazy("new players from one address"), 300, 3600, by_address=True, code="players"
)
LOG_INS = Rate(
    gettext_lazy("password checks from one address"), 100, 600, by_address=True, code="log_ins"
)
GUESSES = Rate(
    gettext_lazy("wrong passphrases from one address"), 30, 600, by_address=True, code="guesses"
)
# An address can be forged, so guessing is bounded without one too.
ALL_GUESSES = Rate(
    gettext_lazy("wrong passphrases on this site"), 120, 600, by_address=True, code="all_guesses"
)
ALL_LOG_INS = Rate(
    gettext_lazy("password checks on this site"), 1000, 600, by_address=True, code="all_log_ins"
)
WRONG_PASSWORDS = Rate(
    gettext_lazy("wrong passwords for one username"), 20, 900, code="wrong_passwords"
)
CLAIMS = Rate(gettext_lazy("requests for an earlier place"), 10, 3600, code="claims")
STREAMS = Rate(
    gettext_lazy("connections from one address"), 1200, 60, by_address=True, code="streams"
)


def count_action(player_id: int) -> None:
    """Every move comes here, so each process counts these in memory."""
    window, elapsed = divmod(_now(), ACTIONS.seconds)
    used = _actions_in(window)
    used[player_id] += 1
    _check(ACTIONS, used[player_id], wait=ACTIONS.seconds - elapsed)


@lru_cache(maxsize=1)
def _actions_in(window: int) -> Counter[int]:
    return Counter()


def spend(rate: Rate, client: object) -> None:
    """Count one use, in the caller's transaction."""
    now, rows = _now(), Usage.objects.select_for_update()
    fresh = {"used": 0, "ends": now + rate.seconds}
    usage = rows.get_or_create(key=_key(rate, client), defaults=fresh)[0]
    # A window that ends too far ahead was opened before the clock was put back.
    if not now < usage.ends <= now + rate.seconds + 2:
        usage.used, usage.ends = 0, now + rate.seconds
    usage.used += 1
    usage.save(update_fields=["used", "ends"])
    _check(rate, usage.used, wait=usage.ends - now)


def _now() -> int:
    return math.floor(timezone.now().timestamp())


def _key(rate: Rate, client: object) -> str:
    return f"{rate.code}:{client}"[:80]


def _check(rate: Rate, used: int, *, wait: int) -> None:
    most = rate.most * (settings.ADDRESS_ALLOWANCE if rate.by_address else 1)
    if used > most:
        raise TooFast(
            _("The limit is %(most)s %(things)s in %(span)s. Try again in %(wait)s.")
            % {
                "most": figure(most),
                "things": rate.name,
                "span": _span(rate.seconds),
                "wait": _span(wait),
            }
        )


def allows(rate: Rate, client: object) -> bool:
    """As `spend`, for what can be left out without a word."""
    try:
        spend(rate, client)
    except TooFast:
        return False
    return True


def count(rate: Rate, client: object) -> None:
    """As `spend`, in a transaction of its own."""
    with writing():
        spend(rate, client)


def count_all(clients: dict[Rate, object]) -> None:
    """If one limit refuses, none is counted. So one client cannot use up everyone's."""
    with writing():
        for rate, client in clients.items():
            spend(rate, client)


def refund(clients: dict[Rate, object]) -> None:
    """A guess is counted before it is checked, which is slow, and given back if it was right."""
    with writing():
        for rate, client in clients.items():
            Usage.objects.filter(key=_key(rate, client), used__gt=0).update(used=F("used") - 1)


def clear(rate: Rate, client: object) -> None:
    Usage.objects.filter(key=_key(rate, client)).delete()


@lru_cache(maxsize=1024)
def network(address: str) -> str:
    """Whom an address counts as. One IPv6 household has a whole /64 to pick from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))


def _span(length: int) -> str:
    """`length` is in seconds."""
    return minutes(math.ceil(length / 60)) if length > 90 else seconds(length)
