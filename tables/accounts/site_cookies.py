"""Browsers keep cookies by host, whatever the port. So that two sites on one computer do not
overwrite each other's, a browser holds ours under names that end in this site's mark.

The rest of the code sees only the plain names."""

from collections.abc import Callable, Mapping
from functools import cache

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from tables.common.errors import unreachable

from .owner import OWNER_COOKIE
from .passphrase.selectors import PASS
from .selectors import COOKIE, players_with

Handler = Callable[[HttpRequest], HttpResponseBase]
CHOICES = "blackjack_choices"  # the front page's form as it was last sent
MARKED = (COOKIE, OWNER_COOKIE, PASS, CHOICES, settings.SESSION_COOKIE_NAME)


@cache
def marked(name: str) -> str:
    database = str(settings.DATABASES["default"]["NAME"])
    return f"{name}_{salted_hmac('site', database).hexdigest()[:8]}"


def this_sites(held: Mapping[str, str]) -> dict[str, str]:
    """One with no mark dates from version 1, and counts until a marked one replaces it."""
    cookies = {**held, **{name: held[marked(name)] for name in MARKED if held.get(marked(name))}}
    if not held.get(marked(COOKIE)):
        # The mark changes if the site is moved, so a key that we know is ours under any mark.
        cookies.pop(COOKIE, None)
        keys = [key for name, key in held.items() if name.startswith(COOKIE)]
        if ours := players_with(keys):
            cookies[COOKIE] = next(iter(ours))
    return cookies


def _local_hosts() -> list[str]:
    return [url.removeprefix("http://") for url in settings.LOCAL_URLS]


def site_cookies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        held = request.COOKIES
        try:
            request.COOKIES = this_sites(held)
        except (OperationalError, InterfaceError) as error:
            return unreachable(request, error)
        response = get_response(request)
        for name in set(MARKED) & set(response.cookies):
            cookie = response.cookies[name]
            response.cookies[marked(name)] = cookie.value
            response.cookies[marked(name)].update(cookie)
            # One with no mark may be another site's. Delete it only if it is the one that we read.
            if cookie.value or name not in held or held[name] != request.COOKIES.get(name):
                del response.cookies[name]
        if settings.TUNNELLED and request.headers.get("Host") in _local_hosts():
            for cookie in response.cookies.values():  # the owner, whose browser skips the tunnel
                cookie["secure"] = False
        return response

    return middleware
