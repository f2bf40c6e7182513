"""Last-round puzzles. The solver's process makes each one while the one before is on the page."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, TypeVar

from django.db.models import IntegerField, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tables.chances import puzzles
from tables.chances.puzzle_ideas import IDEAS, Difficulty, ideas_for
from tables.chances.puzzles import Problem, Puzzle
from tables.chances.verdicts import Choice
from tables.coach.chance_jobs import Urgency
from tables.coach.match_advice import advise
from tables.coach.match_grades import moment_of
from tables.coach.solutions import work_out
from tables.common.fields import WholeField, number_in
from tables.engine.money import CHIP, chips
from tables.engine.rules import Rules
from tables.models import Mistake, Player
from tables.words import Words

from . import services
from .drill import Feedback, Fields, verdict_on
from .fact_drill import FactDrill
from .memory import Memory, remember
from .puzzle_board import PuzzleBoard, board
from .trainer import retry_fields

KEPT = 500  # puzzles and verdicts, of a few kilobytes each
OWN, OWN_EVERY = "own", 3  # every third puzzle is a mistake of the player's own, if any is waiting
RIVALS = (pgettext_lazy("a rival in a puzzle", "Ann"), pgettext_lazy("a rival in a puzzle", "Ben"))
DIFFICULTIES = {
    Difficulty.EASY: pgettext_lazy("a puzzle", "Easy"),
    Difficulty.MEDIUM: pgettext_lazy("a puzzle", "Medium"),
    Difficulty.HARD: pgettext_lazy("a puzzle", "Hard"),
}

T = TypeVar("T")


class NotReady(Exception):
    """The solver has been asked, and the page must ask again."""


def worked_out(work: Callable[..., T], rules: Rules, *args: Hashable) -> T:
    found: T = _kept(work, rules, *args)
    return found


@lru_cache(maxsize=KEPT)  # busy tables push the solver's own answers out while someone thinks
def _kept(work: Callable[..., Any], rules: Rules, *args: Hashable) -> Any:
    if (found := work_out(Urgency.VISITOR, work, rules, *args)) is None:
        raise NotReady
    return found


class PuzzleQuestion(NamedTuple):
    rules: Rules
    puzzle: Puzzle
    names: tuple[Words, ...]  # of the seats, in dealing order
    label: Words

    def board(self, chosen: Choice | None = None) -> PuzzleBoard:
        return board(self.rules, self.puzzle, self.names, chosen)

    def choice(self, answer: str) -> Choice | None:
        """Raises ValidationError for a bet that cannot be made."""
        standing, seat, round_ = self.puzzle.problem
        if round_:
            return next((move for move in self.puzzle.verdicts if move == answer), None)
        field = WholeField(standing.match.min_bet, standing.highest(seat) // CHIP)
        field.error_messages["required"] = gettext_lazy("Type an amount.")
        return chips(field.clean(answer))

    def verdict(self, choice: Choice) -> Feedback:
        """Raises NotReady, since a bet that was typed has yet to be judged."""
        problem, offered = self.puzzle
        found = offered.get(choice) or worked_out(puzzles.judge, self.rules, problem, choice)
        shown = {each: verdict.chances[each] for each, verdict in offered.items()}
        shown |= {each: found.chances[each] for each in (found.best, choice)}
        advice = advise(found._replace(chances=shown), self.names, choice)
        return verdict_on(choice, choice in found.right)._replace(advice=advice)


class LastRound(FactDrill[PuzzleQuestion]):
    """Each idea is a fact. Everyone meets the same puzzle for one idea at one turn, so the first
    puzzles are made only once."""

    name, title, template = "last-round", gettext_lazy("The last round"), "puzzle"
    field_names = ("fact", "seed", "turn", "mistake", "tried")

    @property
    def lesson(self) -> list[str]:
        lines: list[str] = [
            _("In a match only first place counts, whether by 1 chip or by 500."),
            _("You all face one dealer, so you often win or lose together."),
            _(
                "Ahead? Bet enough to stay ahead if your rival wins too. "
                "Behind? Bet enough to pass."
            ),
        ]
        moves = _("Add it up before you move. If a win is not enough, double, even on a poor hand.")
        return [*lines, moves] if self.rules.double == "any" else lines

    @property
    def facts(self) -> list[str]:
        return ideas_for(self.rules)

    def next_fields(self) -> Fields:
        turn = self.memory.progress.answers
        own_is_due = (turn + 1) % OWN_EVERY == 0
        if own_is_due and self.player and (mistake := _missed_in_a_last_round(self.player)):
            return {"fact": OWN, "turn": str(turn), **retry_fields(mistake)}
        return _generated(self.memory)

    def question(self, fields: Fields) -> PuzzleQuestion | None:
        """Raises NotReady."""
        if fields.get("fact") != OWN:
            return super().question(fields)
        mistake = self._mistake(fields)
        return _asked_again(mistake) if mistake else None

    def ask(self, fact: str, chance: Random) -> PuzzleQuestion:
        puzzle = worked_out(puzzles.generate, self.rules, self.rules, fact, chance.getrandbits(32))
        standing, seat, _round = puzzle.problem
        names: list[Words] = list(RIVALS[: len(standing.chips) - 1])
        names.insert(seat, "")
        return PuzzleQuestion(
            self.rules, puzzle, tuple(names), DIFFICULTIES[IDEAS[fact].difficulty]
        )

    def judge(self, question: PuzzleQuestion, answer: str) -> Feedback | None:
        choice = question.choice(answer)
        return None if choice is None else question.verdict(choice)

    def record(self, fields: Fields, answer: str, right: bool) -> None:
        super().record(fields, answer, right)
        self._note_retry(fields, right)

    def prepare(self) -> None:
        """Has the next puzzle made, and the one after it, however that is answered."""
        coming = [self.next_fields()]
        for right in (True, False):
            progress = deepcopy(self.memory.progress)
            remember(progress, coming[0]["fact"], "any", right)
            coming.append(_generated(Memory(progress, self.facts, self.streak_needed)))
        for fields in coming:
            with suppress(NotReady):
                super().question(fields)

    def _mistake(self, fields: Fields) -> Mistake | None:
        if not (self.player and fields.get("fact") == OWN):
            return None
        return _by_the_win_chance(self.player).filter(pk=number_in(fields, "mistake")).first()

    def _note_retry(self, fields: Fields, right: bool) -> None:
        mistake = self._mistake(fields)
        if mistake and retry_fields(mistake)["tried"] == fields.get("tried"):
            services.note_retry(mistake=mistake, right=right)


class RetryInAMatch(LastRound):
    """One bet or move from a match's review, of any round. The path's progress stays as it is."""

    title, is_a_step, lesson = gettext_lazy("Try it again"), False, []

    def __init__(self, mistake: Mistake) -> None:
        super().__init__(mistake.play.bankroll.table.rules, mistake.player)
        self.mistake = mistake

    @property
    def query(self) -> str:
        return f"retry={self.mistake.pk}"

    @property
    def review_url(self) -> str:
        person = self.mistake.play.bankroll
        return f"{person.table.review_url}?seat={person.slot}"

    def next_fields(self) -> Fields:
        return {"fact": OWN, **retry_fields(self.mistake)}

    def record(self, fields: Fields, answer: str, right: bool) -> None:
        self._note_retry(fields, right)

    def prepare(self) -> None:
        """Its verdict is stored."""


def _generated(memory: Memory) -> Fields:
    turn = str(memory.progress.answers)
    return {"fact": memory.next_fact(), "seed": turn, "turn": turn}


def _by_the_win_chance(player: Player) -> QuerySet[Mistake]:
    return player.mistakes.filter(verdict__isnull=False).select_related("play__round")


def _missed_in_a_last_round(player: Player) -> Mistake | None:
    last = Cast(KeyTextTransform("rounds", "play__round__match"), IntegerField())
    waiting = _by_the_win_chance(player).filter(learned=False, play__round__number__gte=last)
    return waiting.order_by("tried_at").first()


def _asked_again(mistake: Mistake) -> PuzzleQuestion:
    moment = moment_of(mistake)
    assert moment.verdict
    problem = Problem(moment.standing, moment.seat, moment.round)
    puzzle = puzzles.asked_again(problem, moment.verdict, moment.chosen)
    return PuzzleQuestion(moment.rules, puzzle, tuple(moment.names), _("From your match"))
