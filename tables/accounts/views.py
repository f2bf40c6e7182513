"""A username and password are optional. The player's cookie is the identity either way, and
Django's auth checks the password."""

import re

from django.contrib import messages
from django.contrib.auth import user_logged_in
from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_POST

from tables.backends import password_checks
from tables.common import rates
from tables.common.errors import problem
from tables.common.invites import invite
from tables.common.replies import cookie_flags, is_local_path
from tables.common.routing import form_page, posted
from tables.models import Bankroll, Player
from tables.models.names import cut_to_fit

from . import merging, services
from .forms import DeleteForm, LogInForm, NameForm, NewPasswordForm, RegisterForm
from .identity import (
    COOKIE_LIFE,
    become,
    browser_key,
    current_player,
    new_key,
    origin,
    player_or_guest,
)
from .owner import OWNER_COOKIE, owners_proof, use_link
from .pasted_link import LinkForm
from .selectors import (
    days_in_backups,
    guest_set_aside,
    handover_from,
    is_owners,
    player_with,
    valid_handovers,
)


def _ask(request: HttpRequest, template: str, form: BaseForm, **more: object) -> HttpResponse:
    form.label_suffix = ""
    set_aside = guest_set_aside(browser_key(request))
    context = {"form": form, "player": current_player(request), "set_aside": set_aside}
    return render(request, f"accounts/{template}.html", context | more)


def _keys(request: HttpRequest, once: str = "") -> dict[str, str]:
    return {"old_key": browser_key(request), "new_key": new_key(request, once)}


def _arrive(request: HttpRequest, player: Player, key: str) -> None:
    visitor = current_player(request)
    guests = Player.objects.filter(user=None, deleted=False).exclude(pk=player.pk)
    if visitor and guests.filter(pk=visitor.pk).exists():
        news = _(
            "What %(name)s played in this browser is kept apart, because of a ban, mute or "
            "removal, and this browser has left their seats. Logging out goes back to them."
        )
        messages.info(request, news % {"name": visitor.name})
    become(request, player, key)


def _done(request: HttpRequest, news: str, route: str = "account") -> HttpResponse:
    messages.success(request, news)
    return redirect(route)


@form_page
def account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player:
        return redirect("log_in")
    form = NameForm(posted(request), initial={"name": player.name})
    if form.is_valid():
        services.set_name(player=player, name=form.cleaned_data["name"])
        return _done(request, _("Your name is changed."))
    return _ask(request, "account", form)


@sensitive_post_parameters()
@form_page
def register(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and player.user_id:
        return redirect("account")
    if request.method == "POST":
        rates.count_all(password_checks(request))
    form = RegisterForm(posted(request))
    if form.is_valid():
        user = form.save(commit=False)
        services.register(player=player_or_guest(request, cut_to_fit(user.username)), user=user)
        back = request.GET.get("next", "")
        route = back if re.fullmatch(r"/(t|c|result)/[a-z0-9]+/", back) else "account"
        return _done(request, _("Your history is now kept under your username."), route)
    if player and Player.objects.filter(pk=player.pk, user__isnull=False).exists():
        return redirect("account")  # the name was taken by this same form, posted twice
    return _ask(request, "register", form)


@sensitive_post_parameters()
@form_page
def log_in(request: HttpRequest) -> HttpResponse:
    form = LogInForm(request, posted(request))  # the backend counts each try
    if form.is_valid():
        user = form.get_user()
        assert isinstance(user, User)
        visitor, keys = current_player(request), _keys(request)
        _arrive(request, *services.log_in(user=user, visitor=visitor, **keys))
        user_logged_in.send(User, request=request, user=user)
        if is_local_path(back := request.GET.get("next", "")):
            return redirect(back)
        return _done(request, _("You are logged in."), "history")
    return _ask(request, "log_in", form)


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    # A guest would have no way back in.
    if player and (player.user_id or guest_set_aside(browser_key(request))):
        services.log_out(key=browser_key(request))
        if guest := player_with(browser_key(request)):
            return _done(
                request,
                _("You are logged out, and are the guest %(name)s again.") % {"name": guest.name},
                "home",
            )
        become(request, None, "")
    return _done(request, _("You are logged out."), "home")


@sensitive_post_parameters()
@form_page
def password(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player or not player.user:
        return redirect("log_in")
    if request.method == "POST":  # by the player, whom no stranger can hold up
        rates.count(rates.LOG_INS, player.public_id)
    form = NewPasswordForm(player.user, posted(request))
    if form.is_valid():
        form.save(commit=False)
        key = services.change_password(player=player, user=player.user, **_keys(request))
        become(request, player, key)
        return _done(
            request, _("Your password is changed, and your other browsers are logged out.")
        )
    return _ask(request, "password", form)


@form_page
def delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player:
        return redirect("home")
    form = DeleteForm(posted(request))
    if form.is_valid():
        if player.user and player.user.is_staff:
            messages.info(request, _("Your log-in stays, since the admin needs it."))
        services.delete(player=player)
        become(request, None, "")
        return _done(request, _("Your player is deleted."), "home")
    return _ask(request, "delete", form, backup_days=days_in_backups())


def _last_seated(player: Player) -> Bankroll | None:
    return player.bankrolls.filter(seat__isnull=False).order_by("seat__acted_at").last()


@form_page
def carry_start(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and request.method == "POST":
        key = services.start_handover(player=player, browser_key=browser_key(request))
        if "once" in request.POST:  # from a browser, whose Back cannot return to a post's reply
            return redirect("carry_start")
    else:
        key = handover_from(browser_key(request))
    if not player or not key:
        return redirect("account")
    link = invite(reverse("carry", args=[key]), origin(request))
    context = {"link": link, "seated": _last_seated(player)}
    return render(request, "accounts/carry_start.html", context)


@form_page
def carry(request: HttpRequest, key: str) -> HttpResponse:
    visitor, keys = current_player(request), _keys(request, once=key)
    if request.method == "POST":
        player, device_key = services.finish_handover(key=key, visitor=visitor, **keys)
        _arrive(request, player, device_key)
        seated = _last_seated(player)
        return redirect(seated.table if seated else "history")
    if handover := valid_handovers(key, keys["new_key"]).first():
        apart = visitor and merging.would_share_a_penalty(visitor, handover.player)
        context = {"player": handover.player, "visitor": visitor, "apart": apart}
        return render(request, "accounts/carry.html", context)
    advice = _("It works once, for ten minutes. Make a new one on your other device.")
    return problem(request, 404, _("This link has run out"), advice)


@require_GET
def owner(request: HttpRequest, key: str) -> HttpResponse:
    visitor, response = current_player(request), redirect("home")
    if arrived := use_link(key=key, visitor=visitor, browser_key=browser_key(request)):
        _arrive(request, *arrived)
        response.set_cookie(OWNER_COOKIE, owners_proof(), COOKIE_LIFE, **cookie_flags())
    elif not is_owners(browser_key(request)):
        advice = _("It works once, for ten minutes. Start the site again for a new one.")
        return problem(request, 404, _("This link has run out"), advice)
    return response


@form_page
def open_link(request: HttpRequest) -> HttpResponse:
    """For an app on a phone's home screen, which has no address bar."""
    form = LinkForm(posted(request))
    return redirect(form.cleaned_data["link"]) if form.is_valid() else _ask(request, "open", form)
