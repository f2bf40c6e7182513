"""Posts from a challenge's page. Each calls one service, and goes back to the page."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.engine.rules import MAX_SEATS
from tables.formats import FORMATS
from tables.forms.account import EntryForm
from tables.forms.typed import number_in
from tables.models import Challenge
from tables.phrases import _
from tables.selectors.challenges import leads_on
from tables.services import challenges, clubs
from tables.services.opening import Setup
from tables.services.refusals import Refusal, TooFast

from .challenge import page
from .identity import current_player, player_or_guest
from .replies import refused
from .routing import form_page

Post = Callable[[HttpRequest, Challenge], HttpResponse | None]


def post(act: Post) -> Callable[[HttpRequest, str], HttpResponse]:
    @form_page
    @wraps(act)
    def view(request: HttpRequest, token: str) -> HttpResponse:
        challenge = Challenge.objects.get(token=token)
        try:
            reply = act(request, challenge) if request.method == "POST" else None
        except Refusal as refusal:
            messages.error(request, str(refusal))
            reply = refused(page(request, Challenge.objects.get(token=token)), refusal.code)
            reply.status_code = 429 if isinstance(refusal, TooFast) else 200
        return reply or redirect(challenge)

    return view


@post
def enter(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    form = EntryForm(request.POST)
    if not form.is_valid():
        return page(request, challenge, form)
    name = form.cleaned_data["name"]
    return redirect(
        challenges.enter(challenge.token, player=player_or_guest(request, name), name=name)
    )


@post
def close(request: HttpRequest, challenge: Challenge) -> None:
    challenges.close(challenge.token, player=current_player(request))


@post
def lock(request: HttpRequest, challenge: Challenge) -> None:
    locked, racing = "on" in request.POST, "race" in request.POST
    challenges.lock(challenge.token, player=current_player(request), locked=locked, racing=racing)


@post
def drop(request: HttpRequest, challenge: Challenge) -> None:
    chosen = number_in(request.POST, "entrant")
    challenges.drop(challenge.token, player=current_player(request), bankroll_id=chosen)


@post
def rematch(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    """Another challenge like it, or with `format`, a table or a match under its rules."""
    player = current_player(request)
    if not challenge.club_id or not leads_on(challenge, player.pk if player else None):
        raise Refusal(
            _("Only someone who has played here can start the next game."), code="not_member"
        )
    way = request.POST.get("format", "")
    setup = Setup(
        name=challenge.name,
        rules=challenge.rules,
        level=challenge.level,
        seats=MAX_SEATS,
        format=way if way in FORMATS else "challenge",
        rounds=challenge.length,
        quick=challenge.quick,
        hours=challenge.hours,
    )
    return redirect(clubs.play_next(challenge.club_id, player=player, setup=setup))
