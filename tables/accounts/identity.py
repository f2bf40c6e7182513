"""The player behind a request."""

from collections.abc import Callable
from datetime import timedelta
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.common import rates
from tables.common.replies import cookie_flags
from tables.common.routing import from_htmx
from tables.models import Player

from . import known_browsers, services
from .selectors import COOKIE, player_with

COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow; each visit renews it
_PLAYER, _KEY = "blackjack.player", "blackjack.key"


def current_player(request: HttpRequest) -> Player | None:
    if _PLAYER not in request.META:
        request.META[_PLAYER] = player_with(request.COOKIES.get(COOKIE))
    player: Player | None = request.META[_PLAYER]
    return player


def player_or_guest(request: HttpRequest, name: str) -> Player:
    if player := current_player(request):
        if not player.name:  # the owner's link made them, and asked for none
            services.set_name(player=player, name=name)
            player.name = name
        return player
    player, key = services.new_guest(name=name, address=client(request), new_key=new_key(request))
    become(request, player, key)
    return player


def browser_key(request: HttpRequest) -> str:
    return request.COOKIES.get(COOKIE, "")


def new_key(request: HttpRequest, once: str = "") -> str:
    """The key that this post gives its browser, if it gives one. A repeat works out the same key,
    so it does not matter which reply arrives. Empty if the post cannot be told from another."""
    once = once or request.POST.get("once", "")
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not (once and browser):
        return ""
    return salted_hmac("device", f"{browser} {request.path} {once}", algorithm="sha256").hexdigest()


def key_given(request: HttpRequest) -> bool:
    return bool(request.META.get(_KEY))


def as_no_one(request: HttpRequest) -> None:
    """For this request only. The browser keeps its cookie."""
    request.META[_PLAYER] = None
    request.COOKIES.pop(COOKIE, None)


def become(request: HttpRequest, player: Player | None, key: str) -> None:
    """From now on this browser is `player`, or no one."""
    request.META.update({_PLAYER: player, _KEY: key})


def client(request: HttpRequest) -> str:
    return rates.network(request.META.get("REMOTE_ADDR", ""))


def origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _time_zone(request: HttpRequest) -> ZoneInfo | None:
    try:
        return ZoneInfo(unquote(request.COOKIES.get("tz", "UTC"))[:60])
    except (KeyError, ValueError, OSError):
        return None


def _remember_log_in(request: HttpRequest, response: HttpResponseBase) -> None:
    if response.status_code >= 500:
        return
    player = request.META.get(_PLAYER)
    user = request.user if request.path.startswith("/admin/") else player and player.user
    if isinstance(user, User) and known_browsers.needs_a_cookie(user, request.COOKIES):
        name, value = known_browsers.cookie_name(user), known_browsers.new_cookie(user)
        response.set_cookie(name, value, COOKIE_LIFE, **cookie_flags())


def visitor_cookies(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Use the browser's time zone, and set or renew its player's cookie."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if from_htmx(request):  # partials show no times
            response, renewed = get_response(request), None
        else:
            with timezone.override(_time_zone(request)):
                response = get_response(request)
            renewed = request.COOKIES.get(COOKIE) if request.META.get(_PLAYER) else None
            _remember_log_in(request, response)
        key = request.META.get(_KEY, renewed)
        if key:
            response.set_cookie(COOKIE, key, COOKIE_LIFE, **cookie_flags())
        elif key == "":
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

    return middleware
