"""Rate limits, set well above real use. docs/limits.md lists them."""

import ipaddress
import math
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.utils import timezone

from .refusals import TooFast
from .transactions import writing


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int
    by_address: bool = False


ACTIONS = Rate("actions at a table", 600, 60)  # for each player
CHAT = Rate("chat lines", 8, 10)
PASSINGS = Rate("notices of coming and going", 8, 60)  # for each player at a table
TABLES = Rate("new tables", 60, 3600)
HANDOVERS = Rate("links", 30, 3600)
PLAYERS = Rate("new players from one address", 300, 3600, by_address=True)
LOG_INS = Rate("password checks from one address", 100, 600, by_address=True)
STREAMS = Rate("connections from one address", 1200, 60, by_address=True)

_COUNT = """
    INSERT INTO tables_usage (key, ends, used) VALUES (%s, %s, 1)
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN tables_usage.ends > %s THEN tables_usage.used + 1 ELSE 1 END,
        ends = CASE WHEN tables_usage.ends > %s THEN tables_usage.ends ELSE excluded.ends END
    RETURNING used, ends
"""


def spend(rate: Rate, client: object) -> None:
    """Count one use, in the caller's transaction. One statement, since every move comes here."""
    now = math.floor(timezone.now().timestamp())
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, [f"{rate.name}:{client}"[:80], now + rate.seconds, now, now])
        used, ends = cursor.fetchone()
    most = rate.most * (settings.ADDRESS_ALLOWANCE if rate.by_address else 1)
    if used > most:
        raise TooFast(
            f"The limit is {most:,} {rate.name} in {_span(rate.seconds)}. "
            f"Try again in {_span(ends - now)}."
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


def network(address: str) -> str:
    """Whom an address counts as. One IPv6 household has a whole /64 to pick from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))


def _span(seconds: int) -> str:
    if seconds > 90:
        return f"{math.ceil(seconds / 60)} minutes"
    return "a second" if seconds == 1 else f"{seconds} seconds"
