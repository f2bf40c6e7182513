from random import Random
from secrets import randbelow
from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import current_player, player_or_guest
from tables.common.fields import number_in, whole_number
from tables.common.routing import form_page
from tables.house_rules.fields import query_for
from tables.house_rules.forms import RulesForm
from tables.words.made_up_names import made_up_name
from tables.words.rules import offer_advice, rule_lines

from . import selectors, services
from .drill import Drill

SLOWEST = 3_600_000  # milliseconds
ANSWER_FIELDS = ("fact", "seed", "turn", "move")


def _rules_form(request: HttpRequest) -> RulesForm:
    """From the address, or else as last practised."""
    form = RulesForm(request.GET)
    unsaid = form.fields.keys().isdisjoint(request.GET)
    if unsaid and (last := selectors.last_rules(current_player(request))):
        form = RulesForm(QueryDict(query_for(last)))
    return form.tidied() if form.is_valid() and not form.cleaned_data["preset"] else form


@require_safe
def path(request: HttpRequest) -> HttpResponse:
    form = _rules_form(request)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        rules = form.rules_in_force
        found = selectors.steps(current_player(request), rules)
        steps = [step for step in found.values() if step.drill.is_a_step]
        to_do = (step for step in steps if not (step.memory and step.memory.mastered))
        context |= {
            "steps": steps,
            "unsolved": not all(step.memory for step in steps),
            "next": next(to_do, None),
            "readiness": selectors.readiness_of(found),
            "maps": [chart for step in steps if (chart := selectors.map_of(step))],
            "offer_advice": offer_advice(rules),
            "rule_lines": rule_lines(rules),
            "rules_query": query_for(rules),
        }
    return render(request, "coach/practice/path.html", context)


def _answered(request: HttpRequest, drill: Drill[Any]) -> dict[str, Any]:
    """The question that was posted, and the verdict on it."""
    posted = request.POST
    fact, seed, answer = posted.get("fact", ""), number_in(posted, "seed"), posted.get("move", "")
    if fact not in drill.facts:
        return {}
    asked = drill.ask(fact, Random(seed))
    context = {"fact": fact, "seed": seed, "asked": asked, "time": number_in(posted, "time")}
    if "count" in posted:
        try:
            answer = str(whole_number(posted["count"]))
        except ValidationError:
            problem = _("Type the count as a whole number, such as 3 or −2.")
            return context | {"problem": problem, "typed": posted["count"][:30]}
    if judged := drill.judge(asked, answer):
        services.note_answer(
            player=player_or_guest(request, made_up_name()),
            drill=drill,
            turn=number_in(posted, "turn"),
            fact=fact,
            answer=answer,
            right=judged.right,
            time=min(context["time"], SLOWEST),
        )
    return context | {"judged": judged}


@form_page
def drill(request: HttpRequest, name: str) -> HttpResponse:
    if name not in selectors.DRILLS:
        raise Http404
    form = _rules_form(request)
    chosen = selectors.DRILLS[name](form.rules_in_force) if form.is_valid() else None
    if not (chosen and chosen.applies):
        return redirect(f"{reverse('practice')}?{request.GET.urlencode()}")
    context = _answered(request, chosen) if chosen.ready else {}
    # After a restart the rules are solved again. Until then, the page keeps the answer.
    posted = {} if chosen.ready else request.POST
    unjudged = {field: request.POST[field] for field in ANSWER_FIELDS if field in posted}
    player = current_player(request)
    steps = selectors.steps(player, chosen.rules)
    step, later = steps[name], list(steps.values())[list(steps).index(name) + 1 :]
    if step.memory and not (context or unjudged):
        seed = randbelow(10**9)
        fact = step.memory.next_fact(Random(seed))
        context = {"fact": fact, "seed": seed, "asked": step.drill.ask(fact, Random(seed))}
    context |= {
        "unjudged": unjudged,
        "drill": step.drill,
        "memory": step.memory,
        "map": selectors.map_of(step),
        "onward": next((one.drill for one in later if one.drill.is_a_step), None),
        "newcomer": not player,
        "rules_query": query_for(chosen.rules),
    }
    return render(request, f"coach/practice/{chosen.template}.html", context)
