"""Posts from a tournament's page. Each calls one service, and goes back to the page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tables.accounts.forms import EntryForm
from tables.accounts.identity import current_player, player_or_guest
from tables.common.fields import number_in
from tables.common.routing import from_htmx
from tables.contests.routing import ask_host, must_ask_host, posted_from
from tables.models import Contest
from tables.models.tables import FINAL
from tables.play.access import BEFORE_REMOVING
from tables.play.services import seating

from . import advancing, entering, hosting, services
from .selectors import seats_in
from .views import page, tournament_at

post = posted_from(page, tournament_at)


def _to_my_table(request: HttpRequest, tournament: Contest) -> HttpResponse | None:
    player = current_player(request)
    token = seats_in(tournament).get(player.pk if player else 0)
    return redirect("table", token) if token else None


def _stay_at_the_table(request: HttpRequest) -> HttpResponse | None:
    """Its stream shows the change."""
    return HttpResponse(status=204) if from_htmx(request) else None


@post
def enter(request: HttpRequest, tournament: Contest) -> HttpResponse | None:
    form = EntryForm(request.POST)
    if not form.is_valid():
        return page(request, tournament, form)
    name = form.cleaned_data["name"]
    player, plays = player_or_guest(request, name), "watch" not in request.POST
    if tournament.own_link:
        entering.enter(tournament.token, player=player, name=name, plays=plays)
    elif plays:  # it has become a match, which may take a latecomer
        seating.sit(tournament.tables.get().token, player=player, name=name)
    return _to_my_table(request, tournament)


@post
def start(request: HttpRequest, tournament: Contest) -> HttpResponse | None:
    if tournament.own_link:  # or else this is a second tap
        stage = request.POST.get("stage", "")
        services.start(tournament.token, player=current_player(request), stage=stage)
    if tournament.tables.filter(heat=FINAL).exists():  # which everyone watches
        return redirect("my_table", tournament.token)
    return _to_my_table(request, tournament)


@post
def pause(request: HttpRequest, tournament: Contest) -> HttpResponse | None:
    wanted = True if "on" in request.POST else False if "off" in request.POST else None
    services.pause(tournament.token, player=current_player(request), paused=wanted)
    resumed = _to_my_table(request, tournament) if wanted is False else None
    return _stay_at_the_table(request) or resumed


@post
def back(request: HttpRequest, tournament: Contest) -> HttpResponse | None:
    chosen = number_in(request.POST, "finalist")
    entering.back(tournament.token, player=current_player(request), entrant_id=chosen)
    return _stay_at_the_table(request)


@post
def close(request: HttpRequest, tournament: Contest) -> HttpResponse | None:
    if must_ask_host(request, tournament):
        question = _("End the tournament for everyone? It will have no winner.")
        return ask_host(request, tournament, question, _("Close tournament"))
    advancing.close(tournament.token, player=current_player(request))
    return None


@post
def lock(request: HttpRequest, tournament: Contest) -> None:
    hosting.lock(tournament.token, player=current_player(request), locked="on" in request.POST)


@post
def add_bot(request: HttpRequest, tournament: Contest) -> None:
    level = request.POST.get("level", "")
    hosting.add_bot(tournament.token, player=current_player(request), level=level)


@post
def free(request: HttpRequest, tournament: Contest) -> None:
    chosen, player = number_in(request.POST, "attendee"), current_player(request)
    hosting.take_off(tournament.token, player=player, attendee_id=chosen, for_good=False)


@post
def remove(request: HttpRequest, tournament: Contest) -> HttpResponse | None:
    chosen, player = number_in(request.POST, "attendee"), current_player(request)
    if must_ask_host(request, tournament) and (
        one := tournament.attendees.filter(pk=chosen).first()
    ):
        return ask_host(
            request, tournament, BEFORE_REMOVING % {"name": one.shown_name}, _("Remove")
        )
    hosting.take_off(tournament.token, player=player, attendee_id=chosen, for_good=True)
    return None


@post
def lift_removal(request: HttpRequest, tournament: Contest) -> None:
    chosen = number_in(request.POST, "player")
    hosting.lift_removal(tournament.token, player=current_player(request), player_id=chosen)


@post
def mute(request: HttpRequest, tournament: Contest) -> None:
    chosen, muted = number_in(request.POST, "player"), "on" in request.POST
    hosting.mute(tournament.token, player=current_player(request), player_id=chosen, muted=muted)
