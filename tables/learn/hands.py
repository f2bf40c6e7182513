"""Three hands with fixed cards, played by the real engine, and what the teacher says of them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from tables.engine import round as engine
from tables.engine.money import CHIP
from tables.engine.rules import Rules
from tables.engine.state import Bet, Move, Round
from tables.words import Words

RULES = Rules(double="none", max_hands=1, surrender=False, insurance=False)  # only hit and stand
_BET = Bet(chips=CHIP, amount=CHIP)  # the engine needs one, and no page shows it


class Decision(NamedTuple):
    best: Move
    advice: Words
    # A wrong move always ends the hand, by a stand or a bust.
    if_wrong: Words


class GuidedHand(NamedTuple):
    title: Words
    cards: str  # as they are dealt: the player's, the dealer's, each again, and then those drawn
    decisions: tuple[Decision, ...]
    moral: Words

    def after(self, moves: Sequence[Move]) -> Round:
        """Raises IllegalMove."""
        cards = self.cards.split()
        round_ = engine.deal(RULES, [_BET], cards)
        for move in moves:
            round_ = engine.play(round_, 0, move, cards)
        return round_

    def comment_on(self, moves: Sequence[Move]) -> Words:
        """Once it has ended."""
        return self.moral if self.is_well_played(moves) else self.decisions[len(moves) - 1].if_wrong

    def is_well_played(self, moves: Sequence[Move]) -> bool:
        return list(moves) == [decision.best for decision in self.decisions]


HANDS = (
    GuidedHand(
        gettext_lazy("Get close to 21"),
        "5h 7s 3c Td Qs 6d",
        (
            Decision(
                Move.HIT,
                gettext_lazy(
                    "Get closer to 21 than the dealer, without going over. "
                    "Your cards add up to only 8, so take another."
                ),
                gettext_lazy(
                    "No harm done. With 11 or less, no card can take you over 21, so take one."
                ),
            ),
            Decision(
                Move.STAND,
                gettext_lazy(
                    "Jacks, queens and kings count 10, so you have 18. That is close: stop here."
                ),
                gettext_lazy(
                    "Over 21 is a bust, and loses at once. With 17 or more, it is best to stop."
                ),
            ),
        ),
        gettext_lazy(
            "When you stop, the dealer turns the hidden card over. The higher total wins."
        ),
    ),
    GuidedHand(
        gettext_lazy("Let the dealer go over"),
        "Kc 6h 4d Js 9c",
        (
            Decision(
                Move.STAND,
                gettext_lazy(
                    "Another card could take your 14 over 21. The dealer has a weak 6, "
                    "and must take cards until reaching 17. Let the dealer take the risk."
                ),
                gettext_lazy(
                    "That 9 would have gone to the dealer. Against a 2 to 6, stop at 13 or more."
                ),
            ),
        ),
        gettext_lazy("Over 21 is a bust, and loses. A dealer who shows a 2 to 6 often busts."),
    ),
    GuidedHand(
        gettext_lazy("An ace is 11 or 1"),
        "Ad 9s 5c Kh 8h 7c",
        (
            Decision(
                Move.HIT,
                gettext_lazy(
                    "An ace counts 11, or 1 if 11 would be too much. That makes this 16 “soft”: "
                    "one more card cannot bust it. Take one."
                ),
                gettext_lazy(
                    "That card was free to take: if it had been too big, the ace would count 1."
                ),
            ),
            Decision(
                Move.HIT,
                gettext_lazy(
                    "Now the ace counts 1, so you have 14. The dealer’s 9 is strong, "
                    "and will probably beat that. Take the risk."
                ),
                gettext_lazy(
                    "It felt safe, but against a 7 or higher it pays to take cards until 17."
                ),
            ),
        ),
        gettext_lazy(
            "21! With your first two cards it would be a “blackjack”, the best hand of all."
        ),
    ),
)
