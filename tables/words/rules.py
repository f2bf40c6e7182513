"""Rules, in words for a page."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.odds.decisions import takes_even_money
from tables.odds.indices import starting_count

from .numbers import figure, odds, percent
from .side_bets import NAMES


class Lettering(NamedTuple):
    """The two lines on the felt."""

    large: str
    small: str


def lettering(rules: Rules) -> Lettering:
    pays = {"odds": odds(rules.natural_pays)}
    large = _("Blackjack pays %(odds)s") % pays
    if rules.win_pays != "1:1":
        large = _("Every win pays %(odds)s") % pays
    small = {
        (False, False): _("Dealer stands on 17"),
        (False, True): _("Dealer stands on 17 and wins ties"),
        (True, False): _("Dealer hits soft 17"),
        (True, True): _("Dealer hits soft 17 and wins ties"),
    }[rules.dealer_hits_soft_17, rules.dealer_wins_ties]
    if rules.variant == "spanish":
        small = _("%(dealer_rule)s · Your 21 always wins") % {"dealer_rule": small}
    elif rules.variant == "free_bet":
        small = _("%(dealer_rule)s · Dealer's 22 pushes") % {"dealer_rule": small}
    elif rules.insurance:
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


def count_note(rules: Rules) -> str:
    """Empty where the count starts at 0."""
    if not starting_count(rules):
        return ""
    return _("With no tens, the count starts at −4 for each deck, and a deck is 48 cards.")


def rule_lines(rules: Rules) -> list[str]:
    pays = {"natural": odds(rules.natural_pays), "win": odds(rules.win_pays)}
    lines = [
        _shuffling(rules),
        *_variant_lines(rules),
        _("Blackjack pays %(natural)s; other wins pay %(win)s") % pays,
        rules.pays_naturals_at_once and _("A blackjack is paid at once, whatever the dealer holds"),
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


def _variant_lines(rules: Rules) -> list[str | bool]:
    doubles, splits = rules.double != "none", rules.max_hands > 1
    if rules.variant == "spanish":
        return [
            _("Spanish: the decks have no tens, only jacks, queens and kings"),
            _("Your 21 always wins. Undoubled, five cards or more, 6-7-8 or 7-7-7 earn a bonus"),
            doubles and _("After doubling, you may rescue the hand for half its stake"),
            splits and _("Split aces may draw more cards"),
        ]
    if rules.variant == "free_bet":
        return [
            _("Free Bet: a dealer's 22 pushes every hand still in play, except a blackjack"),
            doubles and _("Any double that is allowed on a hard 9, 10 or 11 is free"),
            splits and _("Splitting is free, except for tens"),
        ]
    return []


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
        "any": _("Double on any number of cards")
        if rules.hooks.doubles_on_any_cards
        else _("Double on any two cards"),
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
