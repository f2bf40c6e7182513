"""A challenge's pages. `selectors.py` decides what each viewer may see."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from tables.accounts.forms import EntryForm
from tables.accounts.identity import as_no_one, origin
from tables.coach.solutions import solution
from tables.common.errors import problem
from tables.common.fields import number_in
from tables.common.invites import invite
from tables.common.polling import already_shows, signature_of
from tables.common.refusals import Refusal
from tables.common.replies import saved_as
from tables.contests.daily import selectors as daily
from tables.contests.daily import services as daily_service
from tables.contests.daily.par import par_of
from tables.contests.ending import ending_of
from tables.contests.results import end_if_over
from tables.contests.views import result_context, results_json
from tables.models import Bankroll, Contest
from tables.play.access import known_in
from tables.play.viewer import viewer
from tables.words.made_up_names import made_up_name
from tables.words.rules import rule_lines

from . import selectors, words
from .format import has_finished


def challenge_at(token: str) -> Contest:
    found = selectors.challenges().get(token=token)
    if found.is_closed and not found.ended_at:  # the sweeper may be a moment behind
        end_if_over(found.pk)
        found.refresh_from_db()
    return found


def _signature(challenge: Contest, *shown: object) -> str:
    """Of what a page shows, so that it is sent again only when that changes."""
    left = timeuntil(
        challenge.ends_by if challenge.is_closed else challenge.closes_at or challenge.ends_by
    )
    state = challenge.started_at, challenge.locked, challenge.is_closed, challenge.ended_at or left
    return signature_of((state, shown))


def _standing(request: HttpRequest, challenge: Contest) -> dict[str, Any]:
    me = viewer(request).player_id
    entry = selectors.entry_of(challenge, me)
    after = selectors.seen(challenge, entry)
    if after and "upto" in request.GET:  # a table's page asks for no more than it has shown
        after = min(after, number_in(request.GET, "upto"))
    hosting = bool(me) and me == challenge.host_id and not challenge.ended_at
    watches_the_race = hosting and challenge.racing
    shown = {
        "finished": bool(entry and has_finished(challenge, entry)),
        "board": None if after is None else selectors.board(challenge, me, after),
        "names": [] if after else selectors.names(challenge, me),
        "stalled": selectors.stalled(challenge) if watches_the_race else [],
        "askers": list(selectors.asking(challenge).values_list("pk", "asks_as")) if hosting else [],
    }
    return shown | {
        "challenge": challenge,
        "entry": entry,
        "hosting": hosting,
        "closing": challenge.is_closed and not challenge.ended_at,
        "signature": _signature(challenge, shown),
    }


def _about(request: HttpRequest, challenge: Contest) -> dict[str, Any]:
    path = reverse("daily") if challenge.day else challenge.get_absolute_url()
    return {
        "headline": words.headline(challenge),
        "pitch": words.pitch(challenge),
        "link": invite(path, origin(request)),
    }


def page(request: HttpRequest, challenge: Contest, form: EntryForm | None = None) -> HttpResponse:
    me = viewer(request)
    context = _standing(request, challenge) | _about(request, challenge)
    name = me.name or (made_up_name() if challenge.day else "")
    context |= {
        "form": form or EntryForm(initial={"name": name}),
        "rule_lines": rule_lines(challenge.terms.rules),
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
    was_asking = "asked" in request.GET  # a log-in may since have made them a member
    context |= result_context(request, challenge) | {
        "asking": selectors.asking(challenge).filter(player=me.player_id or 0).exists(),
        "turned_away": was_asking and not known_in(challenge.club_id, me.player_id).member,
        "boast": words.boast(done.balance, url) if done else "",
    }
    return render(request, "contests/challenge/page.html", context)


def _days_result(challenge: Contest, entry: Bankroll, url: str) -> dict[str, Any]:
    solved = solution(challenge.terms.rules, for_play=True)
    marks = daily.marks(challenge, entry, solved) if solved else ""
    return {
        "spread": daily.spread_of(challenge, entry),
        "par": par_of(challenge, entry, solved) if solved else None,
        "marks": marks,
        "clean": marks.count(daily.CLEAN),
        "boast": words.daily_boast(challenge, marks, url),
    }


@require_safe
def challenge(request: HttpRequest, token: str) -> HttpResponse:
    return page(request, challenge_at(token))


@require_safe
def todays(request: HttpRequest) -> HttpResponse:
    try:
        offered = daily_service.todays()
    except Refusal as refusal:
        return problem(request, 404, _("There is no daily challenge"), str(refusal))
    # Someone who finished before a restore keeps that result.
    done = daily.finished_on(daily_service.today(), viewer(request).player_id)
    return page(request, (done and done.table.contest) or offered)


@require_safe
def board(request: HttpRequest, token: str) -> HttpResponse:
    """Pages ask for this every few seconds."""
    found = challenge_at(token)
    if found.ended_at and "upto" not in request.GET:
        return HttpResponseClientRefresh()
    context = _standing(request, found)
    if already_shows(request, context["signature"]):
        return HttpResponse(status=204)
    part = "place" if "upto" in request.GET else "board"
    return render(request, f"contests/challenge/{part}.html", context)


@require_safe
def admission(request: HttpRequest, token: str) -> HttpResponse:
    """Someone who has asked to be let in polls this."""
    found, me = challenge_at(token), viewer(request).player_id
    if selectors.asking(found).filter(player=me or 0).exists():
        return HttpResponse(status=204)
    entry = selectors.entry_of(found, me)
    onward = entry.table.get_absolute_url() if entry else f"{found.get_absolute_url()}?asked"
    return HttpResponseClientRedirect(onward)


def screen(request: HttpRequest, found: Contest, *, replaced: bool) -> HttpResponse:
    """What a stranger would see, whoever's browser it is in."""
    as_no_one(request)
    racing = found.racing and found.started_at and not found.ended_at
    shown = {
        "board": selectors.board(found, None, selectors.slowest(found)) if racing else None,
        "awaited": [one.shown_name for one in selectors.awaited(found)] if racing else [],
        "names": selectors.names(found, None),
        "replaced": replaced,
        "reached_at": invite("/", origin(request)).url,  # which changes when friends are let in
    }
    signature = _signature(found, shown)
    if already_shows(request, signature):
        return HttpResponse(status=204)
    context = shown | {"challenge": found, "signature": signature}
    context |= _about(request, found) | result_context(request, found)
    return render(request, "contests/challenge/screen.html", context)


@require_safe
def compare(request: HttpRequest, token: str) -> HttpResponse:
    found, me = challenge_at(token), viewer(request).player_id
    entry = selectors.entry_of(found, me)
    if selectors.seen(found, entry) != found.length:
        advice = _("Then you can see what everyone did with the same hands.")
        return problem(request, 403, _("Play your own rounds first"), advice)
    number = min(number_in(request.GET, "round", least=1), found.length)
    coach = solution(found.terms.rules, for_play=True)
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
    found = challenge_at(token)
    if found.result_id:
        return results_json(ending_of(found).places, True)
    shown = _standing(request, found)["board"]
    return results_json(shown.lines if shown else [], bool(found.ended_at))


@require_safe
def proof(request: HttpRequest, token: str) -> HttpResponse:
    found = challenge_at(token)
    if not (data := selectors.proof_of(found, viewer(request).player_id)):
        return problem(
            request, 404, _("This challenge has not ended"), _("Its proof comes at the end.")
        )
    return JsonResponse(data, headers=saved_as(f"challenge-{found.public_id[:4]}.json"))
