"""Plays that change with the count. Each is asked from both sides of its index."""

import math
from functools import cached_property
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.coach.cells import VERBS, Cell, rank
from tables.coach.count import signed_count
from tables.coach.questions import HandQuestion
from tables.coach.solutions import indices_for
from tables.engine.cards import ACE
from tables.engine.state import Move
from tables.odds.decisions import takes_even_money
from tables.odds.indices import IndexPlay, Indices
from tables.words import Words
from tables.words.rules import count_note

from .drill import Feedback, verdict_on
from .fact_drill import FactDrill

MOST_PLAYS = 18  # the most valuable
CLEAR_OF_THE_INDEX = 0.75  # any nearer, and the exact cards would decide it


class IndexQuestion(NamedTuple):
    hand: HandQuestion
    true_count: int
    best: Move
    rule: str

    @property
    def shown_count(self) -> str:
        return signed_count(self.true_count)


class IndexPlays(FactDrill[IndexQuestion]):
    name, title, template = "plays", gettext_lazy("Plays that change"), "index_play"
    _lesson = [
        gettext_lazy(
            "A few close decisions turn over when the true count passes a number, their index."
        ),
        gettext_lazy(
            "As it rises, more tens are left: you stand and double more. These matter most."
        ),
    ]

    @property
    def lesson(self) -> list[Words]:
        return [*self._lesson, *filter(None, [count_note(self.rules)])]

    @cached_property
    def _indices(self) -> Indices | None:
        return indices_for(self.rules)

    @property
    def ready(self) -> bool:
        return bool(self._indices)

    @property
    def applies(self) -> bool:
        return not self.ready or bool(self.facts)

    @cached_property
    def _plays(self) -> dict[str, IndexPlay]:
        assert self._indices
        plays = self._indices.plays[:MOST_PLAYS]
        return {f"{Cell(p.kind, p.total, p.up)}-{p.above}": p for p in plays}

    @property
    def _insurance(self) -> float | None:
        return self._indices.insurance if self._indices and self.rules.insurance else None

    @property
    def facts(self) -> list[str]:
        plays = [*self._plays, *["insurance"] * (self._insurance is not None)]
        return [f"{play}/{side}" for play in plays for side in ("below", "above")]

    def ask(self, fact: str, chance: Random) -> IndexQuestion:
        name, side = fact.split("/")
        play = self._plays.get(name)
        index = play.index if play else self._insurance or 0
        from_count = {"index": signed_count(round(index))}
        if play:
            cell, moves = Cell.named(name), (play.below, play.above)
            rule = _(
                "%(hand)s against %(up)s: %(above)s from %(index)s up, and %(below)s below that."
            ) % {
                "hand": cell.hand_in_words,
                "up": rank(cell.up),
                "above": VERBS[play.above],
                "below": VERBS[play.below],
                **from_count,
            }
            if play.if_no_surrender:
                rule = _("%(rule)s Surrender beats both, where you may.") % {"rule": rule}
        else:
            cell, moves = Cell("hard", chance.randint(12, 19), ACE), (Move.DECLINE, Move.INSURE)
            rule = _("Insure from %(index)s up, whatever your hand.")
            if takes_even_money(self.rules):
                rule = _(
                    "Insure from %(index)s up. With a blackjack, take even money below that too."
                )
            rule %= from_count
        count = math.floor(index - CLEAR_OF_THE_INDEX) - chance.randint(0, 1)
        if side == "above":
            count = math.ceil(index + CLEAR_OF_THE_INDEX) + chance.randint(0, 1)
        hand = cell.dealt(self.rules, chance)
        offered = hand.position._replace(legal=tuple(move for move in Move if move in moves))
        return IndexQuestion(hand._replace(position=offered), count, moves[side == "above"], rule)

    def judge(self, question: IndexQuestion, answer: str) -> Feedback | None:
        if answer not in question.hand.position.legal:
            return None
        return verdict_on(Move(answer), answer == question.best)._replace(reason=question.rule)
