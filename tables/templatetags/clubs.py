"""What a club adds to a contest's page, which knows nothing of clubs itself."""

from typing import Any

from django import template

from tables.clubs import next_views, screens
from tables.clubs.claims.selectors import questions_for
from tables.models import Contest
from tables.play.viewer import viewer

register = template.Library()


@register.inclusion_tag("clubs/whats_next.html", takes_context=True)
def whats_next(context: template.RequestContext, contest: Contest) -> dict[str, Any]:
    return next_views.after_a_contest(context.request, contest)


@register.inclusion_tag("clubs/questions.html", takes_context=True)
def club_questions(context: template.RequestContext, contest: Contest) -> dict[str, Any]:
    asked = questions_for(viewer(context.request).player_id, contest.club_id)
    return {"it": asked, "request": context.request}


@register.simple_tag
def screen_url(contest: Contest) -> str:
    return screens.screen_at(contest.get_absolute_url(), screens.pass_for(contest))
