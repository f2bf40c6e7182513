from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.house_rules.fields import query_for
from tables.house_rules.forms import RulesForm
from tables.words import rules as wording

from . import advice
from .chart_page import index_tables, key, parts
from .solutions import indices_for, solution


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    """Never waits: whatever is not worked out yet asks again."""
    form = RulesForm(request.GET)
    if form.is_valid() and not form.cleaned_data["preset"]:  # as from a table's link
        form = form.tidied()
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        rules = form.rules_in_force
        context |= {"rule_lines": wording.rule_lines(rules), "rules_query": query_for(rules)}
        if solved := solution(rules):
            shown, found = parts(solved), indices_for(rules)
            context |= {
                "parts": shown,
                "key": key(shown),
                "offer_advice": wording.offer_advice(rules),
                "edge": advice.edge_of(solved),
                "count_note": wording.count_note(rules),
                "always_shuffled": not rules.penetration,
                "counting": found and index_tables(found),
            }
    return render(request, "coach/strategy.html", context)


@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """Never waits: until the rules are solved, the partial asks again."""
    form = RulesForm(request.GET)
    context: dict[str, object] = {"problem": next(iter(form.errors.values()), [""])[0]}
    if form.is_valid():
        rules = form.rules_in_force
        context = {"edge": advice.edge_of(solution(rules)), "rules_query": query_for(rules)}
    return render(request, "coach/edge.html", context)
