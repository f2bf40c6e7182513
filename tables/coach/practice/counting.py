"""Hi-Lo: keeping the running count, and turning it into the true count."""

from itertools import accumulate
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.coach.count import signed_count
from tables.engine.cards import ACE, PACK, VALUES, Card
from tables.odds.indices import starting_count
from tables.words.numbers import figure

from .drill import Feedback
from .fact_drill import FactDrill

CARDS_TO_COUNT = 20


def tag(card: Card) -> int:
    value = VALUES[card]
    return -1 if value in (ACE, 10) else int(value <= 6)


def _number(answer: str) -> int | None:
    return int(answer) if answer.removeprefix("-").isdecimal() else None


def _verdict(right: bool, given: int, count: str, reason: str) -> Feedback:
    if right:
        return Feedback(right, _("%(count)s is right") % {"count": signed_count(given)}, reason)
    wrong = _("It is %(count)s, not %(given)s") % {"count": count, "given": signed_count(given)}
    return Feedback(right, wrong, reason)


class RunningCountQuestion(NamedTuple):
    cards: tuple[Card, ...]

    @property
    def counts_after(self) -> list[tuple[Card, str]]:
        """Each card, with the count after it."""
        counts = accumulate(map(tag, self.cards))
        return list(zip(self.cards, map(signed_count, counts), strict=True))


class RunningCount(FactDrill[RunningCountQuestion]):
    name, title, template = "running", gettext_lazy("The running count"), "running_count"
    game, facts, streak_needed = "", ["count"], 5
    lesson = [
        gettext_lazy(
            "Add 1 for each 2 to 6, and take away 1 for each ten, face card or ace. 7 to 9 count 0."
        ),
        gettext_lazy(
            "A high count means that the cards left are rich in tens and aces, which favours you."
        ),
        gettext_lazy("Five right in a row masters this step."),
    ]

    def ask(self, fact: str, chance: Random) -> RunningCountQuestion:
        return RunningCountQuestion(tuple(chance.sample(self.rules.pack * 2, CARDS_TO_COUNT)))

    def judge(self, question: RunningCountQuestion, answer: str) -> Feedback | None:
        if (given := _number(answer)) is None:
            return None
        low, high = (sum(tag(card) == side for card in question.cards) for side in (1, -1))
        reason = _("Low cards: %(low)s. High cards: %(high)s.") % {"low": low, "high": high}
        return _verdict(given == low - high, given, signed_count(low - high), reason)


class TimedDeck(RunningCount):
    name, title, is_a_step = "deck", gettext_lazy("A deck against the clock"), False
    lesson = [
        gettext_lazy(
            "A whole deck counts to 0, so a few cards have been taken out. Tap for each card."
        ),
        gettext_lazy("Accuracy comes first: a time counts only if your count is right."),
    ]

    def ask(self, fact: str, chance: Random) -> RunningCountQuestion:
        return RunningCountQuestion(tuple(chance.sample(PACK, len(PACK) - chance.randint(2, 4))))


class TrueCountQuestion(NamedTuple):
    decks: int
    played: float  # decks among the discards
    running: int

    @property
    def left(self) -> float:
        return self.decks - self.played

    @property
    def shown_count(self) -> str:
        return signed_count(self.running)

    @property
    def top(self) -> int:
        """Of the discards, in percent of the way down a tray that holds the whole shoe."""
        return round(100 * self.left / self.decks)

    @property
    def marks(self) -> list[tuple[int, int]]:
        return [(n, round(100 - 100 * n / self.decks)) for n in range(1, self.decks + 1)]


class TrueCount(FactDrill[TrueCountQuestion]):
    name, title, template = "true", gettext_lazy("The true count"), "true_count"
    game, facts, streak_needed = "", ["count"], 8
    lesson = [
        gettext_lazy("The same running count matters more when fewer cards are left."),
        gettext_lazy(
            "Judge from the discards how many decks are left, and divide by that. Round either way."
        ),
        gettext_lazy("Eight right in a row masters this step."),
    ]

    def ask(self, fact: str, chance: Random) -> TrueCountQuestion:
        decks = self.rules.decks
        parts = 2 if decks > 2 else 4  # of a deck: as finely as anyone can judge it
        played = chance.randint(1, decks * parts * 4 // 5) / parts
        running = round(chance.uniform(1, 6) * (decks - played)) or 1
        around = round(starting_count(self.rules) * (decks - played))
        return TrueCountQuestion(decks, played, around + running * chance.choice([1, 1, -1]))

    def judge(self, question: TrueCountQuestion, answer: str) -> Feedback | None:
        if (given := _number(answer)) is None:
            return None
        exact = question.running / question.left
        count, left = signed_count(round(exact, 1)), figure(question.left, "g")
        reason = _("Decks left: %(left)s. So %(running)s ÷ %(left)s = %(count)s.")
        reason %= {"left": left, "running": question.shown_count, "count": count}
        return _verdict(abs(given - exact) < 1, given, count, reason)
