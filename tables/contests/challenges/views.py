"""A challenge's pages. `selectors/challenges.py` decides what each viewer may see."""

import hashlib
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from tables.accounts.forms import EntryForm
from tables.accounts.identity import as_no_one, origin, viewer
from tables.clubs.claims.selectors import questions_for
from tables.clubs.selectors import is_shown, open_game
from tables.coach.solutions import solution
from tables.common.errors import problem
from tables.common.fields import number_in
from tables.common.invites import invite
from tables.common.refusals import Refusal
from tables.common.routing import from_htmx
from tables.contests.daily import selectors as daily
from tables.contests.daily import services as daily_service
from tables.contests.places import ending_of
from tables.contests.results import end_if_done
from tables.contests.story import story_of
from tables.contests.views import results_json
from tables.models import Bankroll, Challenge, Table
from tables.room.score import podium
from tables.words.made_up_names import made_up_name
from tables.words.rules import rule_lines

from . import selectors, words
from . import services as service


def _challenge(token: str) -> Challenge:
    found = Challenge.objects.get(token=token)
    if found.is_closed and not found.ended_at:  # the sweeper may be a moment behind
        end_if_done(found.pk)
        found.refresh_from_db()
    return found


def _signature(challenge: Challenge, *shown: object) -> str:
    """Of what a page shows, so that it is sent again only when that changes."""
    left = timeuntil(challenge.ends_by if challenge.is_closed else challenge.closes_at)
    state = challenge.locked, challenge.is_closed, challenge.ended_at or left
    return hashlib.blake2s(repr((state, shown)).encode(), digest_size=8).hexdigest()


