from django.db import transaction
from django.utils.crypto import constant_time_compare

from tables.selectors.door import pass_for, site_passphrase

from . import rates
from .transactions import writing


def try_passphrase(*, typed: str, address: str) -> str:
    """The pass that it earns, if it is right. Past the limit, the right one is refused too."""
    earned = pass_for(typed)
    with writing():
        rates.spend(rates.GUESSES, address)
        if not constant_time_compare(earned, pass_for(site_passphrase())):
            return ""
        transaction.set_rollback(True)  # only wrong ones count, so a whole room can come in
    return earned
