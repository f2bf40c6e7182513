from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import current_player, origin
from tables.coach import grades
from tables.coach.solutions import solution
from tables.common.fields import number_in
from tables.common.invites import invite
from tables.common.refusals import Refusal
from tables.common.replies import saved_as
from tables.common.routing import Pool, runs_in
from tables.models import Player, Round, Table
from tables.models.names import name_key
from tables.play.privacy import is_private, not_yours
from tables.play.snapshot import snapshot
from tables.play.viewer import viewer

from . import downloads, replays, selectors, spreadsheet
from .forms import SessionFilter
from .matches import has_a_review, matches_of, wins_of
from .people import History, people_of
from .winnings import lifetime_chart


def _history(request: HttpRequest) -> History:
    """`?person=NAME` narrows it to one of a shared device's people."""
    player = current_player(request)
    if not (name := request.GET.get("person", "").strip()):
        return History(player or Player())
    person = people_of(player).get(name_key(name)) if player else None
    if not (player and person):
        raise Refusal(_("No one has shared this device under that name."), code="no_such_name")
    return History(player, person)


@require_safe
def sessions(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player:
        return render(request, "history/sessions.html")
    try:
        history = _history(request)
    except Refusal as refusal:  # as after a change of name
        messages.error(request, str(refusal))
        return redirect("history")
    form = SessionFilter(request.GET, selectors.tables_played(history))
    chosen = form.cleaned_data if form.is_valid() else {"since": None, "until": None}
    context = {
        "player": player,
        "people": people_of(player).values(),
        "person": history.person,
        "only_theirs": f"?{urlencode({'person': history.person.name})}" if history.person else "",
        "totals": history.totals,
        "wins": wins_of(history),
        "form": form,
        "page": selectors.sessions(history, page=number_in(request.GET, "page", least=1), **chosen),
        "chart": lifetime_chart(history),
        "accuracy": selectors.accuracy_over_time(history),
        "matches": matches_of(history),
    }
    return render(request, "history/sessions.html", context)


@require_safe
def session(request: HttpRequest, public_id: str) -> HttpResponse:
    player = current_player(request)
    if not player:
        raise Http404
    sitting = get_object_or_404(
        player.sittings.select_related("bankroll__table"), public_id=public_id
    )
    coach = solution(sitting.bankroll.table.rules) if sitting.rounds else None
    context = {
        "report": grades.report_card(coach, sitting) if coach else None,
        "summary": sitting,
        "table": sitting.bankroll.table,
        "in_a_heat": bool(sitting.bankroll.table.heat),
        "has_a_review": has_a_review(sitting.bankroll.table),
        "companions": selectors.companions(sitting),
        "chart": selectors.session_chart(sitting),
        "page": selectors.session_rounds(sitting, number_in(request.GET, "page", least=1), coach),
    }
    return render(request, "history/session.html", context)


@require_safe
def summary(request: HttpRequest, token: str) -> HttpResponse:
    player = current_player(request)
    sittings = selectors.last_sittings(player, token) if player else []
    if not sittings:
        return redirect("table", token)
    unsettled = any(sitting.bankroll.stake for sitting in sittings)
    now = snapshot(token)
    table = now.public
    barred = viewer(request).at(now).access(table).to_return()
    coach = solution(table.rules)
    context = {
        "token": token,
        "sittings": sittings,
        "reports": [(each, coach and grades.report_card(coach, each)) for each in sittings],
        "in_a_heat": bool(sittings[0].bankroll.table.heat),
        "unsettled": unsettled,
        "barred": barred,
    }
    return render(request, "history/summary.html", context)


@require_safe
def table_history(request: HttpRequest, token: str) -> HttpResponse:
    table = get_object_or_404(Table.objects.select_related("round"), token=token)
    standings, chart = selectors.table_standings(table)
    page = selectors.table_rounds(table, number_in(request.GET, "page", least=1))
    context = {"table": table, "standings": standings, "chart": chart, "page": page}
    return render(request, "history/table.html", context)


@require_safe
def round_(request: HttpRequest, public_id: str) -> HttpResponse:
    row = get_object_or_404(
        Round.objects.select_related("table"), public_id=public_id, settled_at__isnull=False
    )
    if is_private(row.table.token, viewer(request).player_id):
        return not_yours(request)
    scene = replays.scene(row, number_in(request.GET, "step", least=1))
    context = {
        "scene": scene,
        "dealt_at": row.dealt_at,
        "link": invite(request.path, origin(request)),
    }
    return render(request, "history/replay.html", context)


@runs_in(Pool.DOWNLOADS)
@require_safe
def hands_csv(request: HttpRequest) -> StreamingHttpResponse:
    rows = downloads.hands_csv(_history(request), timezone.get_current_timezone())
    return StreamingHttpResponse(
        rows, "text/csv; charset=utf-8", headers=saved_as("blackjack-hands.csv")
    )


@runs_in(Pool.DOWNLOADS)
@require_safe
def hands_xlsx(request: HttpRequest) -> FileResponse:
    book = spreadsheet.hands_xlsx(_history(request), timezone.get_current_timezone())
    return FileResponse(
        book, as_attachment=True, filename="blackjack-hands.xlsx", content_type=spreadsheet.TYPE
    )


@runs_in(Pool.DOWNLOADS)
@require_safe
def round_records(request: HttpRequest) -> StreamingHttpResponse:
    records = downloads.round_records(_history(request))
    return StreamingHttpResponse(
        records, "application/x-ndjson", headers=saved_as("blackjack-rounds.jsonl")
    )
