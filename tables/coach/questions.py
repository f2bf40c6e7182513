"""A hand that a drill asks about."""

import random
from typing import NamedTuple

from tables.engine.cards import VALUES, Card, total
from tables.engine.errors import EngineError
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.odds.decisions import Position, behind, unsplit
from tables.odds.payouts import faces_that_matter
from tables.words import Words
from tables.words.hands import MOVE_NAMES, points

from .count import Seen

KEYS = dict(zip(Move, "HSDPRIENR", strict=True))


class HandQuestion(NamedTuple):
    cards: tuple[Card, ...]
    up: Card
    position: Position
    seen: Seen = ()  # by one who was counting

    @property
    def total(self) -> str:
        return points(total(self.cards))

    @property
    def answers(self) -> list[tuple[Move, Words, str]]:
        return [(move, MOVE_NAMES[move], KEYS[move]) for move in self.position.legal]


def with_faces(rules: Rules, cards: tuple[Card, ...], up: Card, position: Position) -> HandQuestion:
    return HandQuestion(cards, up, position._replace(faces=faces_that_matter(rules, up, cards)))


def question(rules: Rules, cards: list[Card]) -> HandQuestion | None:
    """The up card and then the hand. None unless they make a decision."""
    try:
        up, *values = (VALUES[card] for card in cards)
        position = unsplit(rules, values, up)
        behind(rules, position)
    except (KeyError, ValueError, EngineError):
        return None
    is_open = len(position.legal) > 1 and all(card in rules.pack for card in cards)
    return with_faces(rules, tuple(cards[1:]), cards[0], position) if is_open else None


def fresh_question(rules: Rules) -> HandQuestion:
    """Obvious hands come up seldom, and soft hands and pairs often."""
    while True:
        asked = question(rules, random.sample(rules.pack, random.choice([3, 3, 3, 4])))
        if asked:
            count, (first, second, *more) = total(asked.cards), asked.position.cards
            tricky = count.soft or (first == second != 10 and not more)
            if random.random() < (1 if tricky else 0.4 if 9 <= count.points <= 16 else 0.05):
                return asked
