"""What a challenge's page, its link preview and a message about it say."""

from django.template.defaultfilters import date
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.models import Bankroll, Contest
from tables.models.names import isolated
from tables.words.numbers import figure, show

from .selectors import all_finished, entrants, entry_of


def headline(challenge: Contest) -> str:
    if challenge.day:
        return _("The daily blackjack challenge")
    return _("%(name)s challenges you at blackjack") % {"name": challenge.shown_host}


def pitch(challenge: Contest) -> str:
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


def daily_boast(challenge: Contest, marks: str, url: str) -> str:
    """With no chips in it, which would tell how the cards fall."""
    day = date(challenge.day, _("j M Y"))
    return _("Blackjack, %(day)s %(marks)s %(url)s") % {"day": day, "marks": marks, "url": url}


def before_closing(challenge: Contest) -> str:
    if not (challenge.started_at and entrants(challenge).exists()):
        return _("No card has been dealt, so the challenge will end now, with no winner.")
    if all_finished(challenge):
        return _("Everyone who entered has finished, so the challenge will end now.")
    return _("No one else can enter, and anyone unfinished gets five more minutes.")


def before_dropping(entry: Bankroll) -> str:
    words = _("%(name)s stops playing now, and is placed below everyone who finishes.")
    return words % {"name": isolated(entry.shown_name)}


def before_locking(challenge: Contest, *, racing: bool) -> str:
    entered = entry_of(challenge, challenge.host_id)
    ends = entrants(challenge).exists() and all_finished(challenge)
    consequences = [
        (not racing, _("No one else can enter while it is locked.")),
        (racing, _("No one else can enter, and it cannot be unlocked.")),
        (racing and not entered, _("You have not entered, so you will not be able to play.")),
        (ends, _("Everyone who entered has finished, so the challenge will end now.")),
        (not ends, _("It will end as soon as everyone who entered has finished.")),
    ]
    return " ".join(words for applies, words in consequences if applies)
