from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.common.routing import from_htmx
from tables.models import Contest

from .hands import HANDS
from .steps import LessonStep


def lesson_page(request: HttpRequest, *, back: str = "", reloads: bool = False) -> HttpResponse:
    """htmx asks for it only to show it over a game's page. `back` is the game that waits."""
    step, over_a_page = LessonStep.named_in(request.GET), from_htmx(request)
    context = {
        "step": step or LessonStep(1),
        "lost": step is None,
        "hands": len(HANDS),
        "back": back,
        "reloads": reloads,
        "over_a_page": over_a_page,
    }
    return render(request, "learn/step.html" if over_a_page else "learn/page.html", context)


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return lesson_page(request)


@require_safe
def before_a_contest(request: HttpRequest, token: str) -> HttpResponse:
    return lesson_page(request, back=Contest.objects.get(token=token).get_absolute_url())
