"""The table page, and the replies that update it."""

from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import as_no_one, origin
from tables.clubs.screens import screen_at
from tables.coach import advice
from tables.coach.solutions import solution
from tables.common.invites import invite
from tables.common.routing import Pool, runs_in
from tables.common.slots import CSRF_SLOT, ONCE_SLOT, once
from tables.house_rules.fields import query_for
from tables.learn.views import lesson_page
from tables.play import members, pace
from tables.play.services import presence
from tables.play.viewer import Viewer, viewer
from tables.words import rules, side_bets

from .controls import Typed, controls, seat_in_hand
from .regions import is_awaited, message, regions
from .rendering import Region, region
from .scene import Scene, scene, scene_of
from .tournament import moved_to

# Without JavaScript, these reload.
WAITING = {
    "wait",
    "placed",
    "plan",
    "gather",
    "held",
    "benched",
    "full",
    "locked",
    "removed",
    "banned",
    "paused",
    "watching",
}


@runs_in(Pool.PLAY)
@require_safe
def table(request: HttpRequest, token: str) -> HttpResponse:
    current = _visit(request, token)
    if tournament := moved_to(current.snapshot.public, current.around):
        return redirect(tournament)
    return page(request, current)


@runs_in(Pool.PLAY)
@require_safe
def poll(request: HttpRequest, token: str) -> HttpResponse:
    if "screen" in request.GET:
        as_no_one(request)
    current = _visit(request, token)
    me = viewer(request)
    if is_news(current, me, request.GET.dict(), known_as=me.stamp):
        return partial(request, current)
    return HttpResponse(status=204)


def is_news(current: Scene, me: Viewer, query: dict[str, str], *, known_as: str) -> bool:
    """Whether a page that polls with this query is behind, or awaits what is now ready."""
    if (query.get("have"), query.get("who", known_as)) != (str(current.version), me.stamp):
        return True
    return "awaits" in query and not is_awaited(current, me)


@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """For a television. It shows what a stranger would see, whoever's browser it is in."""
    as_no_one(request)
    current = scene(token)
    if (onward := current.around.onward) and onward.url and not onward.replaced:
        return redirect(screen_at(onward.url, via=token))
    return page(request, current, template="room/screen.html")


@require_safe
def learn(request: HttpRequest, token: str) -> HttpResponse:
    """The lesson, where no script can show it over the table. It reloads as a waiting table does,
    so that its reader still counts as here, and is sent back when the others wait for them."""
    current, me = _visit(request, token), viewer(request).player_id
    table, back = current.snapshot.view_for(me), reverse("table", args=[token])
    mine = table.seats_of(me)
    watching = any(watcher.player_id == me for watcher in table.watchers)
    has_rivals = any(seat.player_id != me and not seat.view.bot for seat in table.seats)
    under_way = table.is_running or table.in_play or any(seat.has_bet for seat in table.seats)
    is_needed = has_rivals and under_way and any(seat.awaited for seat in mine)
    if is_needed or moved_to(table, current.around):
        return redirect(back)
    return lesson_page(request, back=back, reloads=bool(mine or watching))


def _visit(request: HttpRequest, token: str) -> Scene:
    current, me = scene(token), viewer(request).player_id
    with suppress(DatabaseError):  # a full disk need not stop anyone looking
        current = visit(current, me)
    return current


def visit(current: Scene, player_id: int | None) -> Scene:
    if current.around.keeps_a_place:
        members.note_visit(current.snapshot.public.club_id, player_id)
    return scene_of(presence.note_visit(current.snapshot, player_id))


def acknowledge(request: HttpRequest, current: Scene) -> HttpResponse:
    """The answer to a post that went through. A page's stream, if it has one, brings the change."""
    me = viewer(request)
    if request.META.get("HTTP_X_STREAMING_AS") == me.stamp:
        return HttpResponse(message(current, (), me, brief=True))
    return partial(request, current)


def partial(request: HttpRequest, current: Scene, *notes: Region) -> HttpResponse:
    me = viewer(request)
    shown = request.META.get("HTTP_X_SHOWN", "").split()  # the signatures that the page has
    changed = [part for part in regions(current, me) if part.signature not in shown]
    return HttpResponse(message(current, [*changed, *notes], me))


def page(
    request: HttpRequest,
    current: Scene,
    *notes: Region,
    typed: Typed | None = None,
    template: str = "room/page.html",
    **extra: Any,
) -> HttpResponse:
    me = viewer(request).at(current.snapshot)
    blanks = [region(name, None) for name in ("error", "toast", "hint")]
    csrf = format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">', get_token(request)
    )
    html = {
        part.id: mark_safe(part.html.replace(CSRF_SLOT, csrf).replace(ONCE_SLOT, once()))
        for part in [*regions(current, me, typed, extra.get("draft", "")), *blanks, *notes]
    }
    table = current.snapshot.view_for(me.player_id)
    shown = controls(table, current.around, me, seat_in_hand(table.seats_of(me.player_id)))
    host = next((seat.view.name for seat in table.seats if seat.view.host), _("A friend"))
    tournament = current.around.tournament
    own_link = tournament.url if tournament else table.elsewhere
    invitation = own_link or reverse("table", args=[table.token])
    context = {
        "table": table,
        "around": current.around,
        "token": current.token,
        "regions": html,
        "to_win": html["to-win"],
        "seats": [part for name, part in html.items() if name.startswith("seat-")],
        "now": int(timezone.now().timestamp() * 1000),
        "landing": pace.landing(table.quick),
        "invite": invite(invitation, origin(request)),
        "greeting": _("%(name)s has saved you a seat") % {"name": host},
        "lettering": rules.lettering(table.rules),
        "rule_lines": rules.rule_lines(table.rules),
        "pay_tables": side_bets.offers(table.rules),
        "rules_query": query_for(table.rules),
        "edge": advice.edge_of(solution(table.rules, for_play=True)),
        "who": me.stamp,
        "refresh": shown.kind in WAITING and (shown.kind != "full" or shown.watching),
    }
    return render(request, template, context | extra)
