from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from tables.forms.new_table import NewTableForm
from tables.selectors import lobby
from tables.selectors.snapshot import snapshot
from tables.services import hosting, opening
from tables.services.refusals import Refusal

from .identity import current_player, player_or_guest

form_page = require_http_methods(["GET", "HEAD", "POST"])


def _form(request: HttpRequest) -> NewTableForm:
    player = current_player(request)
    data = request.POST if request.method == "POST" else None
    return NewTableForm(data, initial={"name": player.name if player else ""})


@form_page
def home(request: HttpRequest) -> HttpResponse:
    form = _form(request)
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            host = player_or_guest(request, name)
            return redirect(opening.create_table(host=host, name=name, setup=form.setup))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    tables = lobby.my_tables(current_player(request))
    return render(request, "home.html", {"form": form, "tables": tables})


@form_page
def next_table(request: HttpRequest, token: str) -> HttpResponse:
    table, player = snapshot(token), current_player(request)
    if table.closed or not player or player.pk != table.host_id:
        return redirect("table", token)
    form = _form(request)
    del form.fields["name"]
    form.initial.update(seats=table.limits.seat_count, level=table.level)
    if form.is_valid():
        try:
            moved = hosting.bring_everyone(token, player=player, setup=form.setup)
            return redirect("table", moved.successor)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "next_table.html", {"form": form, "token": token})


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", {"presets": lobby.presets_explained()})
