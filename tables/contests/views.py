from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import origin
from tables.common.errors import problem
from tables.common.invites import invite
from tables.engine.money import decimal
from tables.models import Contest
from tables.play.access import known_in
from tables.play.score import Place
from tables.play.snapshot import snapshot
from tables.play.viewer import Viewer, viewer

from .ending import ending_of, podium
from .story import story_of


def result_context(request: HttpRequest, contest: Contest) -> dict[str, Any]:
    """For the podium and the story, on any page. Empty until there is a result."""
    if not contest.result_id:
        return {}
    shown = podium(ending_of(contest), viewer(request))
    return {"contest": contest, "it": shown, "story": story_of(contest)}


def _way_back(contest: Contest, me: Viewer) -> str:
    """The link that they played by, unless they have been shut out or it has been replaced."""
    played = contest.entrants.filter(bankroll__player=me.player_id or 0)
    mine = played.select_related("bankroll__table").first()
    if not mine or me.banned or known_in(contest.club_id, me.player_id).removed:
        return ""
    game = contest if contest.own_link else mine.bankroll.table
    replaced = contest.club and game.token in contest.club.replaced_links
    return "" if replaced else game.get_absolute_url()


@require_safe
def result(request: HttpRequest, public_id: str) -> HttpResponse:
    """For anyone, so only those who played are shown the game's own link."""
    contest = get_object_or_404(Contest, result_id=public_id)
    if "story" in request.GET:  # for the table's own podium
        story = {"contest": contest, "story": story_of(contest)}
        return render(request, "contests/result/story.html", story)
    context = result_context(request, contest)
    headline = _("A game of blackjack between friends")
    if len(winners := context["it"].ending.winners) == 1:
        headline = _("%(name)s wins at blackjack") % {"name": winners[0].name}
    context |= {
        "headline": headline,
        "way_back": _way_back(contest, viewer(request)),
        "link": invite(request.path, origin(request)),
    }
    return render(request, "contests/result/page.html", context)


@require_safe
def table_results(request: HttpRequest, token: str) -> HttpResponse:
    table = snapshot(token).public
    if not table.score:
        return problem(
            request, 404, _("An open table has no result"), _("Its history has the standings.")
        )
    if table.elsewhere:
        return redirect(f"{table.elsewhere}results.json")
    ended = Contest.objects.with_result().filter(tables=table.id).first()
    return results_json(ending_of(ended).places if ended else table.score.places, table.closed)


def results_json(places: Iterable[Place], finished: bool) -> JsonResponse:
    rows = [
        {"place": p.place, "name": p.name, "chips": decimal(p.chips)} for p in places if p.place
    ]
    with translation.override("en"):
        return JsonResponse({"finished": finished, "places": rows})
