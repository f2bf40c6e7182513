"""Whom a site with a passphrase lets in. Pages, posts, streams and polls all ask here."""

from collections.abc import Callable, Mapping

from django.utils.crypto import constant_time_compare, salted_hmac

from tables.game.viewer import Viewer
from tables.models import Player, SiteLimits
from tables.models.site import bare

PASS = "blackjack_pass"  # a cookie, from giving the passphrase until becoming a player
REFUSAL = "passphrase"


def site_passphrase() -> str:
    return SiteLimits.objects.values_list("passphrase", flat=True).first() or ""


def pass_for(phrase: str) -> str:
    return salted_hmac("pass", bare(phrase), algorithm="sha256").hexdigest()


def lets_in(
    player: Player | Viewer | None,
    cookies: Mapping[str, str],
    passphrase: Callable[[], str] = site_passphrase,
) -> bool:
    """A player in good standing costs no query."""
    if player and not player.banned:
        return True
    if not (phrase := passphrase()):
        return True
    return not player and constant_time_compare(cookies.get(PASS, ""), pass_for(phrase))
