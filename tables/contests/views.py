from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import origin, viewer
from tables.clubs.selectors import is_shown
from tables.common.errors import problem
from tables.common.invites import invite
from tables.engine.money import decimal
from tables.models import Result
from tables.play.snapshot import snapshot
from tables.room.score import podium

from .places import Place, ending_of
from .story import story_of


@require_safe
def result(request: HttpRequest, public_id: str) -> HttpResponse:
    """For anyone, so it holds no table's token."""
    found = get_object_or_404(Result, public_id=public_id)
    context: dict[str, object] = {"result": found, "story": story_of(found)}
    if "story" in request.GET:  # for the table's own podium
        return render(request, "contests/result/story.html", context)
    ending = ending_of(found)
    headline = _("A game of blackjack between friends")
    if len(ending.winners) == 1:
        headline = _("%(name)s wins at blackjack") % {"name": ending.winners[0].name}
    context |= {
        "headline": headline,
        "it": podium(ending, viewer(request)),
        "club": found.club.name if found.club and is_shown(found.club.pk) else "",
        "link": invite(request.path, origin(request)),
    }
    return render(request, "contests/result/page.html", context)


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
