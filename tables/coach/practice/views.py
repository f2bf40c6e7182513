from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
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

from . import selectors
from .drill import Drill, Fields
from .fact_drill import FactDrill
from .last_round import LastRound
from .trainer import Retry, Trainer


def rules_form(request: HttpRequest) -> RulesForm:
    """From the address, or else as last practised."""
    form = RulesForm(request.GET)
    unsaid = form.fields.keys().isdisjoint(request.GET)
    if unsaid and (last := selectors.last_rules(current_player(request))):
        form = RulesForm(QueryDict(query_for(last)))
    return form.tidied() if form.is_valid() and not form.cleaned_data["preset"] else form


@require_safe
def path(request: HttpRequest) -> HttpResponse:
    form = rules_form(request)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        rules = form.rules_in_force
        steps = selectors.steps(current_player(request), rules)
        if steps[0].ready:  # the path's own figures come first
            LastRound(rules, current_player(request)).prepare()
        to_do = (step for step in steps if not (step.ready and step.memory.mastered))
        context |= {
            "steps": steps,
            "unsolved": not all(step.ready for step in steps),
            "next": next(to_do, None),
            "readiness": selectors.readiness_of(steps),
            "charts": [chart for step in steps if (chart := selectors.known_chart(step))],
            "offer_advice": offer_advice(rules),
            "rule_lines": rule_lines(rules),
            "rules_query": query_for(rules),
        }
    return render(request, "coach/practice/path.html", context)


def back_to_the_path(request: HttpRequest) -> HttpResponse:
    """It says what is wrong with the rules, or which steps they have."""
    return redirect(f"{reverse('practice')}?{request.GET.urlencode()}")


@form_page
def drill(request: HttpRequest, name: str) -> HttpResponse:
    if name not in selectors.DRILLS:
        raise Http404
    form, kind = rules_form(request), selectors.DRILLS[name]
    chosen = kind(form.rules_in_force, current_player(request)) if form.is_valid() else None
    return _drill_page(request, chosen) if chosen and chosen.applies else back_to_the_path(request)


@form_page
def trainer(request: HttpRequest) -> HttpResponse:
    form = RulesForm(request.GET)
    if not form.is_valid():
        return back_to_the_path(request)
    score = number_in(request.GET, "asked"), number_in(request.GET, "right")
    return _drill_page(request, Trainer(form.rules_in_force, *score))


@form_page
def retry(request: HttpRequest) -> HttpResponse:
    player, grading = current_player(request), False
    sent = request.POST if request.method == "POST" else request.GET
    if player and (request.method == "POST" or "mistake" in sent):
        asked = get_object_or_404(selectors.by_the_chart(player), pk=number_in(sent, "mistake"))
        return _drill_page(request, Retry(asked))
    if player:
        # Asked first: a round that is graded between the two queries then shows in one of them.
        grading = selectors.is_being_graded(player)
        if mistake := selectors.mistake_to_retry(player):
            return _drill_page(request, Retry(mistake))
    in_a_match = player and selectors.match_mistake_to_retry(player)
    context = {"grading": grading, "in_a_match": in_a_match}
    return render(request, "coach/practice/no_mistakes.html", context)


def _drill_page(request: HttpRequest, drill: Drill[Any]) -> HttpResponse:
    """The question that was posted, with the verdict on it, or else the next question."""
    fields = drill.fields_in(request.POST)
    context: dict[str, Any]
    if not drill.ready:
        # After a restart the rules are solved again. Until then, the page keeps the answer.
        context = {"unjudged": request.POST.get("move")}
    elif fields and (question := drill.question(fields)):
        context = {"question": question, **_judged(request, drill, question, fields)}
    else:
        fields = drill.next_fields()
        context = {"question": drill.question(fields)}
    return render_drill(request, drill, fields, context)


def render_drill(
    request: HttpRequest, drill: Drill[Any], fields: Fields, context: dict[str, Any]
) -> HttpResponse:
    if isinstance(drill, FactDrill):
        context |= {
            "memory": drill.memory if drill.ready else None,
            "chart": selectors.known_chart(drill),
            "onward": selectors.step_after(drill),
            "newcomer": not drill.player,
            "time": number_in(fields, "time"),
        }
    context |= {
        "drill": drill,
        "fields": fields,
        "here": f"{request.path}?{drill.query}".removesuffix("?"),
        "rule_lines": rule_lines(drill.rules),
        "rules_query": query_for(drill.rules),
    }
    return render(request, f"coach/practice/{drill.template}.html", context)


def _judged(
    request: HttpRequest, drill: Drill[Any], question: object, fields: Fields
) -> dict[str, Any]:
    answer = request.POST.get("move", "")
    if "count" in request.POST:
        try:
            answer = str(whole_number(request.POST["count"]))
        except ValidationError:
            problem = _("Type the count as a whole number, such as 3 or −2.")
            return {"problem": problem, "typed": request.POST["count"][:30]}
    if verdict := drill.judge(question, answer):
        if isinstance(drill, FactDrill):
            drill.player = player_or_guest(request, made_up_name())
        drill.record(fields, answer, verdict.right)
    return {"verdict": verdict}
