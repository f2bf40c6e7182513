from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.accounts.identity import COOKIE_LIFE, current_player
from tables.accounts.passphrase.selectors import lets_in
from tables.accounts.selectors import days_in_backups
from tables.upkeep import cleanup


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    """Anyone may read what is kept before they come in. But a site with a passphrase is someone's
    private one, so who they are and what they announce is only for those who have."""
    player = current_player(request)
    context = {
        "player": player,
        "let_in": bool(player) or lets_in(None, request.COOKIES),
        "unused_days": cleanup.KEPT.days,
        "cookie_days": COOKIE_LIFE.days,
        "backup_days": days_in_backups(),
    }
    return render(request, "site/about.html", context)
