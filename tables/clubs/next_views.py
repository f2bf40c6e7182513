"""The pages and buttons that lead from one game to the next."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import current_player
from tables.common.refusals import Refusal
from tables.common.routing import form_page
from tables.contests.challenges.actions import post as challenge_post
from tables.contests.challenges.selectors import entry_of
from tables.contests.kinds import KINDS
from tables.contests.routing import by_kind
from tables.contests.tournaments.actions import post as tournament_post
from tables.models import Contest, Table
from tables.models.stored_words import COINS
from tables.play import members
from tables.play.game import load
from tables.play.viewer import viewer

from . import guest_list, next_game
from .next_form import NextTableForm
from .selectors import club_of, is_replaced, is_shown, latest_table, leads_on, onward_from


@form_page
def next_table(request: HttpRequest, token: str) -> HttpResponse:
    table, player = Table.objects.get(token=token), current_player(request)
    if not table.club or not player or is_replaced(table):
        return redirect(table.contest if table.contest and not table.club else table)
    onward, posted = onward_from(table), request.method == "POST"
    may_follow = player.pk not in onward.barred and not player.banned
    if table.closed_at and onward.url:  # perhaps by this same form, posted twice
        return redirect(onward.url if posted and may_follow else table)
    if not may_follow or player.pk not in (onward.members if table.closed_at else [table.host_id]):
        return redirect(table)
    form = NextTableForm(request.POST if posted else None, next_game.last_chosen(table.club))
    if form.is_valid():
        make = next_game.play_next if table.closed_at else next_game.bring_everyone
        try:
            return redirect(make(token, player=player, setup=form.setup))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    game = load(token)
    coming = guest_list.connected(table.club, latest_table(table.club.pk), player)
    context = {
        "left_out": [guest.name for guest in guest_list.sharing_a_phone(coming)],
        "form": form,
        "coins": COINS,
        "token": token,
        "table": table,
        "running": game.format.keeps_seats(game),
    }
    return render(request, "clubs/next_game.html", context)


def _play_next(request: HttpRequest, contest: Contest) -> HttpResponse:
    """Another like it, or with `format`, a table or a match under the same choices."""
    if not contest.club:
        refusal = _("Only someone who has played here can start the next game.")
        raise Refusal(refusal, code="not_member")
    setup, way = next_game.last_chosen(contest.club), request.POST.get("format", "")
    game = next_game.play_next(
        contest.token,
        player=current_player(request),
        setup=replace(setup, format=way) if way in KINDS else setup,
        with_entrants="entrants" in request.POST,
    )
    return redirect(game)


rematch = by_kind(challenge=challenge_post(_play_next), tournament=tournament_post(_play_next))


def after_a_contest(request: HttpRequest, contest: Contest) -> dict[str, Any]:
    """What an ended contest's own page says of its club. Whoever has it open is connected there."""
    me = viewer(request).player_id
    club, onward = club_of(contest), onward_from(contest)
    if not onward.replaced:
        with suppress(DatabaseError):  # a full disk need not stop anyone looking
            members.note_visit(club.pk, me)
    member = leads_on(contest, me)
    outsiders = contest.entrants.exclude(bankroll__player__in=onward.members)
    shown = {
        "onward": onward if member else None,
        "may_start": me in onward.members - onward.barred,
        "seat_waits": me in onward.seated,
        "has_record": member and is_shown(club.pk),
        "may_bring": me == contest.host_id and contest.friendly and outsiders.exists(),
    }
    return shown | {
        "contest": contest,
        "entered": entry_of(contest, me) is not None,
        "signature": f"{member:d}{onward.url if member else ''}",
    }


@require_safe
def whats_next(request: HttpRequest, token: str) -> HttpResponse:
    """An ended contest's page asks for this every few seconds."""
    context = after_a_contest(
        request, Contest.objects.with_own_link().get(token=token, club__isnull=False)
    )
    if request.GET.get("have") == context["signature"]:
        return HttpResponse(status=204)
    return render(request, "clubs/whats_next.html", context)
