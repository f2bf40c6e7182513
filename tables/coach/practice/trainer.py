from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tables.accounts.identity import current_player
from tables.coach import grades, questions, services
from tables.coach.count import count_of
from tables.coach.solutions import solution
from tables.common.fields import number_in
from tables.common.routing import form_page
from tables.house_rules.fields import query_for
from tables.house_rules.forms import RulesForm
from tables.models import Mistake
from tables.odds.solver import Solution
from tables.words import rules as wording


@form_page
def practise(request: HttpRequest) -> HttpResponse:
    """The question and the score travel in the form: nothing is at stake, so nothing is stored."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        return render(request, "coach/strategy.html", {"form": form})
    rules, verdict = form.rules_in_force, None
    asked = questions.question(rules, request.POST.get("cards", "").split())
    if solved := solution(rules):
        verdict = asked and questions.verdict(solved, asked, request.POST.get("move", ""))
    context = {
        "verdict": verdict,
        "unsolved": bool(asked and not solved),
        "question": asked if asked and not verdict else questions.fresh_question(rules),
        "asked": number_in(request.POST, "asked") + bool(verdict),
        "right": number_in(request.POST, "right") + bool(verdict and verdict.right),
        "rule_lines": wording.rule_lines(rules),
        "rules_query": query_for(rules),
    }
    return render(request, "coach/trainer.html", context)


def _asked_again(mistake: Mistake) -> tuple[Solution, questions.Question] | None:
    if not (solved := solution(mistake.play.bankroll.table.rules)):
        return None
    grade = grades.grade_of(solved, mistake)
    return solved, questions.Question(grade.cards, grade.up, grade.position, grade.seen)


def _asking(mistake: Mistake) -> str:
    return str(mistake.tried_at.timestamp())


@form_page
def retry(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context: dict[str, object] = {"retrying": True}
    if request.method == "POST" and player:
        answered = get_object_or_404(player.mistakes, pk=number_in(request.POST, "mistake"))
        asked = _asked_again(answered)
        verdict = asked and questions.verdict(*asked, request.POST.get("move", ""))
        # A second answer to the same asking changes nothing.
        if verdict and request.POST.get("tried", _asking(answered)) == _asking(answered):
            services.note_retry(mistake=answered, right=verdict.right)
        context["verdict"] = verdict
    # Asked first: a round that is graded between the two queries then shows in one of them.
    context["grading"] = questions.is_being_graded(player)
    if mistake := questions.to_retry(player):
        rules, asked = mistake.play.bankroll.table.rules, _asked_again(mistake)
        context |= {
            "mistake": mistake.pk,
            "tried": _asking(mistake),
            "question": asked and asked[1],
            "count": count_of(asked[1].seen, rules.decks) if asked and asked[1].seen else None,
            "unsolved": not asked,
            "rule_lines": wording.rule_lines(rules),
            "rules_query": query_for(rules),
        }
    return render(request, "coach/trainer.html", context)
