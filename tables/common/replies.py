"""What several views put on their replies."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from .routing import from_htmx


def refused(response: HttpResponse, code: str) -> HttpResponse:
    """Scripts go by this header, since a refusal that is shown in the page comes as a 200."""
    response["X-Refusal"] = code
    return response


def cookie_flags() -> dict[str, Any]:
    return {"secure": settings.SESSION_COOKIE_SECURE, "httponly": True, "samesite": "Lax"}


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """The whole page, whoever asked."""
    return HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)


def is_local_path(address: str) -> bool:
    """Whether it is safe to send a browser to an address that its request named."""
    is_a_path = address.startswith("/") and address.isprintable()
    return is_a_path and url_has_allowed_host_and_scheme(address, allowed_hosts=None)


def saved_as(name: str) -> dict[str, str]:
    """The headers of a download."""
    return {"Content-Disposition": content_disposition_header(True, name) or ""}
