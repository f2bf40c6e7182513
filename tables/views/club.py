from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from tables.forms.typed import number_in
from tables.game.club import is_shown
from tables.game.snapshot import snapshot
from tables.models import Club, Table
from tables.phrases import _
from tables.present.controls import controls
from tables.present.invites import invite
from tables.selectors.club_record import nights_of, record_of
from tables.services import clubs

from .errors import problem
from .identity import current_player, origin, viewer


def _club_at(token: str) -> Club:
    return get_object_or_404(Club.objects.select_related("founder", "deputy"), tables__token=token)


@require_safe
def record(request: HttpRequest, token: str) -> HttpResponse:
    table, club, me = get_object_or_404(Table, token=token), _club_at(token), viewer(request)
    if table.generation != club.generation:
        return problem(request, 404, _("This link has been replaced"), _("Ask for the new one."))
    if not is_shown(club.pk):
        return problem(
            request,
            404,
            _("There is no club here yet"),
            _("It begins once two people have played."),
        )
    next_step = controls(snapshot(token), me, None) if table.closed_at else None
    context = {
        "club": club,
        "table": table,
        "token": token,
        "record": record_of(club),
        "page": nights_of(club, number_in(request.GET, "page", least=1)),
        "next_step": next_step,
        "link": invite(table.get_absolute_url(), origin(request)),
        "founder": me.player_id == club.founder_id,
        "keeper": me.player_id and me.player_id in (club.founder_id, club.deputy_id),
        "joins": club.joins.select_related("kept", "joined"),
    }
    return render(request, "club/record.html", context)


@require_POST
def new_link(request: HttpRequest, token: str) -> HttpResponse:
    table = clubs.replace_link(token, player=current_player(request))
    messages.success(request, str(_("This is the club's new link. The old ones lead nowhere new.")))
    return redirect(table)


@require_POST
def deputy(request: HttpRequest, token: str) -> HttpResponse:
    chosen = number_in(request.POST, "line")
    clubs.name_deputy(club=_club_at(token), player=current_player(request), bankroll_id=chosen)
    return redirect("club", token)


@require_POST
def join(request: HttpRequest, token: str) -> HttpResponse:
    kept, joined = (number_in(request.POST, name) for name in ("kept", "joined"))
    clubs.join_lines(
        club=_club_at(token), player=current_player(request), kept_id=kept, joined_id=joined
    )
    return redirect("club", token)


@require_POST
def part(request: HttpRequest, token: str) -> HttpResponse:
    chosen = number_in(request.POST, "join")
    clubs.part_lines(club=_club_at(token), player=current_player(request), join_id=chosen)
    return redirect("club", token)
