from tables.common import rates
from tables.models import SiteLimits

from .selectors import pass_for


def try_passphrase(*, typed: str, address: str) -> str:
    """The pass that it earns, if it is right. Past the limit, the right one is refused too."""
    guess: dict[rates.Rate, object] = {rates.GUESSES: address, rates.ALL_GUESSES: ""}
    rates.count_all(guess)
    site = SiteLimits.current()
    if not site.is_passphrase(typed):
        return ""
    rates.refund(guess)  # so that a whole room can come in
    return pass_for(site)
