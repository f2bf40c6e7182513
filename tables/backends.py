"""Usernames are the same in upper and lower case, for the password check and the lockout alike."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from tables.accounts import known_browsers
from tables.accounts.selectors import digest, users_called
from tables.common import rates


class AnyCaseBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> User | None:
        if username:
            username = user.username if (user := _user_called(username)) else username
        guess: dict[rates.Rate, object] = {}
        if request:
            name = lockout_name(request, {"username": username})
            guess = {rates.WRONG_PASSWORDS: digest(name)}
            stranger = name == str(username).casefold()
            rates.count_all(guess | (password_checks(request) if stranger else {}))
        if user := super().authenticate(request, username, password, **others):
            rates.refund(guess)
            return user
        raise PermissionDenied  # so that no later backend hashes the password again


def _user_called(username: str) -> User | None:
    spellings = list(users_called(username))
    return spellings[0] if len(spellings) == 1 else User.objects.filter(username=username).first()


def password_checks(request: HttpRequest) -> dict[rates.Rate, object]:
    """Hashing a password is slow on purpose, so each try is counted."""
    address = rates.network(request.META.get("REMOTE_ADDR", ""))
    return {rates.LOG_INS: address, rates.ALL_LOG_INS: ""}


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Whose wrong passwords these are: a known browser's own, or else the username's."""
    username = str((credentials or request.POST).get("username") or "")
    user = _user_called(username)
    browser = known_browsers.browser_id(user, request.COOKIES) if user else ""
    return known_browsers.lockout_name(username, browser)
