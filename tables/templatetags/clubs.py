"""What a club adds to a challenge's page, which knows nothing of clubs itself."""

from typing import Any

from django import template

from tables.clubs import next_views, screens
from tables.clubs.claims.selectors import questions_for
from tables.models import Contest
from tables.play.viewer import viewer

register = template.Library()


@register.inclusion_tag("clubs/whats_next.html", takes_context=True)
def whats_next(context: template.RequestContext, challenge: Contest) -> dict[str, Any]:
    return next_views.from_a_challenge(context.request, challenge)


@register.inclusion_tag("clubs/questions.html", takes_context=True)
def club_questions(context: template.RequestContext, challenge: Contest) -> dict[str, Any]:
    asked = questions_for(viewer(context.request).player_id, challenge.club_id)
    return {"it": asked, "request": context.request}


@register.simple_tag
def screen_url(challenge: Contest) -> str:
    return screens.screen_at(challenge.get_absolute_url(), screens.pass_for(challenge))
