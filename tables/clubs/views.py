"""The club's own page: its record, and what its founder can do."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.accounts.identity import current_player
from tables.common.errors import problem
from tables.common.fields import number_in
from tables.common.refusals import Refusal
from tables.common.replies import refused
from tables.models import Club, Contest, Table
from tables.play.viewer import viewer

from . import next_game, services
from .claims.selectors import questions_for
from .record import nights_of, record_of
from .selectors import (
    club_of,
    is_replaced,
    is_shown,
    latest_table,
    leads_on,
    link_at,
    members_of,
    onward_from,
)

Handler = Callable[[HttpRequest, str], HttpResponse]


def _club_at(token: str) -> Club:
    return club_of(link_at(token))


def _back(token: str) -> HttpResponse:
    return redirect(f"{link_at(token).get_absolute_url()}club/")


def _refused_on_the_page(view: Handler) -> Handler:
    """A member reads a refusal on the club's page, which is where they pressed the button."""

    @require_POST
    @wraps(view)
    def post(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(request, token)
        except Refusal as refusal:
            link, me = link_at(token), viewer(request).player_id
            member = members_of(club_of(link).pk).filter(player=me or 0).exists()
            if not member or is_replaced(link) or not is_shown(club_of(link).pk):
                raise  # that page is not theirs, or is not there
            messages.error(request, str(refusal))
            return refused(_back(token), refusal.code)

    return post


def replaced_link(request: HttpRequest) -> HttpResponse:
    return problem(request, 404, _("This link has been replaced"), _("Ask for the new one."))


@require_safe
def record(request: HttpRequest, token: str) -> HttpResponse:
    link, me = link_at(token), viewer(request)
    club = club_of(link)
    if isinstance(link, Contest):
        if not leads_on(link, me.player_id):
            raise Http404
        if table := latest_table(club.pk):
            return redirect("club", table.token)
    elif is_replaced(link):
        return replaced_link(request)
    if not is_shown(club.pk):
        advice = _("It begins once two people have played.")
        return problem(request, 404, _("There is no club here yet"), advice)
    onward = onward_from(link)
    context = {
        "club": club,
        "link": link,
        "token": token,
        "has_a_table": isinstance(link, Table),
        "record": record_of(club),
        "page": nights_of(club, number_in(request.GET, "page", least=1)),
        "now_playing": "" if me.player_id in onward.barred else onward.url,
        "may_start": me.player_id in onward.members - onward.barred and not me.banned,
        "founder": me.player_id == club.founder_id,
        "keeper": me.player_id and me.player_id in club.keepers,
        "questions": questions_for(me.player_id, club.pk),
        "joins": club.joins.select_related("kept", "joined"),
    }
    return render(request, "clubs/record.html", context)


@_refused_on_the_page
def start(request: HttpRequest, token: str) -> HttpResponse:
    return redirect(next_game.play_next(token, player=current_player(request)))


@_refused_on_the_page
def new_link(request: HttpRequest, token: str) -> HttpResponse:
    table = services.replace_link(token, player=current_player(request))
    messages.success(
        request,
        _("This is the club's new link. Send it round: the old ones no longer lead to your games."),
    )
    return redirect(table)


@_refused_on_the_page
def deputy(request: HttpRequest, token: str) -> HttpResponse:
    chosen = number_in(request.POST, "line")
    services.name_deputy(club=_club_at(token), player=current_player(request), bankroll_id=chosen)
    messages.success(request, _("Saved."))
    return _back(token)


@_refused_on_the_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    kept, joined = (number_in(request.POST, name) for name in ("kept", "joined"))
    services.join_lines(
        club=_club_at(token), player=current_player(request), kept_id=kept, joined_id=joined
    )
    return _back(token)


@_refused_on_the_page
def part(request: HttpRequest, token: str) -> HttpResponse:
    chosen = number_in(request.POST, "join")
    services.part_lines(club=_club_at(token), player=current_player(request), join_id=chosen)
    return _back(token)
