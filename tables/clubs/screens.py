"""A television follows its club from game to game, by the link that it was first given."""

from collections.abc import Callable

from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from tables.common.replies import go_to
from tables.contests.challenges import views as challenges
from tables.contests.tournaments import views as tournaments
from tables.models import Contest, Table
from tables.play.viewer import viewer

from .selectors import club_of, is_replaced, leads_on, open_game

_SALT = "screen"


def screen_at(url: str, via: str) -> str:
    """A contest's own link leads a stranger nowhere, so its screen carries a pass."""
    return f"{url}screen/?{urlencode({'via': via})}" if url.startswith("/c/") else f"{url}screen/"


def pass_for(contest: Contest) -> str:
    return Signer(salt=_SALT).sign(contest.token)


def _follows(contest: Contest, via: str) -> bool:
    """`via` is one of the club's table tokens, or a pass from one of its contests."""
    club = club_of(contest)
    try:
        token = Signer(salt=_SALT).unsign(via)
        ours = club.contests.filter(token=token).exists()
    except BadSignature:
        token, ours = via, via.isascii() and via.isprintable()
        ours = ours and Table.objects.filter(token=via, club=club).exists()
    return ours and token not in club.replaced_links


@require_safe
def challenge_screen(request: HttpRequest, token: str) -> HttpResponse:
    return _screen(request, challenges.challenge_at(token), challenges.screen)


@require_safe
def tournament_screen(request: HttpRequest, token: str) -> HttpResponse:
    return _screen(request, tournaments.tournament_at(token), tournaments.screen)


def _screen(request: HttpRequest, found: Contest, own: Callable[..., HttpResponse]) -> HttpResponse:
    if not found.club_id:
        raise Http404
    replaced = is_replaced(found)
    if found.ended_at and not replaced and (playing := open_game(found.club_id)):
        by_a_member = leads_on(found, viewer(request).player_id)
        if by_a_member or _follows(found, request.GET.get("via", "")):
            return go_to(request, screen_at(playing.get_absolute_url(), pass_for(found)))
    return own(request, found, replaced=replaced)
