import time

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from tables.models import SiteLimits

from .sweeper import OUTAGE, Sweeper


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    checks = {"database": True, "clocks": abs(time.time() - Sweeper.last_sweep) < OUTAGE}
    try:
        SiteLimits.current()
    except Error:
        checks["database"] = False
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def no_stream(request: HttpRequest, token: str) -> HttpResponse:
    """The router serves this address. Under any other server, 204 tells the page to poll."""
    return HttpResponse(status=204)
