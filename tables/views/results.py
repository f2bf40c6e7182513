from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from tables.engine.money import decimal
from tables.game.club import is_shown
from tables.game.score import Place, ending_of
from tables.game.snapshot import snapshot
from tables.models import Result
from tables.phrases import _
from tables.present.invites import invite
from tables.present.score import podium
from tables.selectors.results import story_of

from .errors import problem
from .identity import origin, viewer


@require_safe
def result(request: HttpRequest, public_id: str) -> HttpResponse:
    """For anyone, so it holds no table's token."""
    found = get_object_or_404(Result, public_id=public_id)
    context: dict[str, object] = {"result": found, "story": story_of(found)}
    if "story" in request.GET:  # for the table's own podium
        return render(request, "result/story.html", context)
    ending = ending_of(found)
    headline = _("A game of blackjack between friends")
    if len(ending.winners) == 1:
        headline = _("%(name)s wins at blackjack", name=ending.winners[0].name)
    context |= {
        "headline": headline,
        "it": podium(ending, viewer(request)),
        "club": found.club.name if found.club and is_shown(found.club.pk) else "",
        "link": invite(request.path, origin(request)),
    }
    return render(request, "result/page.html", context)


@require_safe
def table_results(request: HttpRequest, token: str) -> HttpResponse:
    table = snapshot(token)
    if table.challenge:
        return redirect("challenge_results", table.challenge)
    if not table.score:
        return problem(
            request, 404, _("An open table has no result"), _("Its history has the standings.")
        )
    return results_json(table.ending.places if table.ending else table.score.places, table.closed)


def results_json(places: Iterable[Place], finished: bool) -> JsonResponse:
    rows = [
        {"place": p.place, "name": p.name, "chips": decimal(p.chips)} for p in places if p.place
    ]
    return JsonResponse({"finished": finished, "places": rows})
