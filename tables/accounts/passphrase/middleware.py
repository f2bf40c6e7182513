"""A site with a passphrase asks a newcomer for it, at whichever address they came to."""

from typing import Any

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tables.accounts.forms import PassphraseForm
from tables.accounts.identity import COOKIE_LIFE, client, current_player, key_given
from tables.common.errors import problem, unreachable
from tables.common.refusals import TooFast
from tables.common.replies import cookie_flags, refused
from tables.common.routing import from_htmx

from . import services
from .selectors import PASS, REFUSAL, lets_in

OPEN_ROUTES = {
    *("healthz", "favicon.ico", "manifest.webmanifest", "rules/", "learn/"),
    *("about/", "robots.txt"),
    *("account/log-in/", "account/log-out/", "carry/<slug:key>/"),
    *("owner/<slug:key>/", "open/"),
}
_OWN_FIELDS = {"csrfmiddlewaretoken", "passphrase", "interrupted"}
_EARNED = "blackjack.pass"


class AskForPassphrase(MiddlewareMixin):
    """Here, so that a new route is closed unless it is listed as open."""

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, named: dict[str, Any]
    ) -> HttpResponse | None:
        route = request.resolver_match
        if not route or route.app_name == "admin" or route.route in OPEN_ROUTES:
            return None
        try:
            return _answer(request, at_a_game="token" in named or route.url_name == "daily")
        except (DatabaseError, InterfaceError) as error:
            return unreachable(request, error)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if key_given(request):
            # Spent: after a log-out or a deletion, whoever has this browser is a newcomer.
            if PASS in request.COOKIES:
                response.delete_cookie(PASS, samesite="Lax")
        elif earned := request.META.get(_EARNED):
            response.set_cookie(PASS, earned, COOKIE_LIFE, **cookie_flags())
        return response


def _answer(request: HttpRequest, *, at_a_game: bool) -> HttpResponse | None:
    player = current_player(request)
    if lets_in(player.banned if player else None, request.COOKIES):
        return _go_on(request)
    if player:  # banned, and left with their history and account
        if not at_a_game:
            return _go_on(request)
        barred = _("The site's operator has barred this player from its tables.")
        return _refusal(problem(request, 403, _("That is not allowed"), barred))
    if from_htmx(request):  # door.js asks again, for a whole page
        return _refusal(HttpResponse(status=403))
    form = PassphraseForm(request.POST if "passphrase" in request.POST else None)
    if form.is_valid():
        try:
            earned = services.try_passphrase(
                typed=form.cleaned_data["passphrase"], address=client(request)
            )
        except TooFast as refusal:
            form.add_error("passphrase", str(refusal))
            return _ask(request, form, 429)
        if earned:
            request.META[_EARNED] = earned
            return _go_on(request)
        form.add_error("passphrase", _("That is not the passphrase. Check it, and try again."))
    # A chat app previews only a 200, and a program that wants a file must not be given one.
    return _ask(request, form, 200 if request.path.endswith("/") else 403)


def _was_only_looking(request: HttpRequest) -> bool:
    return "passphrase" in request.POST and "interrupted" not in request.POST


def _go_on(request: HttpRequest) -> HttpResponse | None:
    """To the page that was asked for. A post that was interrupted goes on to its view."""
    return HttpResponseRedirect(request.get_full_path()) if _was_only_looking(request) else None


def _ask(request: HttpRequest, form: PassphraseForm, status: int) -> HttpResponse:
    posted = [(name, text) for name, texts in request.POST.lists() for text in texts]
    context = {
        "form": form,
        "interrupted": request.method == "POST" and not _was_only_looking(request),
        "posted": [(name, text) for name, text in posted if name not in _OWN_FIELDS],
    }
    return _refusal(render(request, "accounts/passphrase.html", context, status=status))


def _refusal(response: HttpResponse) -> HttpResponse:
    return refused(response, REFUSAL)
