"""Words that the site itself stored in English. They are translated when shown."""

import re

from django.utils.translation import gettext_lazy, gettext_noop

from tables.words import Words, filled

COINS = "coins"  # the preset that keeps a personal best
NO_NAME = gettext_noop("Former player")
BOT_NAME = gettext_lazy("%(name)s (bot)")
_PRESETS = {
    "casino": (
        gettext_noop("Casino"),
        gettext_noop("The full game: six decks, doubles, splits and surrender."),
        gettext_noop("The standard game."),
    ),
    "european": (
        gettext_noop("European"),
        gettext_noop("No hole card, one split, and doubles only on 9 to 11."),
    ),
    "single_deck": (
        gettext_noop("Single deck"),
        gettext_noop("One deck, shuffled every round. A blackjack always wins."),
    ),
    "classic": (
        gettext_noop("Classic"),
        gettext_noop("Just hit or stand. Every win pays 3 to 2; go broke and it's over."),
    ),
    "vegas": (
        gettext_noop("Vegas 6:5"),
        gettext_noop(
            "Blackjack pays only 6 to 5, and the dealer hits soft 17. Side bets at open tables."
        ),
    ),
    "spanish": (
        gettext_noop("Spanish"),
        gettext_noop("No tens in the decks, but your 21 always wins, and some earn a bonus."),
    ),
    "free_bet": (
        gettext_noop("Free Bet"),
        gettext_noop("Most doubles and splits are free, but a dealer's 22 is a push."),
    ),
    COINS: (
        gettext_noop("Coins"),
        gettext_noop("50 chips, 10 a round, hit or stand. How long can you last?"),
    ),
}
# Blurbs that speak of chips or side bets, as they read where only the rules count.
_RULES_ONLY = {
    "classic": gettext_lazy("Just hit or stand. Every win pays 3 to 2."),
    "vegas": gettext_lazy("Blackjack pays only 6 to 5, and the dealer hits soft 17."),
    COINS: gettext_lazy("Just hit or stand. Every win pays 1 to 1."),
}


def rules_blurb(key: str, stored: str) -> Words:
    if key in _RULES_ONLY and stored in _PRESETS[key]:
        return _RULES_ONLY[key]
    return preset_words(key, stored)


def preset_words(key: str, stored: str) -> Words:
    """A preset's name or blurb. The operator's own words stay as they are."""
    return gettext_lazy(stored) if stored in _PRESETS.get(key, ()) else stored


def shown_name(label: str, bot: bool = False) -> Words:
    if bot:
        return filled(BOT_NAME, name=label)
    if former := re.fullmatch(r"Former player \((\d+)\)", label):
        return filled(gettext_lazy("Former player (%(number)s)"), number=former[1])
    return gettext_lazy("Former player") if label == NO_NAME else label
