"""The parts of the chart that only a variant has."""

from abc import abstractmethod
from functools import cached_property
from random import Random

import numpy as np
from django.utils.translation import gettext_lazy

from tables.coach.cells import Cell, dealt_from, differs_on_a_free_stake
from tables.coach.questions import HandQuestion
from tables.engine.state import Move
from tables.odds.chart import UP_CARDS
from tables.odds.column import on_a_free_stake
from tables.odds.decisions import Position, unsplit
from tables.odds.hands import COUNTS, POINTS, SIZE, SOFT, full_shoe

from .drill import HandDrill
from .fact_drill import FactDrill


class VariantDrill(HandDrill, FactDrill[HandQuestion]):
    template, variant = "hand", ""

    @property
    def applies(self) -> bool:
        return self.rules.variant == self.variant and (not self.ready or bool(self.facts))

    @cached_property
    def facts(self) -> list[str]:
        return list(map(str, self.cells())) if self.ready else []

    @abstractmethod
    def cells(self) -> list[Cell]: ...

    @abstractmethod
    def position(self, cell: Cell, chance: Random) -> Position: ...

    def ask(self, fact: str, chance: Random) -> HandQuestion:
        shoe = list(self.rules.pack * self.rules.decks)
        chance.shuffle(shoe)
        return dealt_from(shoe, self.rules, self.position(Cell.named(fact), chance))

    def any_hand(self, cell: Cell, size: int, chance: Random) -> Position | None:
        """Of so many cards, if the shoe can make one."""
        behind = full_shoe(self.rules) - (np.arange(1, 11) == cell.up)
        alike = (cell.total == POINTS) & ((cell.kind == "soft") == SOFT) & (size == SIZE)
        rows = np.flatnonzero(alike & (behind >= COUNTS).all(axis=1)).tolist()
        if not rows:
            return None
        values = np.arange(1, 11).repeat(COUNTS[chance.choice(rows)]).tolist()
        return unsplit(self.rules, values, cell.up)


class ManyCards(VariantDrill):
    name, title, variant = "many", gettext_lazy("Hands of many cards"), "spanish"
    lesson = [
        gettext_lazy("A 21 of five cards or more earns a bonus, unless you have doubled."),
        gettext_lazy("So the more cards you hold, the more often you hit."),
    ]

    def cells(self) -> list[Cell]:
        return [
            Cell(kind, total, up)
            for kind, rows in (self.solved.chart.hit_from or {}).items()
            for total, limits in rows.items()
            for up, limit in zip(UP_CARDS, limits, strict=True)
            if limit
        ]

    def position(self, cell: Cell, chance: Random) -> Position:
        """With just enough cards to hit, or one too few."""
        assert self.solved.chart.hit_from
        limit = self.solved.chart.hit_from[cell.kind][cell.total][UP_CARDS.index(cell.up)] or 0
        sizes = [*chance.sample([limit, limit - 1], 2), *range(limit + 1, 22)]
        return next(filter(None, (self.any_hand(cell, size, chance) for size in sizes)))


class Rescues(VariantDrill):
    name, title, variant = "rescue", gettext_lazy("Rescue"), "spanish"
    lesson = [
        gettext_lazy("Rescue gives up the hand for half its stake."),
        gettext_lazy("That pays only for the worst hands, against the dealer's strongest cards."),
    ]

    def cells(self) -> list[Cell]:
        totals = (13, 17) if self.solved.chart.rescue else ()
        return [Cell("hard", total, up) for total in totals for up in UP_CARDS]

    def position(self, cell: Cell, chance: Random) -> Position:
        first = chance.randint(2, 5)
        cards = first, 11 - first, cell.total - 11  # a doubled 11
        return Position(cards, cell.up, (Move.STAND, Move.RESCUE))


class FreeStakes(VariantDrill):
    name, title, variant = "free", gettext_lazy("On a free bet"), "free_bet"
    lesson = [
        gettext_lazy("After a free split, the new hand holds none of your chips."),
        gettext_lazy("On a free bet, a push is no better than a loss, so play for the win."),
    ]

    def cells(self) -> list[Cell]:
        return differs_on_a_free_stake(self.solved)

    def position(self, cell: Cell, chance: Random) -> Position:
        # The split card comes first, and is neither an ace nor a ten.
        cards = sorted(chance.choice(cell.hands), key=lambda value: value in (1, 10))
        return on_a_free_stake(self.rules, unsplit(self.rules, cards, cell.up))
