from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tables.accounts.identity import current_player, player_or_guest
from tables.common.fields import number_in
from tables.common.routing import form_page
from tables.words.made_up_names import made_up_name
from tables.words.rules import rule_lines

from .drill import Fields
from .last_round import LastRound, NotReady, PuzzleQuestion, RetryInAMatch
from .views import back_to_the_path, posted_fields, render_drill, rules_form

LONGEST_ANSWER = 40  # characters that are sent back to the page


@form_page
def last_round(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if "retry" in request.GET:
        if not player:
            raise Http404
        mistake = get_object_or_404(player.mistakes, pk=number_in(request.GET, "retry"))
        if not mistake.verdict:
            return redirect(mistake.retry_url)
        return _puzzle_page(request, RetryInAMatch(mistake))
    form = rules_form(request)
    if not form.is_valid():
        return back_to_the_path(request)
    return _puzzle_page(request, LastRound(form.rules_in_force, player))


def _puzzle_page(request: HttpRequest, drill: LastRound) -> HttpResponse:
    """The puzzle that was posted, with the verdict on it, or else the next puzzle."""
    fields = posted_fields(request, drill)
    answer = (request.POST.get("move") or request.POST.get("bet", ""))[:LONGEST_ANSWER]
    context: dict[str, Any] = {}
    try:
        if question := drill.question(fields):
            context = _shown(question)
            context |= _judged(request, drill, question, fields, answer)
        else:
            fields, answer = drill.next_fields(), ""
            if question := drill.question(fields):
                context = _shown(question)
    except NotReady:
        context["unjudged"] = answer  # the page keeps it, and sends it again
    drill.prepare()
    return render_drill(request, drill, fields, context)


def _shown(question: PuzzleQuestion) -> dict[str, Any]:
    """A mistake keeps the rules of its match, whichever are being practised."""
    return {"question": question, "board": question.board(), "rules": rule_lines(question.rules)}


def _judged(
    request: HttpRequest, drill: LastRound, question: PuzzleQuestion, fields: Fields, answer: str
) -> dict[str, Any]:
    try:
        verdict = drill.judge(question, answer)
    except ValidationError as error:
        return {"problem": error.messages[0], "typed": answer}
    if not verdict:
        return {}
    drill.player = player_or_guest(request, made_up_name())
    drill.record(fields, answer, verdict.right)
    return {"verdict": verdict, "board": question.board(question.choice(answer))}
