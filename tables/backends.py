"""Usernames are the same in upper and lower case, for the password check and the lockout alike."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from tables.selectors.players import users_called


class AnyCaseBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> User | None:
        if username:
            spellings = list(users_called(username).values_list("username", flat=True))
            username = spellings[0] if len(spellings) == 1 else username
        if user := super().authenticate(request, username, password, **others):
            return user
        raise PermissionDenied  # so that no later backend hashes the password again


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return str((credentials or request.POST).get("username") or "").casefold()
