from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.lobby import selectors


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "house_rules/page.html", {"presets": selectors.presets_explained()})
