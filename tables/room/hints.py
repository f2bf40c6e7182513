from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import current_player
from tables.clubs.forms import RulesForm
from tables.coach import advice
from tables.coach.solutions import solution
from tables.common.routing import from_htmx
from tables.house_rules.fields import query_for
from tables.models import Level
from tables.play.snapshot import snapshot
from tables.play.viewer import Viewer

from .regions import region
from .views import page, partial


class Hint(NamedTuple):
    decision: str
    advice: advice.Advice


@require_safe
def hint(request: HttpRequest, token: str) -> HttpResponse:
    table = snapshot(token)
    mine = table.seats_of(Viewer.of(current_player(request)).player_id)
    asking = [s for s in mine if s.moves and request.GET.get("decision", s.decision) == s.decision]
    if table.level != Level.EASY:
        note = region("toast", _("There are no hints at the hard level."))
    elif not table.hints:
        note = region("toast", _("Hints are off at this table."))
    elif not asking:
        note = region("toast", _("Hints are for the hand that you are playing."))
    elif given := advice.hint(table, asking[0], wait=0):
        note = region("hint", Hint(asking[0].decision, given))
    else:
        note = region(
            "toast", _("The coach is still working out these rules. Ask again in a moment.")
        )
    return (partial if from_htmx(request) else page)(request, table, note)


@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """Never waits: until the rules are solved, the partial asks again."""
    form = RulesForm(request.GET)
    context: dict[str, object] = {"problem": next(iter(form.errors.values()), [""])[0]}
    if form.is_valid():
        rules = form.rules_in_force
        context = {"edge": advice.edge_of(solution(rules)), "rules_query": query_for(rules)}
    return render(request, "coach/edge.html", context)
