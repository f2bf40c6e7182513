from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tables.forms.new_table import NewTableForm
from tables.forms.next_table import NextTableForm
from tables.game.snapshot import snapshot
from tables.present.controls import controls
from tables.selectors import lobby
from tables.services import clubs, hosting, opening
from tables.services.refusals import Refusal

from .identity import current_player, player_or_guest, viewer
from .routing import form_page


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
    shown = controls(table, viewer(request), None)
    if shown.link and request.method == "POST":  # perhaps by this same form, posted twice
        return redirect(shown.link)
    if not player or not (shown.ready if table.closed else player.pk == table.host_id):
        return redirect("table", token)
    form = NextTableForm(request.POST if request.method == "POST" else None, table)
    if form.is_valid():
        try:
            if table.closed:
                return redirect(clubs.rematch(token, player=player, setup=form.setup))
            hosting.bring_everyone(token, player=player, setup=form.setup)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        if not table.closed and (successor := snapshot(token).successor):
            return redirect("table", successor)
    return render(request, "next_table.html", {"form": form, "token": token, "table": table})
