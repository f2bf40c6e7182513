"""Words that the site itself stored in English. They are translated when shown."""

import re

from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from tables.words import Words, filled

COINS = "Coins"
NO_NAME = gettext_noop("Former player")
_PRESETS = {
    *(gettext_noop("Casino"), gettext_noop("European"), gettext_noop("Single deck")),
    *(gettext_noop("Classic"), gettext_noop("Coins")),
    gettext_noop("The standard game."),
    gettext_noop("The full game: six decks, doubles, splits and surrender."),
    gettext_noop("No hole card, one split, and doubles only on 9 to 11."),
    gettext_noop("One deck, shuffled every round. A blackjack always wins."),
    gettext_noop("Just hit or stand. Every win pays 3 to 2; go broke and it's over."),
    gettext_noop("50 chips, 10 a round, hit or stand. How long can you last?"),
}


def _game_words(stored: str) -> str:
    preset = stored.removesuffix(", house rules")
    words = _(preset) if preset in _PRESETS else preset
    return words if preset == stored else _("%(game)s, house rules") % {"game": words}


game_words = lazy(_game_words, str)


def shown_name(label: str) -> Words:
    if label.endswith(" (bot)"):
        return filled(gettext_lazy("%(name)s (bot)"), name=label.removesuffix(" (bot)"))
    if former := re.fullmatch(r"Former player \((\d+)\)", label):
        return filled(gettext_lazy("Former player (%(number)s)"), number=former[1])
    return gettext_lazy("Former player") if label == NO_NAME else label
