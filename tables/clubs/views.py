from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.accounts.identity import current_player, origin, viewer
from tables.common.errors import problem
from tables.common.fields import number_in
from tables.common.invites import invite
from tables.contests.challenges.selectors import leads_on
from tables.models import Challenge, Club, Table
from tables.play.snapshot import snapshot
from tables.room.controls import Controls, controls

from . import services
from .claims.selectors import questions_for
from .record import nights_of, record_of
from .selectors import is_shown, latest_table


def _club_at(token: str) -> Club:
    """A club that has only played challenges has no table's token to go by."""
    found = Club.objects.filter(tables__token=token) or Club.objects.filter(challenges__token=token)
    return get_object_or_404(found)


def _back(token: str) -> HttpResponse:
    return redirect(
        "club" if Table.objects.filter(token=token).exists() else "challenge_club", token
    )


@require_safe
def record(request: HttpRequest, token: str) -> HttpResponse:
    table, club = Table.objects.get(token=token), _club_at(token)
    if table.generation != club.generation:
        return problem(request, 404, _("This link has been replaced"), _("Ask for the new one."))
    next_step = controls(snapshot(token), viewer(request), None) if table.closed_at else None
    return _record(request, club, table, next_step)


@require_safe
def from_a_challenge(request: HttpRequest, token: str) -> HttpResponse:
    challenge, club = Challenge.objects.get(token=token), _club_at(token)
    if not leads_on(challenge, viewer(request).player_id):
        raise Http404
    if table := latest_table(club.pk):
        return redirect("club", table.token)
    return _record(request, club, club.challenges.latest("pk"), None)


def _record(
    request: HttpRequest, club: Club, table: Table | Challenge, next_step: Controls | None
) -> HttpResponse:
    me, token = viewer(request), table.token
    if not is_shown(club.pk):
        return problem(
            request,
            404,
            _("There is no club here yet"),
            _("It begins once two people have played."),
        )
    context = {
        "club": club,
        "table": table,
        "token": token,
        "has_a_table": isinstance(table, Table),
        "record": record_of(club),
        "page": nights_of(club, number_in(request.GET, "page", least=1)),
        "next_step": next_step,
        "link": invite(table.get_absolute_url(), origin(request)),
        "founder": me.player_id == club.founder_id,
        "keeper": me.player_id and me.player_id in (club.founder_id, club.deputy_id),
        "questions": questions_for(me.player_id, club.pk),
        "joins": club.joins.select_related("kept", "joined"),
    }
    return render(request, "clubs/record.html", context)


@require_POST
def new_link(request: HttpRequest, token: str) -> HttpResponse:
    table = services.replace_link(token, player=current_player(request))
    messages.success(request, _("This is the club's new link. The old ones lead nowhere new."))
    return redirect(table)


@require_POST
def deputy(request: HttpRequest, token: str) -> HttpResponse:
    chosen = number_in(request.POST, "line")
    services.name_deputy(club=_club_at(token), player=current_player(request), bankroll_id=chosen)
    return _back(token)


@require_POST
def join(request: HttpRequest, token: str) -> HttpResponse:
    kept, joined = (number_in(request.POST, name) for name in ("kept", "joined"))
    services.join_lines(
        club=_club_at(token), player=current_player(request), kept_id=kept, joined_id=joined
    )
    return _back(token)


@require_POST
def part(request: HttpRequest, token: str) -> HttpResponse:
    chosen = number_in(request.POST, "join")
    services.part_lines(club=_club_at(token), player=current_player(request), join_id=chosen)
    return _back(token)
