from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.selectors import lobby


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", {"presets": lobby.presets_explained()})
