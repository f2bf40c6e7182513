"""Posts from a challenge's page. Each calls one service, and goes back to the page."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tables.accounts.forms import EntryForm
from tables.accounts.identity import current_player, player_or_guest
from tables.clubs import next_game
from tables.common.fields import number_in
from tables.common.refusals import Refusal, TooFast
from tables.common.replies import refused
from tables.common.routing import form_page
from tables.engine.rules import MAX_SEATS
from tables.formats import FORMATS
from tables.models import Challenge
from tables.play.services.opening import Setup

from . import services
from .selectors import leads_on
from .views import page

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
        services.enter(challenge.token, player=player_or_guest(request, name), name=name)
    )


@post
def close(request: HttpRequest, challenge: Challenge) -> None:
    services.close(challenge.token, player=current_player(request))


@post
def lock(request: HttpRequest, challenge: Challenge) -> None:
    locked, racing = "on" in request.POST, "race" in request.POST
    services.lock(challenge.token, player=current_player(request), locked=locked, racing=racing)


@post
def drop(request: HttpRequest, challenge: Challenge) -> None:
    chosen = number_in(request.POST, "entrant")
    services.drop(challenge.token, player=current_player(request), bankroll_id=chosen)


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
    return redirect(next_game.play_next(challenge.club_id, player=player, setup=setup))
