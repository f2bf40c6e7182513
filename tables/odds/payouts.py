"""What the engine pays, as arrays. A *return* is what comes back from a stake of 1."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from tables.engine.cards import ACE, RANKS, SUITS, VALUES, Card, Total, total
from tables.engine.money import CHIP
from tables.engine.rules import Rules
from tables.engine.settlement import outcome_of, paid
from tables.engine.state import Hand, Outcome

from . import dealer
from .hands import BUST, COUNTS, POINTS, Floats

SUITS_MATTER_ON = 3  # cards: no other size of hand has a bonus that depends on them


def hand_of(values: Sequence[int], *, split: bool = False, free: bool = False) -> Hand:
    """With a stake of one chip."""
    cards = tuple(RANKS[value - 1] + "s" for value in values)
    staked = Hand(free=CHIP) if free else Hand(stake=CHIP)
    return staked._replace(cards=cards, steps=(0,) * len(cards), total=total(cards), split=split)


BLACKJACK = hand_of((ACE, 10))
DEALER_21 = Hand(total=Total(21, False))
DEALER_BUSTS = Hand(total=Total(26, False))  # not 22, which pushes in Free Bet


def dealers(rules: Rules) -> list[Hand]:
    """A hand for each of the dealer's endings."""
    named = {"natural": BLACKJACK, "bust": DEALER_BUSTS}
    endings = dealer.endings_of(rules)
    return [named.get(end) or Hand(total=Total(int(end), False)) for end in endings]


def returned(rules: Rules, outcome: Outcome, hand: Hand = BLACKJACK) -> float:
    return paid(rules, hand, outcome).returned / CHIP


def against(rules: Rules, hand: Hand, theirs: Hand) -> float:
    return returned(rules, outcome_of(rules, hand, theirs), hand)


@lru_cache(maxsize=64)
def paid_back(rules: Rules, *, free: bool = False) -> Floats:
    """[the player's total, the dealer's ending], before any bonus."""
    hands = [hand_of((), free=free)._replace(total=Total(n, False)) for n in range(22)]
    back = np.array([[against(rules, hand, theirs) for theirs in dealers(rules)] for hand in hands])
    if rules.hole_card:  # a natural has ended the round before any hand is played
        back[:, dealer.NATURAL] = 0
    return back


def returns_of_21(
    rules: Rules, values: Sequence[int], faces: Sequence[Card] = ()
) -> dict[float, float]:
    """Each return that a winning 21 may get, with its chance over the suits that it may have.

    `faces` are cards whose suits are known: the up card, and then the hand's first cards.
    """
    hand = hand_of(values, split=True)
    if len(values) != SUITS_MATTER_ON:
        return {returned(rules, Outcome.WIN, hand): 1}
    held, chances = tuple(faces[1:]), defaultdict[float, float](float)
    unknown = [card[0] for card in hand.cards[len(held) :]]
    for suits in product(SUITS, repeat=len(unknown)):
        gone, chance = list(faces), 1.0
        for card in map(str.__add__, unknown, suits):
            of_its_rank = sum(other[0] == card[0] for other in gone)
            chance *= max(rules.decks - gone.count(card), 0) / (4 * rules.decks - of_its_rank)
            gone.append(card)
        cards = (*held, *gone[len(faces) :])
        chances[returned(rules, Outcome.WIN, hand._replace(cards=cards))] += chance
    return chances


def bonus_factor(rules: Rules, values: Sequence[int], faces: Sequence[Card] = ()) -> float:
    """How many times the usual return a 21 gets, on average."""
    mean = sum(back * chance for back, chance in returns_of_21(rules, values, faces).items())
    return mean / returned(rules, Outcome.WIN, hand_of(()))


@lru_cache(maxsize=64)
def bonus_factors(rules: Rules) -> Floats:
    """[hand]"""
    factors = np.ones(BUST + 1)
    if rules.hooks.pays_21_at_once:
        for row in np.flatnonzero(POINTS == 21):
            factors[row] = bonus_factor(rules, np.arange(1, 11).repeat(COUNTS[row]).tolist())
    return factors


def faces_that_matter(rules: Rules, up: Card, cards: Sequence[Card]) -> tuple[Card, ...]:
    """The up card and the hand, if one more card could earn a bonus that depends on suits."""
    needed = 21 - sum(VALUES[card] for card in cards)
    matters = rules.hooks.pays_21_at_once and len(cards) == SUITS_MATTER_ON - 1 and 1 < needed < 10
    return (up, *cards) if matters else ()
