"""The drills beside the path: mixed hands, and a player's own mistakes."""

from django.utils.translation import gettext_lazy

from tables.coach import questions
from tables.coach.choices import choice_behind
from tables.coach.count import Count, count_of
from tables.coach.questions import HandQuestion
from tables.engine.rules import Rules
from tables.models import Mistake

from . import services
from .drill import Fields, HandDrill


class Trainer(HandDrill):
    """Nothing is at stake, so nothing is stored: the score travels with the page."""

    title, template = gettext_lazy("Trainer"), "trainer"
    field_names = ("cards",)

    def __init__(self, rules: Rules, asked: int, right: int) -> None:
        super().__init__(rules)
        self.asked, self.right = asked, min(right, asked)

    @property
    def query(self) -> str:
        return f"{super().query}&asked={self.asked}&right={self.right}"

    def next_fields(self) -> Fields:
        fresh = questions.fresh_question(self.rules)
        return {"cards": " ".join((fresh.up, *fresh.cards))}

    def question(self, fields: Fields) -> HandQuestion | None:
        return questions.question(self.rules, fields.get("cards", "").split())

    def record(self, fields: Fields, answer: str, right: bool) -> None:
        self.asked += 1
        self.right += right


def retry_fields(mistake: Mistake) -> Fields:
    """`tried` tells one asking from the next, so that each has one answer."""
    return {"mistake": str(mistake.pk), "tried": str(mistake.tried_at.timestamp())}


class Retry(HandDrill):
    """Asks one mistake again, under the rules of the table where it was made."""

    title, template, query = gettext_lazy("Retry my mistakes"), "retry", ""
    field_names = ("mistake", "tried")

    def __init__(self, mistake: Mistake) -> None:
        super().__init__(mistake.play.bankroll.table.rules)
        self.mistake, self.choice = mistake, choice_behind(mistake)

    @property
    def count(self) -> Count | None:
        return count_of(self.choice.seen, self.rules) if self.choice.seen else None

    def next_fields(self) -> Fields:
        return retry_fields(self.mistake)

    def question(self, fields: Fields) -> HandQuestion:
        choice = self.choice
        return HandQuestion(choice.cards, choice.up, choice.position, choice.seen)

    def record(self, fields: Fields, answer: str, right: bool) -> None:
        if fields == self.next_fields():  # or else this asking has had its answer already
            services.note_retry(mistake=self.mistake, right=right)
