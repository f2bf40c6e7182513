from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.engine.rules import Rules
from tables.models import Preset
from tables.words.rules import rule_lines


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    offered = Preset.objects.filter(retired=False)
    presets = [(preset, rule_lines(Rules.from_json(preset.rules))) for preset in offered]
    return render(request, "house_rules/page.html", {"presets": presets})
