"""Apart from `tables.admin`, whose modules register with this site as they are imported."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from tables.selectors.overview import site_figures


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
        return super().index(request, {"figures": site_figures(), **(extra_context or {})})
