"""Whom a site with a passphrase lets in. Pages, posts, streams and polls all ask here."""

from collections.abc import Callable, Mapping

from django.utils.crypto import constant_time_compare, salted_hmac

from tables.accounts.selectors import digest
from tables.models import SiteLimits

PASS = "blackjack_pass"  # a cookie, from giving the passphrase until becoming a player
REFUSAL = "passphrase"


def pass_for(site: SiteLimits) -> str:
    return salted_hmac("pass", site.passphrase, algorithm="sha256").hexdigest()


def lets_in(
    banned: bool | None,
    cookies: Mapping[str, str],
    limits: Callable[[], SiteLimits] = SiteLimits.current,
) -> bool:
    """`banned` is None for someone who is no player. One in good standing costs no query."""
    if banned is False:
        return True
    site, held = limits(), cookies.get(PASS, "")
    if not site.passphrase:
        return True
    return not banned and (
        constant_time_compare(held, pass_for(site)) or digest(held) == site.earlier_pass
    )
