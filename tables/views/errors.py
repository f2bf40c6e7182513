"""Every failure gets a page that says what happened and what to do."""

import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from tables.models import Table
from tables.services.refusals import Refusal, TooFast

log = logging.getLogger(__name__)


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(f"{title}. {advice}", status=status, content_type="text/plain")
    page = render_to_string("problem.html", {"title": title, "advice": advice, "status": status})
    return HttpResponse(page, status=status)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if request.path.startswith("/t/"):
        advice = "Check that the whole link was copied, or ask your friend to send it again."
        return problem(request, 404, "There is no table at this link", advice)
    advice = "The link may be cut short, or be for another player's page."
    return problem(request, 404, "There is nothing at this link", advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "Whoever runs it can start it with --lan, or set BLACKJACK_URL to this address."
        return problem(request, 400, "This site does not answer to that address", advice)
    return problem(request, 400, "That request made no sense", "Go back, reload and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "That is not allowed", "Nothing was changed.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    where = f" at {settings.PUBLIC_URL}" if settings.PUBLIC_URL else ""
    advice = f"Nothing was changed. Allow cookies for this site, then reload the page{where}."
    return problem(request, 403, "That form has expired", advice)


def locked_out(request: HttpRequest, *context: Any) -> HttpResponse:
    return problem(
        request, 429, "Too many wrong passwords", "Try again 15 minutes after the last wrong one."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(request, 500, "Something went wrong here", "Your chips are safe. Try again.")


def unreachable(request: HttpRequest, error: Exception) -> HttpResponse:
    log.error("The database failed: %s", error)
    advice = "Your chips and cards are safe, and play resumes when it can. Try again soon."
    return problem(request, 503, "The site cannot reach its records just now", advice)


class CalmErrors(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        # PostgreSQL cannot even search for a NUL.
        if "\0" in request.path or any("\0" in value for value in request.GET.values()):
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Table.DoesNotExist):
            return not_found(request)
        if isinstance(error, Refusal):
            status = 429 if isinstance(error, TooFast) else 409
            return problem(request, status, "That did not go through", str(error))
        if isinstance(error, OperationalError | InterfaceError):
            return unreachable(request, error)
        return None
