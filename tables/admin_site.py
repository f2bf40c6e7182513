"""Apart from `tables.admin`, whose modules register with this site as they are imported."""

import logging
import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db import DatabaseError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from tables.upkeep.overview import backup_failure, site_figures

log = logging.getLogger(__name__)


def _impossible_id(request: HttpRequest) -> bool:
    """Django passes these to the database, which cannot hold more than 18 digits."""
    filters = (text for name, texts in request.GET.lists() if name != "q" for text in texts)
    chosen = request.POST.getlist(ACTION_CHECKBOX_NAME)
    return any(re.search(r"[\d_]{19}", text) for text in filters) or not all(
        re.fullmatch(r"[0-9]{1,18}", text) for text in chosen
    )


class OperatorSite(AdminSite):
    site_header = site_title = "Blackjack admin"
    index_title = "The site today"
    index_template = "admin/overview.html"

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def with_sane_ids(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if _impossible_id(request):
                messages.error(request, "No record can have that number.")
                return redirect(request.path)
            try:
                return view(request, *args, **kwargs)
            except OverflowError:  # a date filter that its time zone takes past year 1 or 9999
                if not request.GET:
                    raise
                messages.error(request, "No record can have that date.")
                return redirect(request.path)

        return super().admin_view(with_sane_ids, cacheable)

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        context: dict[str, Any] = {"backup_failure": backup_failure()}
        try:
            context["figures"] = site_figures()
        except DatabaseError as error:  # damage must not hide the page that reports it
            log.error("Cannot count the site's figures: %s", error)
        return super().index(request, context | (extra_context or {}))
