"""While a challenge is open, only the entrant can open their table, and all that is under it."""

from functools import lru_cache
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tables.common.errors import problem, unreachable
from tables.models import Table

from .game import FORMATS
from .viewer import viewer


@lru_cache(maxsize=4096)  # a table's format never changes, and every move comes here
def _format_of(token: str) -> str:
    return Table.objects.values_list("format", flat=True).get(token=token)


def is_private(token: str, player_id: int | None) -> bool:
    try:
        return FORMATS[_format_of(token)].is_hidden_from(token, player_id)
    except Table.DoesNotExist:
        return False


def not_yours(request: HttpRequest) -> HttpResponse:
    advice = _("It shows cards that others have yet to play. Ask for the challenge's own link.")
    return problem(
        request,
        404,
        _("Only the person who played this can open it until the challenge ends"),
        advice,
    )


class PrivateEntries(MiddlewareMixin):
    """Here, so that no route under a table's address can forget."""

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, named: dict[str, Any]
    ) -> HttpResponse | None:
        token = named.get("token", "") if request.path.startswith("/t/") else ""
        screen = request.path.endswith("/screen/") or "screen" in request.GET  # no one's own
        try:
            if token and is_private(token, viewer(request).player_id):
                return not_yours(request)
            if token and screen and is_private(token, None):
                return not_yours(request)
        except (OperationalError, InterfaceError) as error:  # CalmErrors sees only a view's
            return unreachable(request, error)
        return None
