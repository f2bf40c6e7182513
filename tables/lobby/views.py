from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.accounts.identity import COOKIE_LIFE, current_player, player_or_guest
from tables.accounts.site_cookies import CHOICES
from tables.clubs import next_game, one_tap
from tables.clubs.claims.selectors import questions_for
from tables.clubs.forms import STAKES, NewTableForm
from tables.common.refusals import Refusal
from tables.common.replies import cookie_flags
from tables.common.routing import form_page, posted
from tables.contests.daily import selectors
from tables.contests.daily.services import length_today, today
from tables.contests.kinds import KINDS
from tables.contests.matches import against_bots
from tables.contests.matches.format import MatchFormat
from tables.models import SiteProfile
from tables.models.stored_words import COINS
from tables.play.services.bots import level_named
from tables.play.viewer import viewer
from tables.words.made_up_names import made_up_name

from . import selectors as lobby


def _remembered(request: HttpRequest) -> dict[str, str]:
    """Less whatever the site no longer allows."""
    choices = QueryDict(request.get_signed_cookie(CHOICES, "") or "").dict()
    refused = set(NewTableForm(choices).errors if choices else ())
    if "preset" in refused:  # the stakes went with it
        refused.update(STAKES)
    return {name: text for name, text in choices.items() if name not in refused}


def _create(request: HttpRequest, form: NewTableForm) -> HttpResponse:
    name = form.cleaned_data["name"]
    host, title = player_or_guest(request, name), form.cleaned_data["title"]
    game = next_game.first_game(host=host, name=name, setup=form.setup, title=title)
    response = redirect(game.get_absolute_url())
    choices = urlencode(form.choices_made)
    response.set_signed_cookie(CHOICES, choices, max_age=COOKIE_LIFE, **cookie_flags())
    return response


@form_page
def home(request: HttpRequest) -> HttpResponse:
    initial = {"format": MatchFormat.name} | _remembered(request) | {"name": viewer(request).name}
    if request.GET.get("format") in KINDS:
        initial["format"] = request.GET["format"]
    form = NewTableForm(posted(request), initial=initial)
    if form.is_valid():
        try:
            return _create(request, form)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    player = current_player(request)
    context = {
        "form": form,
        "player": player,
        "questions": questions_for(player.pk if player else None),
        "games": lobby.my_games(player),
        "habit": None
        if form.limits.no_daily
        else selectors.habit_of(player.pk if player else None, today()),
        "daily_rounds": length_today(form.limits),
        "record": against_bots.record_of(player.pk)
        if player and not against_bots.in_progress(player.pk)
        else None,
        "coins": COINS,
        "longest": lobby.longest_at_coins(player),
    }
    return render(request, "lobby/home.html", context)


@form_page
def play_now(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    way, named = request.POST.get("format") or "table", request.POST.get("level")
    if way not in ("table", "match"):
        raise Refusal(_("Only a table or a match can be started in one tap."), code="bad_format")
    level = level_named(named) if named and way == "match" else None
    player = player_or_guest(request, made_up_name())
    usual = NewTableForm({"name": made_up_name()})  # with nothing chosen
    usual.is_valid()
    if way == "match":
        return redirect(one_tap.play_bots(player=player, usual=usual.setup, level=level))
    return redirect(one_tap.play_now(player=player, setup=usual.setup))


@require_safe
def best(request: HttpRequest) -> HttpResponse:
    longest = lobby.longest_at_coins(current_player(request))
    return render(request, "parts/longest.html", {"longest": longest})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """So that the site can be added to a phone's home screen."""
    icons = [
        {
            "src": static(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {"name": SiteProfile.current().name or _("Blackjack"), "start_url": "/", "icons": icons}
    app["display"] = "minimal-ui"  # an iPhone gives a "standalone" app cookies of its own
    colours = dict.fromkeys(("background_color", "theme_color"), "#0c1412")
    return JsonResponse(app | colours, content_type="application/manifest+json")
