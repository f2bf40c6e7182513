"""No tens in the pack, and in return a 21 always wins, some with a bonus."""

from collections.abc import Sequence

from tables.engine.cards import RANKS, Card

from .standard import Bonus, Standard

PLAIN = Bonus("21", "1:1")
BY_SIZE = {5: Bonus("five", "3:2"), 6: Bonus("six", "2:1"), 7: Bonus("seven", "3:1")}


class Spanish(Standard):
    ranks = RANKS.replace("T", "")
    pays_21_at_once = True
    doubles_on_any_cards = True
    rescues = True
    plays_split_aces = True

    def bonus(self, cards: Sequence[Card], *, doubled: bool) -> Bonus:
        if doubled:
            return PLAIN
        ranks = "".join(sorted(card[0] for card in cards))
        if ranks not in ("678", "777"):
            return BY_SIZE.get(min(len(cards), 7), PLAIN)
        suits = {card[1] for card in cards}
        return Bonus(ranks, "3:1" if suits == {"s"} else "2:1" if len(suits) == 1 else "3:2")
