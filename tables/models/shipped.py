"""Words that the site itself stored in English. They are translated when shown."""

import re

from tables.phrases import _

COINS = "Coins"  # the preset that keeps a personal best
NO_NAME = _("Former player")
_PRESETS: dict[str, str] = {
    words: words
    for words in (
        *(_("Casino"), _("European"), _("Single deck"), _("Classic"), _("Coins")),
        _("The standard game."),
        _("The full game: six decks, doubles, splits and surrender."),
        _("No hole card, one split, and doubles only on 9 to 11."),
        _("One deck, shuffled every round. A blackjack always wins."),
        _("Just hit or stand. Every win pays 3 to 2; go broke and it's over."),
        _("50 chips, 10 a round, hit or stand. How long can you last?"),
    )
}


def game_words(stored: str) -> str:
    """A preset's name or blurb, or a table's name. The operator's own words stay as they are."""
    preset = stored.removesuffix(", house rules")
    words = _PRESETS.get(preset, preset)
    return words if preset == stored else _("%(game)s, house rules", game=words)


def shown_name(label: str) -> str:
    if label.endswith(" (bot)"):
        return _("%(name)s (bot)", name=label.removesuffix(" (bot)"))
    if former := re.fullmatch(r"Former player \((\d+)\)", label):
        return _("Former player (%(number)s)", number=former[1])
    return NO_NAME if label == NO_NAME else label
