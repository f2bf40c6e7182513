"""Posts from a challenge's page. Each calls one service, and goes back to the page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tables.accounts.forms import EntryForm
from tables.accounts.identity import current_player, player_or_guest
from tables.common.fields import number_in
from tables.contests.routing import ask_host, must_ask_host, posted_from
from tables.models import Contest

from . import entering, services, words
from .selectors import challenges, entrants, entry_of
from .views import page

post = posted_from(page, lambda token: challenges().get(token=token))


@post
def enter(request: HttpRequest, challenge: Contest) -> HttpResponse | None:
    form = EntryForm(request.POST)
    if not form.is_valid():
        return page(request, challenge, form)
    name = form.cleaned_data["name"]
    player = player_or_guest(request, name)
    table = entering.enter(challenge.token, player=player, name=name)
    has_to_say_go = player.pk == challenge.host_id and not challenge.started_at
    return redirect(table) if table and not has_to_say_go else None


@post
def let_in(request: HttpRequest, challenge: Contest) -> None:
    asker, yes = number_in(request.POST, "member"), "no" not in request.POST
    entering.answer(challenge.token, player=current_player(request), member_id=asker, let_in=yes)


@post
def start(request: HttpRequest, challenge: Contest) -> HttpResponse | None:
    services.start(challenge.token, player=current_player(request))
    entry = entry_of(challenge, challenge.host_id)
    return redirect(entry.table) if entry else None


@post
def close(request: HttpRequest, challenge: Contest) -> HttpResponse | None:
    if must_ask_host(request, challenge):
        return ask_host(request, challenge, words.before_closing(challenge), _("Close challenge"))
    services.close(challenge.token, player=current_player(request))
    return None


@post
def lock(request: HttpRequest, challenge: Contest) -> HttpResponse | None:
    locked, racing, player = "on" in request.POST, "race" in request.POST, current_player(request)
    if (locked or racing) and must_ask_host(request, challenge):
        question = words.before_locking(challenge, racing=racing)
        button = _("Lock and show the race") if racing else _("Lock to newcomers")
        return ask_host(request, challenge, question, button)
    services.lock(challenge.token, player=player, locked=locked, racing=racing)
    return None


@post
def drop(request: HttpRequest, challenge: Contest) -> HttpResponse | None:
    chosen = number_in(request.POST, "entrant")
    if must_ask_host(request, challenge) and (
        entry := entrants(challenge).filter(pk=chosen).first()
    ):
        return ask_host(request, challenge, words.before_dropping(entry), _("Drop from the race"))
    services.drop(challenge.token, player=current_player(request), bankroll_id=chosen)
    return None
