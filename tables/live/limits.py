"""Limits on one address that each process keeps for itself, so that turning away a flood costs the
database nothing."""

from collections import Counter

from django.conf import settings
from django.utils.functional import lazy

from tables.common import rates
from tables.words import Words, filled
from tables.words.numbers import figure

from .asgi import Refused, Scope, address


class AddressLimit:
    def __init__(self, most: int, refusal: Words) -> None:
        self.most, self.refusal = most, refusal
        self.used: Counter[str] = Counter()

    def take(self, scope: Scope) -> str:
        """Gives whom it was counted for."""
        client, most = rates.network(address(scope)), self.most * settings.ADDRESS_ALLOWANCE
        if self.used[client] >= most:
            raise Refused(429, filled(self.refusal, most=lazy(figure, str)(most)))
        self.used[client] += 1
        return client

    def give_back(self, client: str) -> None:
        self.used[client] -= 1
        if not self.used[client]:
            del self.used[client]
