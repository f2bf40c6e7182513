"""Decisions for the trainer."""

import random
from typing import NamedTuple

from tables.engine.cards import PACK, VALUES, Card, total
from tables.engine.errors import EngineError
from tables.engine.rules import Rules
from tables.engine.state import Move
from tables.models import Mistake, Player
from tables.odds.decisions import Position, behind, unsplit
from tables.odds.solver import Solution
from tables.words import Words
from tables.words.story import MOVE_NAMES, points

from .advice import Advice, explain
from .count import Seen
from .rulings import Ruling

KEYS = dict(zip(Move, "HSDPRIEN", strict=True))
LATELY = 100  # rounds


class Question(NamedTuple):
    cards: tuple[Card, ...]
    up: Card
    position: Position
    seen: Seen = ()  # by one who was counting

    @property
    def hand(self) -> str:
        return " ".join(self.cards)

    @property
    def total(self) -> str:
        return points(total(self.cards))

    @property
    def answers(self) -> list[tuple[Move, Words, str]]:
        return [(move, MOVE_NAMES[move], KEYS[move]) for move in self.position.legal]


class Verdict(NamedTuple):
    question: Question
    chosen: Words
    right: bool
    advice: Advice


def question(rules: Rules, cards: list[Card]) -> Question | None:
    """The up card and then the hand. None unless they make a decision."""
    try:
        up, *values = (VALUES[card] for card in cards)
        position = unsplit(rules, values, up)
        behind(rules, position)
    except (KeyError, ValueError, EngineError):
        return None
    return Question(tuple(cards[1:]), cards[0], position) if len(position.legal) > 1 else None


def fresh_question(rules: Rules) -> Question:
    """Obvious hands come up seldom, and soft hands and pairs often."""
    while True:
        asked = question(rules, random.sample(PACK, random.choice([3, 3, 3, 4])))
        if asked:
            count, (first, second, *more) = total(asked.cards), asked.position.cards
            tricky = count.soft or (first == second != 10 and not more)
            if random.random() < (1 if tricky else 0.4 if 9 <= count.points <= 16 else 0.05):
                return asked


def verdict(solved: Solution, asked: Question, answer: str) -> Verdict | None:
    if answer not in asked.position.legal:
        return None
    ruling, chosen = Ruling(solved, asked.position, asked.seen), Move(answer)
    return Verdict(asked, MOVE_NAMES[chosen], ruling.allows(chosen), explain(ruling, chosen))


def is_being_graded(player: Player | None) -> bool:
    """The grader takes the oldest first, so a look at the latest rounds is enough."""
    if not player:
        return False
    return player.plays.filter(player_number__gt=player.rounds - LATELY, graded=False).exists()


def to_retry(player: Player | None) -> Mistake | None:
    mine = (
        Mistake.objects.filter(player=player, learned=False) if player else Mistake.objects.none()
    )
    return mine.select_related("play__round", "play__bankroll__table").order_by("tried_at").first()
