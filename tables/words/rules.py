"""Rules, in words for a page."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.odds.decisions import takes_even_money

from .numbers import figure, percent
from .side_bets import NAMES


def _odds(ratio: str) -> str:
    won, risked = ratio.split(":")
    return _("%(won)s to %(risked)s") % {"won": won, "risked": risked}


class Lettering(NamedTuple):
    """The two lines on the felt."""

    large: str
    small: str


def lettering(rules: Rules) -> Lettering:
    odds = _odds(rules.natural_pays)
    large = _("Blackjack pays %(odds)s") % {"odds": odds}
    if rules.win_pays != "1:1":
        large = _("Every win pays %(odds)s") % {"odds": odds}
    small = {
        (False, False): _("Dealer stands on 17"),
        (False, True): _("Dealer stands on 17 and wins ties"),
        (True, False): _("Dealer hits soft 17"),
        (True, True): _("Dealer hits soft 17 and wins ties"),
    }[rules.dealer_hits_soft_17, rules.dealer_wins_ties]
    if rules.insurance:
        small = _("%(dealer_rule)s · Insurance pays 2 to 1") % {"dealer_rule": small}
    return Lettering(large, small)


def offer_terms(rules: Rules, moves: Sequence[Move]) -> str:
    """What is at stake in insurance or even money."""
    if Move.EVEN_MONEY not in moves:
        return _("It pays 2 to 1 if the dealer has blackjack.")
    if rules.dealer_wins_ties:
        return _("Win your bet now, or risk losing it for 3 to 2: the dealer wins ties.")
    return _("Win your bet now, or risk a push for 3 to 2.")


def offer_advice(rules: Rules) -> str:
    """The chart's line on insurance and even money. Empty if the rules have neither."""
    if takes_even_money(rules):
        return _("Decline insurance, but take even money: here a dealer's blackjack beats yours.")
    return _("Decline insurance, and even money if it is offered.") if rules.insurance else ""


def rule_lines(rules: Rules) -> list[str]:
    pays = {"natural": _odds(rules.natural_pays), "win": _odds(rules.win_pays)}
    lines = [
        _shuffling(rules),
        _("Blackjack pays %(natural)s; other wins pay %(win)s") % pays,
        rules.natural_always_wins and _("A blackjack is paid at once, whatever the dealer holds"),
        _("The dealer hits soft 17")
        if rules.dealer_hits_soft_17
        else _("The dealer stands on every 17"),
        _("The dealer wins ties") if rules.dealer_wins_ties else _("A tie is a push"),
        _("The dealer takes a hole card and checks it for blackjack")
        if rules.hole_card
        else _("No hole card: a dealer's blackjack also takes doubles and splits"),
        _doubling(rules),
        _splitting(rules),
        _("Late surrender") if rules.surrender else _("No surrender"),
        _("Insurance pays 2 to 1") if rules.insurance else _("No insurance"),
        rules.max_cards
        and ngettext(
            "A hand stands at %(count)s card", "A hand stands at %(count)s cards", rules.max_cards
        )
        % {"count": figure(rules.max_cards)},
        rules.side_bets and _side_bets(rules),
    ]
    return [line for line in lines if isinstance(line, str)]


def _side_bets(rules: Rules) -> str:
    names = (str(NAMES[key]) for key, pays in rules.side_bets)
    return _("Side bets: %(names)s") % {"names": pgettext("between names", ", ").join(names)}


def _shuffling(rules: Rules) -> str:
    decks = ngettext("One deck", "%(count)s decks", rules.decks) % {"count": figure(rules.decks)}
    if not rules.penetration:
        return _("%(decks)s, shuffled every round") % {"decks": decks}
    return _("%(decks)s, shuffled once %(share)s is dealt") % {
        "decks": decks,
        "share": percent(100 * rules.penetration),
    }


def _doubling(rules: Rules) -> str:
    if rules.double == "none":
        return _("No doubling")
    rule = {
        "any": _("Double on any two cards"),
        "9-11": _("Double on a hard 9, 10 or 11"),
        "10-11": _("Double on a hard 10 or 11"),
    }[rules.double]
    if rules.max_hands == 1:
        return rule
    if rules.double_after_split:
        return _("%(doubling_rule)s, also after a split") % {"doubling_rule": rule}
    return _("%(doubling_rule)s, but not after a split") % {"doubling_rule": rule}


def _splitting(rules: Rules) -> str:
    if rules.max_hands == 1:
        return _("No splitting")
    hands = ngettext("%(count)s hand", "%(count)s hands", rules.max_hands) % {
        "count": figure(rules.max_hands)
    }
    if rules.resplit_aces:
        return _("Split to %(hands)s, aces too") % {"hands": hands}
    return _("Split to %(hands)s, aces only once") % {"hands": hands}
