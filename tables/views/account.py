"""A username and password are optional. The player's cookie is the identity either way, and
Django's auth checks the password."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import user_logged_in
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tables.forms.account import DeleteForm, NameForm
from tables.selectors import lobby
from tables.selectors.invites import invite
from tables.selectors.players import COOKIE, valid_handovers
from tables.services import players, rates

from .errors import problem
from .home import form_page
from .identity import become, client, current_player, origin, player_or_guest


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _with_password(request: HttpRequest) -> Any:
    """Hashing a password is slow on purpose, so each try is counted."""
    if request.method == "POST":
        rates.count(rates.LOG_INS, client(request))
    return _posted(request)


def _ask(request: HttpRequest, template: str, form: BaseForm) -> HttpResponse:
    form.label_suffix = ""
    context = {"form": form, "player": current_player(request)}
    return render(request, f"account/{template}.html", context)


def _done(request: HttpRequest, news: str, route: str = "account") -> HttpResponse:
    messages.success(request, news)
    return redirect(route)


@form_page
def account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player:
        return redirect("log_in")
    form = NameForm(_posted(request), initial={"name": player.name})
    if form.is_valid():
        players.set_name(player=player, name=form.cleaned_data["name"])
        return _done(request, "Your name is changed.")
    return _ask(request, "account", form)


@sensitive_post_parameters()
@form_page
def register(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and player.user_id:
        return redirect("account")
    form: UserCreationForm[User] = UserCreationForm(_with_password(request))
    if form.is_valid():
        user = form.save(commit=False)
        players.register(player=player_or_guest(request, user.username[:24]), user=user)
        return _done(request, "Your history is now kept under your username.")
    return _ask(request, "register", form)


@sensitive_post_parameters()
@form_page
def log_in(request: HttpRequest) -> HttpResponse:
    form = AuthenticationForm(request, _with_password(request))
    if form.is_valid():
        user = form.get_user()
        assert isinstance(user, User)
        become(request, *players.log_in(user=user, visitor=current_player(request)))
        user_logged_in.send(User, request=request, user=user)
        return _done(request, "You are logged in.", "history")
    return _ask(request, "log_in", form)


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and player.user_id:  # a guest would have no way back in
        players.log_out(key=request.COOKIES[COOKIE])
        become(request, None, "")
    return _done(request, "You are logged out.", "home")


@sensitive_post_parameters()
@form_page
def password(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player or not player.user:
        return redirect("log_in")
    form = PasswordChangeForm(player.user, _with_password(request))
    if form.is_valid():
        form.save(commit=False)
        become(request, player, players.change_password(player=player, user=player.user))
        return _done(request, "Your password is changed, and your other browsers are logged out.")
    return _ask(request, "password", form)


@form_page
def delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player:
        return redirect("home")
    form = DeleteForm(_posted(request))
    if form.is_valid():
        players.delete(player=player)
        become(request, None, "")
        return _done(request, "Your player is deleted.", "home")
    return _ask(request, "delete", form)


@form_page
def carry_start(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player or request.method != "POST":
        return redirect("account")
    path = reverse("carry", args=[players.start_handover(player=player)])
    context = {"link": invite(path, origin(request)), "tables": lobby.my_tables(player)}
    return render(request, "account/carry_start.html", context)


@form_page
def carry(request: HttpRequest, key: str) -> HttpResponse:
    visitor = current_player(request)
    if request.method == "POST":
        player, device_key = players.finish_handover(key=key, visitor=visitor)
        become(request, player, device_key)
        seated = player.bankrolls.filter(seat__isnull=False).order_by("seat__acted_at").last()
        return redirect(seated.table if seated else "history")
    if handover := valid_handovers(key).first():
        return render(
            request, "account/carry.html", {"player": handover.player, "visitor": visitor}
        )
    advice = "It works once, for ten minutes. Make a new one on your other device."
    return problem(request, 404, "This link has run out", advice)
