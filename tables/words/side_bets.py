"""Side bets, in words for a page."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.engine.state import SideStake

from . import Words
from .numbers import figure

NAMES = {
    "pairs": gettext_lazy("Pairs"),
    "three_card": gettext_lazy("Three cards"),
    "dealer_bust": gettext_lazy("Dealer bust"),
}
LINES: dict[str, tuple[Words, ...]] = {
    "pairs": (
        gettext_lazy("A pair in one suit"),
        gettext_lazy("A pair in one colour"),
        gettext_lazy("A red and black pair"),
    ),
    "three_card": (
        gettext_lazy("Three of a kind in one suit"),
        gettext_lazy("A straight flush"),
        gettext_lazy("Three of a kind"),
        gettext_lazy("A straight"),
        gettext_lazy("A flush"),
    ),
    "dealer_bust": (
        gettext_lazy("A bust with 3 cards"),
        gettext_lazy("A bust with 4 cards"),
        gettext_lazy("A bust with 5 cards"),
        gettext_lazy("A bust with 6 cards"),
        gettext_lazy("A bust with 7 cards"),
        gettext_lazy("A bust with 8 or more cards"),
    ),
}


def why_it_won(side: SideStake) -> str:
    assert side.line is not None
    values = {"cards": LINES[side.key][side.line], "odds": figure(side.net // side.stake)}
    return _("%(cards)s pays %(odds)s to 1") % values
