"""Side bets, in words for a page."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tables.engine.rules import Rules
from tables.engine.state import SideStake
from tables.odds.side_bets import house_edges, line_chances

from . import Words
from .numbers import figure, percent

NAMES = {
    "pairs": gettext_lazy("Pairs"),
    "three_card": gettext_lazy("Three cards"),
    "dealer_bust": gettext_lazy("Dealer bust"),
}
_ABOUT = {
    "pairs": gettext_lazy("Your first two cards have the same rank."),
    "three_card": gettext_lazy(
        "Your first two cards and the dealer's first make a poker hand: "
        "a straight is three in a row, and a flush is three of one suit."
    ),
    "dealer_bust": gettext_lazy("The dealer goes over 21. The more cards, the more it pays."),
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


class Offer(NamedTuple):
    key: str
    name: Words
    about: Words
    cost: str
    edge: str
    lines: list[tuple[Words, str]]  # the cards, and their odds to 1


def offers(rules: Rules) -> list[Offer]:
    """Leaves out a line that the shoe cannot deal, such as two of a card from one deck."""
    edges, found = house_edges(rules), []
    for key, pays in rules.side_bets:
        every = zip(LINES[key], pays, line_chances(rules, key), strict=True)
        lines = [(cards, figure(odds)) for cards, odds, chance in every if chance]
        edge = edges[key]
        found.append(Offer(key, NAMES[key], _ABOUT[key], cost(edge), percent(edge, ".2f"), lines))
    return found


def cost(edge: float) -> str:
    count = round(abs(edge))
    if not count:
        return _("about breaks even")
    if edge > 0:
        words = ngettext("loses %(count)s chip in 100", "loses %(count)s chips in 100", count)
    else:
        words = ngettext("wins %(count)s chip in 100", "wins %(count)s chips in 100", count)
    return words % {"count": figure(count)}


def why_it_won(side: SideStake) -> str:
    assert side.line is not None
    values = {"cards": LINES[side.key][side.line], "odds": figure(side.net // side.stake)}
    return _("%(cards)s pays %(odds)s to 1") % values
