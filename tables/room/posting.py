"""How any post from the table page is answered, whether it goes through or is refused."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from tables.accounts.identity import current_player
from tables.common import rates
from tables.common.asking import ask_first
from tables.common.fields import one_line
from tables.common.refusals import Refusal, TooFast
from tables.common.replies import go_to, refused
from tables.common.routing import Pool, from_htmx, runs_in
from tables.engine.side_bets import SIDE_BETS
from tables.models.base import NAME_BYTES
from tables.play.services import playing
from tables.play.snapshot import Snapshot, snapshot
from tables.play.view import View
from tables.play.viewer import viewer

from .controls import Typed, seat_in_hand
from .rendering import region
from .scene import scene, scene_of
from .views import acknowledge, page, partial

Handler = Callable[[HttpRequest, str], HttpResponse]
Action = Callable[[HttpRequest, str], Snapshot | str | HttpResponse]  # the table, or where to go


def action(field: str = "") -> Callable[[Action], Handler]:
    """Answer htmx with regions, and a plain form with a page. Bad text is shown beside `field`."""

    def decorate(act: Action) -> Handler:
        @runs_in(Pool.PLAY)
        @require_http_methods(["GET", "POST"])
        @wraps(act)
        def view(request: HttpRequest, token: str) -> HttpResponse:
            htmx = from_htmx(request)
            if request.method == "GET":  # a refused plain post leaves its address in the bar
                return redirect("table", token)
            try:
                if player := current_player(request):
                    rates.count_action(player.pk)
                result = act(request, token)
            except (Refusal, ValidationError) as error:
                return _refused(request, token, error, field)
            if isinstance(result, HttpResponse):
                return result
            if isinstance(result, str):
                return go_to(request, result)
            return acknowledge(request, scene_of(result)) if htmx else redirect("table", token)

        return view

    return decorate


def view_of(request: HttpRequest, token: str) -> View:
    return snapshot(token).view_for(viewer(request).player_id)


def ask_at_table(request: HttpRequest, token: str, question: str, button: str) -> HttpResponse:
    return ask_first(request, question, button=button, back=reverse("table", args=[token]))


def _text(request: HttpRequest, field: str) -> str:
    return one_line(request.POST.get(field, "")[:NAME_BYTES])


def _refused(request: HttpRequest, token: str, error: Exception, field: str) -> HttpResponse:
    text = error.messages[0] if isinstance(error, ValidationError) else str(error)
    beside = bool(field) and isinstance(error, ValidationError | playing.BadBet)
    note, current = region("error" if beside else "toast", text), scene(token)
    if from_htmx(request):
        response = partial(request, current, note)
    else:
        sides = tuple((key, _text(request, key)) for key in SIDE_BETS)
        typed = Typed(_text(request, field), sides)
        seat = seat_in_hand(view_of(request, token).seats_of(viewer(request).player_id))
        # What was typed belongs to the decision that it was typed for.
        same_form = request.POST.get("decision", "") == (seat.decision if seat else "")
        kept = typed if field in request.POST and same_form else None
        response = page(
            request, current, note, typed=kept, draft=one_line(request.POST.get("text", ""))
        )
    response.status_code = 429 if isinstance(error, TooFast) else 200
    return refused(response, error.code if isinstance(error, Refusal) else "bad_text")


def by_decision(service: Callable[..., Snapshot]) -> Handler:
    def act(request: HttpRequest, token: str) -> Snapshot:
        decision = request.POST.get("decision", "")
        return service(token, player=current_player(request), decision=decision)

    return action()(act)
