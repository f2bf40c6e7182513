"""What a challenge's page, its link preview and a message about it say."""

from django.template.defaultfilters import date
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.models import Challenge
from tables.words.numbers import figure, show


def headline(challenge: Challenge) -> str:
    if challenge.day:
        return _("The daily blackjack challenge")
    return _("%(name)s challenges you at blackjack") % {"name": challenge.shown_host}


def pitch(challenge: Challenge) -> str:
    return ngettext(
        "%(count)s round, with the same cards for everyone. Most chips wins.",
        "%(count)s rounds, with the same cards for everyone. Most chips wins.",
        challenge.length,
    ) % {"count": figure(challenge.length)}


def boast(held: int, url: str) -> str:
    return _("I finished with %(chips)s chips. Beat my score: %(url)s") % {
        "chips": show(held),
        "url": url,
    }


def daily_boast(challenge: Challenge, marks: str, url: str) -> str:
    """With no chips in it, which would tell how the cards fall."""
    day = date(challenge.day, _("j M Y"))
    return _("Blackjack, %(day)s %(marks)s %(url)s") % {"day": day, "marks": marks, "url": url}
