"""A form that carries `{% once %}` acts once. A repeat gets the first post's answer."""

import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tables.common.errors import problem, unreachable
from tables.common.replies import cookie_flags
from tables.common.routing import from_htmx
from tables.models import Receipt

from . import identity, receipts
from .selectors import player_with

PATIENCE = timedelta(seconds=15)  # for a first post that is still under way
_RECEIPT = "blackjack.receipt"
_REDIRECTS = ("Location", "HX-Redirect")


class OnceOnly(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not (request.POST.get("once") and browser):
            return None
        fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
        posted = ascii([browser, request.path, fields])
        digest = salted_hmac("receipt", posted, algorithm="sha256").hexdigest()
        try:
            while (first := receipts.claim(digest=digest)) and _under_way(first):
                time.sleep(0.1)
            if first and (answer := _answer_again(request, first)):
                return answer
        except (DatabaseError, InterfaceError) as error:
            return unreachable(request, error)
        request.META[_RECEIPT] = digest
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if digest := request.META.get(_RECEIPT):
            try:
                receipts.settle(digest=digest, reply=_reply_of(request, response))
            except (DatabaseError, InterfaceError) as error:
                unreachable(request, error)  # logs it; the post's own answer still stands
        return response


def _under_way(first: Receipt) -> bool:
    return not first.reply and timezone.now() - first.created_at < PATIENCE


def _reply_of(request: HttpRequest, response: HttpResponse) -> dict[str, Any] | None:
    """None unless the post went through: a page in reply is the form again, with its errors."""
    headers = {name: response[name] for name in _REDIRECTS if name in response}
    accepted = response.status_code == 200 and "X-Refusal" not in response
    if not (headers or (accepted and from_htmx(request))):
        return None
    news = response.cookies.get(CookieStorage.cookie_name)
    return {
        "headers": headers,
        "news": news.value if news else "",
        "key": identity.key_given(request),
    }


def _answer_again(request: HttpRequest, first: Receipt) -> HttpResponse | None:
    if not first.reply:
        advice = _("The site stopped half way. See if it went through before you send it again.")
        return problem(request, 409, _("That was already sent"), advice)
    if first.reply["key"]:
        key = identity.new_key(request)
        if not (player := player_with(key)):
            return None  # it has been logged out since, so this post is meant
        identity.become(request, player, key)
    headers = first.reply["headers"]
    if "Location" in headers:
        response: HttpResponse = HttpResponseRedirect(headers["Location"])
    else:
        response = HttpResponse(status=200 if headers else 204, headers=headers)
    if news := first.reply["news"]:
        response.set_cookie(CookieStorage.cookie_name, news, **cookie_flags())
    return response
