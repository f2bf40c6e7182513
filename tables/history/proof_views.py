from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.common.errors import problem
from tables.common.fields import number_in
from tables.common.replies import saved_as
from tables.models import Table

from .shoes import proof_of, shoes_of


@require_safe
def shoes(request: HttpRequest, token: str) -> HttpResponse:
    table = get_object_or_404(Table, token=token)
    if table.contest and table.shared_seeds:
        return redirect(f"{table.contest.get_absolute_url()}#fair")
    page = shoes_of(table, number_in(request.GET, "page", least=1))
    return render(request, "history/shoes.html", {"table": table, "page": page})


@require_safe
def proof(request: HttpRequest, token: str, number: int) -> HttpResponse:
    table = get_object_or_404(Table, token=token)
    reply: HttpResponse
    if found := proof_of(table, number):
        table.refresh_from_db(fields=["restart"])  # it must be no older than the proof
        reply = JsonResponse(found, headers=saved_as(f"shoe-{table.code}-{number}.json"))
    else:
        reply = problem(
            request, 404, _("Those cards are still in use"), _("Their proof comes at the shuffle.")
        )
    reply["X-Restart"] = table.restart
    return reply
