"""A tournament's own page and big screen. Both ask every two seconds what has changed."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from tables.accounts.forms import EntryForm
from tables.accounts.identity import as_no_one, origin
from tables.common.fields import one_line
from tables.common.invites import invite
from tables.common.polling import already_shows, signature_of
from tables.common.refusals import Stale
from tables.common.replies import go_to
from tables.common.routing import from_htmx
from tables.contests.challenges.format import ChallengeFormat
from tables.contests.ending import ending_of
from tables.contests.views import result_context, results_json
from tables.models import Contest
from tables.models.base import NAME_BYTES
from tables.models.names import isolated
from tables.models.tables import FINAL
from tables.play import members
from tables.play.viewer import viewer
from tables.words.rules import rule_lines

from .advancing import advance
from .draw import minutes_for
from .overview import Overview, overview_of
from .parts import countdown, parts


def tournament_at(token: str) -> Contest:
    """Or the match that it became."""
    contests = Contest.objects.exclude(kind=ChallengeFormat.name).select_related("club")
    found = contests.get(token=token)
    if found.own_link and not found.ended_at:
        with suppress(DatabaseError, Stale):  # the sweeper may be a moment behind
            advance(found)
        found = contests.get(pk=found.pk)
    return found


def _as_of_this_second(token: str) -> tuple[Contest, Overview]:
    """Fifty phones poll it, and one reading does for all."""
    return _read(token, int(timezone.now().timestamp()))


@lru_cache(maxsize=64)
def _read(token: str, second: int) -> tuple[Contest, Overview]:
    found = tournament_at(token)
    return found, overview_of(found)


def _to_the_match(request: HttpRequest, match: Contest, route: str = "") -> HttpResponse:
    return go_to(request, match.tables.get().get_absolute_url() + route)


def _about(request: HttpRequest, tournament: Contest) -> dict[str, Any]:
    return {
        "tournament": tournament,
        "headline": _("%(name)s's tournament") % {"name": isolated(tournament.shown_host)},
        "link": invite(tournament.get_absolute_url(), origin(request)),
    }


def _live(request: HttpRequest, tournament: Contest, overview: Overview) -> dict[str, Any]:
    me = viewer(request)
    with suppress(DatabaseError):  # a full disk need not stop anyone looking
        members.note_visit(tournament.club_id, me.player_id)
    typed = one_line(request.POST.get("name", "")[:NAME_BYTES])  # kept, if it was refused
    shown, table = parts(tournament, overview, me), overview.table_of(me.player_id)
    return _about(request, tournament) | {
        "parts": shown,
        "signatures": {name: signature_of((name, data)) for name, data in shown.items()},
        "at": table.url if table else "",
        "me": me.player_id,
        "form": EntryForm(initial={"name": typed or me.name}),
    }


def page(request: HttpRequest, tournament: Contest, form: EntryForm | None = None) -> HttpResponse:
    if not tournament.own_link:
        return _to_the_match(request, tournament)
    if not tournament.ended_at:
        context = _live(request, tournament, overview_of(tournament))
        context["form"] = form or context["form"]
        context["rule_lines"] = rule_lines(tournament.terms.rules)
        return render(request, "contests/tournament/page.html", context)
    context = _about(request, tournament) | {"boards": overview_of(tournament).boards}
    context |= result_context(request, tournament)
    return render(request, "contests/tournament/ended.html", context)


@require_safe
def tournament(request: HttpRequest, token: str) -> HttpResponse:
    return page(request, tournament_at(token))


@require_safe
def board(request: HttpRequest, token: str) -> HttpResponse:
    """The page says which parts it has, and where its viewer was due when it was opened. So it
    takes them to each new table once, and lets them come back to look."""
    found, overview = _as_of_this_second(token)
    if not found.own_link:
        return _to_the_match(request, found)
    if found.ended_at:
        return HttpResponseClientRefresh() if from_htmx(request) else redirect(found)
    context, have = _live(request, found, overview), request.GET.get("have", "").split(".")
    if context["at"] not in ("", request.GET.get("at")):
        return go_to(request, context["at"])
    if not (changed := [name for name, now in context["signatures"].items() if now not in have]):
        return HttpResponse(status=204)
    return render(request, "contests/tournament/changes.html", context | {"changed": changed})


@require_safe
def my_table(request: HttpRequest, token: str) -> HttpResponse:
    """Where I am playing now, or else the one to watch."""
    found = tournament_at(token)
    if not found.own_link:
        return _to_the_match(request, found)
    overview = overview_of(found)
    with_people = [table for table in overview.in_play if table.has_people]
    choices = (overview.table_of(viewer(request).player_id), *with_people, *overview.in_play)
    table = next(filter(None, (*choices, overview.final)), None)
    return redirect(table.url if table else found)


@require_safe
def results(request: HttpRequest, token: str) -> HttpResponse:
    """It has no places until it has ended."""
    found = tournament_at(token)
    if not found.own_link:
        return _to_the_match(request, found, "results.json")
    return results_json(ending_of(found).places if found.result_id else (), bool(found.ended_at))


def screen(request: HttpRequest, found: Contest, *, replaced: bool) -> HttpResponse:
    """A heat's last round, the final and the podium are on that table's own big screen, which
    leads back here when a heat has ended."""
    as_no_one(request)
    if not found.own_link:
        return _to_the_match(request, found, "screen/")
    overview = overview_of(found)
    shown = (b for b in overview.boards if b.heat == FINAL or b.is_at_its_climax or found.result_id)
    if table := next(shown, None):
        return go_to(request, f"{table.url}screen/")
    boards = tuple(board._replace(awaited=(), slow=()) for board in overview.boards)
    context: dict[str, Any] = {
        "all": overview._replace(boards=boards),
        "countdown": countdown(found),
        "paused": bool(found.paused_at) or overview.has_gone_quiet,
        "may_join": overview.has_room and not (found.locked or found.ended_at or replaced),
        "minutes": minutes_for(found.length),
        "host": found.host_name,
        "reached_at": invite("/", origin(request)).url,  # which changes when friends are let in
    }
    context["signature"] = signature_of(context)
    if already_shows(request, context["signature"]):
        return HttpResponse(status=204)
    return render(request, "contests/tournament/screen.html", context | _about(request, found))