def _standing(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    me = viewer(request).player_id
    entry = selectors.entry_of(challenge, me)
    after = selectors.seen(challenge, entry)
    if after and "upto" in request.GET:  # a table's page asks for no more than it has shown
        after = min(after, number_in(request.GET, "upto"))
    hosting = bool(me) and me == challenge.host_id and not challenge.ended_at
    watches_the_race = hosting and challenge.racing
    shown = {
        "finished": bool(entry and selectors.has_finished(challenge, entry)),
        "board": None if after is None else selectors.board(challenge, me, after),
        "names": [] if after else selectors.names(challenge, me),
        "stalled": selectors.stalled(challenge, service.STALLED) if watches_the_race else [],
    }
    return shown | {
        "challenge": challenge,
        "entry": entry,
        "hosting": hosting,
        "closing": challenge.is_closed and not challenge.ended_at,
        "signature": _signature(challenge, shown),
    }


def _about(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    path = reverse("daily") if challenge.day else challenge.get_absolute_url()
    club = challenge.club
    return {
        "headline": words.headline(challenge),
        "pitch": words.pitch(challenge),
        "link": invite(path, origin(request)),
        "club_name": club.name if club and is_shown(club.pk) else "",
    }


def _ending(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    if not (result := challenge.result):
        return {}
    return {
        "result": result,
        "it": podium(ending_of(result), viewer(request)),
        "story": story_of(result),
    }


def page(request: HttpRequest, challenge: Challenge, form: EntryForm | None = None) -> HttpResponse:
    me = viewer(request)
    context = _standing(request, challenge) | _about(request, challenge)
    name = me.name or (made_up_name() if challenge.day else "")
    context |= {
        "form": form or EntryForm(initial={"name": name}),
        "rule_lines": rule_lines(challenge.rules),
        "commitment": challenge.seeds.commitment,
    }
    done, url = context["entry"] if context["finished"] else None, context["link"].url
    if challenge.day:
        today = daily_service.today()
        waiting = daily.left_over(me.player_id, today)
        context |= {
            "habit": daily.habit_of(me.player_id, today),
            "is_over": challenge.day < today or (challenge.replaced and not done),
            "next_comes": daily_service.end_of(today),
            "left_over": waiting if waiting != context["entry"] else None,
        }
        context |= _days_result(challenge, done, url) if done else {}
        return render(request, "contests/challenge/daily.html", context)
    club = challenge.club if selectors.leads_on(challenge, me.player_id) else None
    context |= _ending(request, challenge) | {
        "club": club,
        "questions": questions_for(me.player_id, challenge.club_id),
        "onward": open_game(club.pk) if club and challenge.ended_at else None,
        "boast": words.boast(done.balance, url) if done else "",
    }
    return render(request, "contests/challenge/page.html", context)


def _days_result(challenge: Challenge, entry: Bankroll, url: str) -> dict[str, Any]:
    solved = solution(challenge.rules, for_play=True)
    marks = daily.marks(challenge, entry, solved) if solved else ""
    return {
        "spread": daily.spread_of(challenge, entry),
        "marks": marks,
        "clean": marks.count(daily.CLEAN),
        "boast": words.daily_boast(challenge, marks, url),
    }


@require_safe
def challenge(request: HttpRequest, token: str) -> HttpResponse:
    return page(request, _challenge(token))


@require_safe
def todays(request: HttpRequest) -> HttpResponse:
    try:
        offered = daily_service.todays()
    except Refusal as refusal:
        return problem(request, 404, _("There is no daily challenge"), str(refusal))
    # Someone who finished before a restore keeps that result.
    done = daily.finished_on(daily_service.today(), viewer(request).player_id)
    return page(request, (done and done.table.challenge) or offered)


@require_safe
def board(request: HttpRequest, token: str) -> HttpResponse:
    """Pages ask for this every few seconds."""
    found = _challenge(token)
    if found.ended_at and "upto" not in request.GET:
        return HttpResponseClientRefresh()
    part = "place" if "upto" in request.GET else "board"
    return _if_changed(request, f"contests/challenge/{part}.html", _standing(request, found))


def _if_changed(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    if from_htmx(request) and request.GET.get("have") == context["signature"]:
        return HttpResponse(status=204)
    return render(request, template, context)


@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    found = _challenge(token)
    if found.day:
        raise Http404
    via = Table.objects.filter(token=request.GET.get("via", ""), club=found.club).first()
    follows = bool(via and found.club and via.generation == found.club.generation)
    follows = follows or selectors.leads_on(found, viewer(request).player_id)
    if found.ended_at and follows and (playing := open_game(found.club_id or 0)):
        onward = f"{playing.get_absolute_url()}screen/" + (f"?via={via.token}" if via else "")
        return HttpResponseClientRedirect(onward) if from_htmx(request) else redirect(onward)
    as_no_one(request)
    racing = found.racing and not found.ended_at
    shown = {
        "board": selectors.board(found, None, selectors.slowest(found)) if racing else None,
        "names": selectors.names(found, None),
    }
    context = shown | {"challenge": found, "signature": _signature(found, shown)}
    if request.GET.get("have") != context["signature"] or not from_htmx(request):
        context |= _about(request, found) | _ending(request, found)
    return _if_changed(request, "contests/challenge/screen.html", context)


@require_safe
def compare(request: HttpRequest, token: str) -> HttpResponse:
    found, me = _challenge(token), viewer(request).player_id
    entry = selectors.entry_of(found, me)
    if selectors.seen(found, entry) != found.length:
        advice = _("Then you can see what everyone did with the same hands.")
        return problem(request, 403, _("Finish your entry first"), advice)
    number = min(number_in(request.GET, "round", least=1), found.length)
    coach = solution(found.rules, for_play=True)
    rows = selectors.comparison(found, me, number, number_in(request.GET, "page", least=1), coach)
    context = {
        "challenge": found,
        "number": number,
        "numbers": range(1, found.length + 1),
        "page": rows,
        "opening": selectors.opening(rows.rows[0]) if rows.rows else None,
        "coached": bool(coach),
        "me": me,
    }
    return render(request, "contests/challenge/compare.html", context)


@require_safe
def results(request: HttpRequest, token: str) -> HttpResponse:
    found = _challenge(token)
    if found.result:
        return results_json(ending_of(found.result).places, True)
    shown = _standing(request, found)["board"]
    return results_json([line.place for line in shown.lines] if shown else [], bool(found.ended_at))


@require_safe
def proof(request: HttpRequest, token: str) -> HttpResponse:
    found = _challenge(token)
    if not (data := selectors.proof_of(found, viewer(request).player_id)):
        return problem(
            request, 404, _("This challenge has not ended"), _("Its proof comes at the end.")
        )
    name = content_disposition_header(True, f"challenge-{found.public_id[:4]}.json") or ""
    return JsonResponse(data, headers={"Content-Disposition": name})
