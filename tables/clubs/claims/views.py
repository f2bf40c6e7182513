"""Asking for an earlier place in a club, and answering."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from tables.accounts.forms import EntryForm
from tables.accounts.identity import current_player, player_or_guest
from tables.clubs.selectors import club_of, is_replaced, link_at, open_game
from tables.clubs.views import replaced_link
from tables.common.refusals import Refusal
from tables.common.routing import form_page, from_htmx, posted
from tables.models import Claim, Table

from . import services


@form_page
def claim(request: HttpRequest, token: str) -> HttpResponse:
    game = link_at(token)
    club = club_of(game)
    if is_replaced(game):
        return replaced_link(request)
    form = EntryForm(posted(request))
    form.fields["name"].label = _("The name that you played under")
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            made = services.ask(club_id=club.pk, player=player_or_guest(request, name), name=name)
            return redirect(f"{request.path}?asked={made.public_id}")
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    mine = club.claims.filter(claimant=current_player(request) or 0)
    asked = mine.filter(public_id=request.GET.get("asked", "")).first()
    if from_htmx(request):  # the page is waiting for the answer
        waiting = asked and asked.state == Claim.State.ASKED
        return HttpResponse(status=204) if waiting else HttpResponseClientRefresh()
    if asked and asked.state in (Claim.State.CONFIRMED, Claim.State.ACCEPTED):
        messages.success(request, _("Welcome back, %(name)s.") % {"name": asked.name})
        return redirect((open_game(club.pk) if isinstance(game, Table) else None) or game)
    context = {"form": form, "asked": asked, "club": club, "game": game}
    return render(request, "clubs/claim.html", context)


@require_POST
def answer(request: HttpRequest, public_id: str) -> HttpResponse:
    state, found = request.POST.get("state", ""), get_object_or_404(Claim, public_id=public_id)
    try:
        services.answer(found.public_id, player=current_player(request), state=state)
    except Refusal as refusal:
        if from_htmx(request) or not _came_from(request):
            raise
        messages.error(request, str(refusal))
    if from_htmx(request):  # at a table, whose stream shows the change
        undone = state == Claim.State.UNDONE
        return HttpResponseClientRefresh() if undone else HttpResponse(status=204)
    return redirect(_came_from(request) or "home")


def _came_from(request: HttpRequest) -> str:
    back = request.headers.get("Referer", "")
    return back if url_has_allowed_host_and_scheme(back, request.get_host()) else ""
