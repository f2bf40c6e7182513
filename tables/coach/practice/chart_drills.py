"""The chart, a part at a time. Surrender is left out until its own step."""

from collections import defaultdict
from functools import cached_property
from itertools import groupby
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from tables.coach.cells import VERBS, Cell, rank
from tables.coach.questions import HandQuestion
from tables.engine.state import Move
from tables.odds.chart import UP_CARDS
from tables.odds.decisions import Position

from .drill import Feedback, HandDrill
from .fact_drill import FactDrill


def _spans(ups: list[int]) -> str:
    """Neighbours are run together."""
    runs = (list(run) for within, run in groupby(UP_CARDS, ups.__contains__) if within)
    return ", ".join("–".join(dict.fromkeys(map(rank, (run[0], run[-1])))) for run in runs)


class ChartDrill(HandDrill, FactDrill[HandQuestion]):
    template = "hand"
    without: Move | None = Move.SURRENDER
    kind: str
    totals: tuple[int, ...]

    @cached_property
    def cells(self) -> list[Cell]:
        return [Cell(self.kind, total, up) for total in self.totals for up in UP_CARDS]

    @property
    def facts(self) -> list[str]:
        return list(map(str, self.cells))

    def ask(self, fact: str, chance: Random) -> HandQuestion:
        return Cell.named(fact).dealt(self.rules, chance, self.without)

    def judge(self, question: HandQuestion, answer: str) -> Feedback | None:
        verdict = super().judge(question, answer)
        return verdict and verdict._replace(reason=self.rule_for(question.position))

    def rule_for(self, position: Position) -> str:
        """The hand's whole row in a line."""
        ups = defaultdict(list)
        for up in UP_CARDS:
            ups[self.solved.chart_move(position._replace(up=up))].append(up)
        *rare, usual = sorted(ups, key=lambda move: (move is Move.HIT, len(ups[move])))
        hand, otherwise = Cell.of(position).hand_in_words, VERBS[usual]
        if not rare:
            return _("%(hand)s: always %(move)s.") % {"hand": hand, "move": otherwise}
        cases = (
            _("%(move)s against %(ups)s") % {"move": VERBS[m], "ups": _spans(ups[m])} for m in rare
        )
        return _("%(hand)s: %(cases)s; otherwise %(move)s.") % {
            "hand": hand,
            "cases": pgettext("between clauses", "; ").join(cases),
            "move": otherwise,
        }


class HardTotals(ChartDrill):
    name, kind, title = "hard", "hard", gettext_lazy("Hard totals")
    totals = tuple(range(8, 18))

    @property
    def lesson(self) -> list[str]:
        lines: list[str] = [
            _("A hard hand has no ace that counts as 11. A dealer's 2 to 6 often busts."),
            _("With fewer tens, a card busts you less often, so you hit 12 to 14 far more.")
            if self.rules.variant == "spanish"
            else _(
                "With 12 to 16, mostly stand against a weak card, and hit against a strong one."
            ),
        ]
        doubling = _("With 9 to 11 you are often the favourite, and then you double.")
        return lines if self.rules.double == "none" else [*lines, doubling]


class SoftTotals(ChartDrill):
    name, kind, title = "soft", "soft", gettext_lazy("Soft totals")
    totals = tuple(range(13, 21))

    @property
    def lesson(self) -> list[str]:
        lines: list[str] = [
            _("A hand is soft while an ace counts as 11. One more card cannot bust it."),
            _("So never stand on soft 17 or less. Soft 18 is the hand that most people get wrong."),
        ]
        doubling = _("Double when the dealer is weakest, above all against 5 and 6.")
        return [*lines, doubling] if self.rules.double == "any" else lines


class Pairs(ChartDrill):
    name, kind, title = "pairs", "pair", gettext_lazy("Pairs")
    totals = (*range(2, 11), 1)

    @property
    def applies(self) -> bool:
        return self.rules.max_hands > 1

    @property
    def lesson(self) -> list[str]:
        if self.rules.hooks.has_free_stakes:
            return [_("A free split risks nothing, so split every pair but fives and tens.")]
        return [
            _("Split when two new hands are worth more than the one that you have."),
            _("Aces and eights are nearly always split. Tens and fives are good as they are."),
            _("The rest are split against the dealer's weak cards."),
        ]


class Surrender(ChartDrill):
    name, title, without = "surrender", pgettext_lazy("a topic", "Surrender"), None

    @property
    def applies(self) -> bool:
        return self.rules.surrender and (not self.ready or bool(self.cells))

    @cached_property
    def cells(self) -> list[Cell]:
        """Wherever the chart surrenders, and the near misses beside and below."""
        chart, parts = self.solved.chart, (HardTotals, SoftTotals, Pairs)
        drills = (part(self.rules, self.player) for part in parts)
        every = [cell for drill in drills if drill.applies for cell in drill.cells]
        given_up = [cell for cell in every if cell.letters(chart).startswith("R")]
        rows = {(c.kind, c.total - below) for c in given_up for below in (0, c.kind == "hard")}
        ups = {UP_CARDS[max(UP_CARDS.index(c.up) - left, 0)] for c in given_up for left in (0, 1)}
        return [cell for cell in every if (cell.kind, cell.total) in rows and cell.up in ups]

    @property
    def lesson(self) -> list[str]:
        return [
            _("On your first two cards, you can give up the hand and keep half your bet."),
            _("That pays only for the worst hands, against the dealer's strongest cards."),
        ]
