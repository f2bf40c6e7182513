from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tables.accounts.identity import current_player, player_or_guest
from tables.common.fields import number_in
from tables.common.routing import form_page, from_htmx
from tables.words.made_up_names import made_up_name
from tables.words.rules import rule_lines

from .last_round import LastRound, NotReady, PuzzleQuestion, RetryInAMatch
from .views import back_to_the_path, render_drill, rules_form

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
    """The puzzle that was sent, with the verdict on it, or else the next puzzle. Only a post is
    recorded. A plain one leads to an address that shows the same, so that Back and reload work."""
    posted = request.method == "POST"
    sent = request.POST if posted else request.GET
    fields = drill.fields_in(sent)
    answer = (sent.get("move") or sent.get("bet", ""))[:LONGEST_ANSWER]
    context: dict[str, Any] = {}
    try:
        if question := drill.question(fields):
            context = _shown(question)
            if "unjudged" in sent:
                raise NotReady
            context |= _judged(drill, question, answer)
        else:
            fields, answer = drill.next_fields(), ""
            if question := drill.question(fields):
                context = _shown(question)
    except NotReady:
        context["unjudged"] = answer  # the page keeps it, and sends it again

    if posted and (verdict := context.get("verdict")):
        drill.player = player_or_guest(request, made_up_name())
        drill.record(fields, answer, verdict.right)
    drill.prepare()
    if posted and not from_htmx(request):
        again = {**fields, "move": answer} if "verdict" in context or "problem" in context else {}
        if context.get("unjudged"):
            again = {**fields, "move": answer, "unjudged": "1"}
        return redirect(f"{request.path}?{drill.query}&{urlencode(again)}")
    return render_drill(request, drill, fields, context)


def _shown(question: PuzzleQuestion) -> dict[str, Any]:
    """A mistake keeps the rules of its match, whichever are being practised."""
    return {"question": question, "board": question.board(), "rules": rule_lines(question.rules)}


def _judged(drill: LastRound, question: PuzzleQuestion, answer: str) -> dict[str, Any]:
    try:
        verdict = drill.judge(question, answer)
    except ValidationError as error:
        return {"problem": error.messages[0], "typed": answer}
    return {"verdict": verdict, "board": question.board(question.choice(answer))}
