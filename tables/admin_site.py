"""Apart from `tables.admin`, whose modules register with this site as they are imported."""

from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse

from tables.selectors.overview import site_figures


class OperatorSite(AdminSite):
    site_header = site_title = "Blackjack admin"
    index_title = "The site today"
    index_template = "admin/overview.html"

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        return super().index(request, {"figures": site_figures(), **(extra_context or {})})
