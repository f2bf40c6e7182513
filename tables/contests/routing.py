"""A challenge and a tournament share their addresses."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.accounts.identity import current_player
from tables.common.asking import ask_first, must_ask
from tables.common.refusals import Refusal, TooFast
from tables.common.replies import refused
from tables.common.routing import form_page, from_htmx
from tables.models import Contest

View = Callable[[HttpRequest, str], HttpResponse]
Page = Callable[[HttpRequest, Contest], HttpResponse]
Post = Callable[[HttpRequest, Contest], HttpResponse | None]


def by_kind(*, challenge: View, tournament: View) -> View:
    """A match comes here only if it began as a tournament, whose views then lead to its table."""

    def view(request: HttpRequest, token: str) -> HttpResponse:
        kind = Contest.objects.values_list("kind", flat=True).get(token=token)
        return (challenge if kind == "challenge" else tournament)(request, token)

    return view


def posted_from(page: Page, find: Callable[[str], Contest]) -> Callable[[Post], View]:
    """For posts that call one service, and go back to the contest's page."""

    def decorate(act: Post) -> View:
        @form_page
        @wraps(act)
        def view(request: HttpRequest, token: str) -> HttpResponse:
            contest = find(token)
            try:
                reply = act(request, contest) if request.method == "POST" else None
            except Refusal as refusal:
                if from_htmx(request):  # from one of its tables, which shows it as a toast
                    raise
                messages.error(request, str(refusal))
                reply = refused(page(request, find(token)), refusal.code)
                reply.status_code = 429 if isinstance(refusal, TooFast) else reply.status_code
            return reply or redirect(contest)

        return view

    return decorate


def must_ask_host(request: HttpRequest, contest: Contest) -> bool:
    """Anyone but the host is refused, with no question."""
    player = current_player(request)
    return must_ask(request) and player is not None and player.pk == contest.host_id


def ask_host(request: HttpRequest, contest: Contest, question: str, button: str) -> HttpResponse:
    return ask_first(request, question, button=button, back=contest.get_absolute_url())
