"""Every failure gets a page that says what happened and what to do."""

import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tables.models import Contest, Table

from .mangled_links import link_meant
from .refusals import Refusal, TooFast
from .routing import from_htmx

log = logging.getLogger(__name__)


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if from_htmx(request):
        return HttpResponse(f"{title}. {advice}", status=status, content_type="text/plain")
    page = render_to_string("problem.html", {"title": title, "advice": advice, "status": status})
    return HttpResponse(page, status=status)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if request.path.startswith(("/t/", "/c/")):
        advice = _("Check that the whole link was copied, or ask your friend to send it again.")
        what = (
            _("There is no table at this link")
            if request.path[1] == "t"
            else _("There is no challenge or tournament at this link")
        )
        return problem(request, 404, what, advice)
    advice = _("The link may be cut short, or be for another player's page.")
    return problem(request, 404, _("There is nothing at this link"), advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = _("Whoever runs it can start it with --lan, or set BLACKJACK_URL to this address.")
        return problem(request, 400, _("This site does not answer to that address"), advice)
    return problem(
        request, 400, _("That request made no sense"), _("Go back, reload and try again.")
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, _("That is not allowed"), _("Nothing was changed."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed"):
        advice = _(
            "Nothing was changed. The form came from %(origin)s, which the site does not know as "
            "its own address: a proxy may be dropping the port. Whoever runs it can set "
            "BLACKJACK_URL to the address that people open."
        ) % {"origin": request.headers["Origin"][:100]}
        return problem(request, 403, _("That form came from another address"), advice)
    advice = _("Nothing was changed. Allow cookies for this site, then reload the page.")
    if settings.PUBLIC_URL:
        advice = _(
            "Nothing was changed. Allow cookies for this site, then reload the page at %(url)s."
        ) % {"url": settings.PUBLIC_URL}
    return problem(request, 403, _("That form has expired"), advice)


def locked_out(request: HttpRequest, *context: Any) -> HttpResponse:
    return problem(
        request,
        429,
        _("Too many wrong passwords"),
        _("Try again 15 minutes after the last wrong one."),
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(
        request, 500, _("Something went wrong here"), _("Your chips are safe. Try again.")
    )


def unreachable(request: HttpRequest, error: Exception) -> HttpResponse:
    log.error("The database failed: %s", error)
    advice = _("Your chips and cards are safe, and play resumes when it can. Try again soon.")
    return problem(request, 503, _("The site cannot reach its records just now"), advice)


class CalmErrors(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        # PostgreSQL cannot even search for a NUL.
        if "\0" in request.path or any("\0" in value for value in request.GET.values()):
            raise Http404

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        lost = response.status_code == 404 and request.method in ("GET", "HEAD")
        meant = link_meant(request) if lost else None
        return HttpResponseRedirect(meant) if meant else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Table.DoesNotExist | Contest.DoesNotExist):
            return not_found(request)
        if isinstance(error, Refusal):
            status = 429 if isinstance(error, TooFast) else 409
            return problem(request, status, _("That did not go through"), str(error))
        if isinstance(error, OperationalError | InterfaceError):
            return unreachable(request, error)
        return None
