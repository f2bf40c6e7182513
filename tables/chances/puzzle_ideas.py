"""What the last-round puzzles teach, from easy to hard. Each idea says where to look for a
position, and which reason the judge must give for its answer. Amounts here are in whole chips."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from tables.engine.rules import Rules
from tables.engine.state import Move

from .reasons import Why


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


Lead = tuple[int, int]  # over the richest rival: the least and the most


class BetIdea(NamedTuple):
    difficulty: Difficulty
    lead: Lead
    whys: tuple[Why, ...]
    rivals: int = 1


class MoveIdea(NamedTuple):
    difficulty: Difficulty
    lead: Callable[[int, int], Lead]  # given my bet, and the richest rival's
    whys: tuple[Why, ...]
    hands: str  # to choose from, each as its ranks. A third has been drawn
    best: Move | None = None  # or any
    ups: str = "23456789T"
    rivals: int = 1
    rivals_after: int = 0  # of those, how many act after me

    @property
    def seat(self) -> int:
        return self.rivals - self.rivals_after


def _a_win_falls_short(mine: int, theirs: int) -> Lead:
    """Even if they lose. Twice my bet would do."""
    return -theirs - 2 * mine, -theirs - mine


def _short_if_we_both_win(mine: int, theirs: int) -> Lead:
    return theirs - 2 * mine, theirs - mine


def _ahead_if_we_fare_alike(mine: int, theirs: int) -> Lead:
    return abs(mine - theirs), mine + theirs


def _behind_if_we_fare_alike(mine: int, theirs: int) -> Lead:
    return -mine - theirs, -abs(mine - theirs)


def _half_a_loss_is_safe(mine: int, theirs: int) -> Lead:
    """If they lose too. My whole bet is too much."""
    return max(mine // 2 - theirs, 0), mine - theirs


def _within_a_bet(mine: int, theirs: int) -> Lead:
    return -mine, theirs


_STIFF, _PAT = "T2 93 T3 85 T4 95 T5 87 97", "T7 98 T8"
_DRAWN_TO = "238 247 329 428 437 429 528 43T 538 52T 32T 42T"
_WEAK, _STRONG = "53 62 54 63 72 75 84 93 T2 T3 A6 A7", "64 73 65 74 83 92"
_ANY, _PAIRS = f"{_STIFF} {_PAT} {_WEAK} {_STRONG}", "TT JK QT KQ 99 44"
_RAISE = (Why.WIN_FALLS_SHORT, Why.RAISE_IF_BOTH_WIN)
_DO_NOT_RAISE = (Why.WIN_IS_ENOUGH, Why.RAISE_RISKS_THE_LEAD)
_COVER = (Why.COVER_THEIR_WIN, Why.AHEAD_EITHER_WAY)
_NOT_THE_CHART = (*_RAISE, *_DO_NOT_RAISE, Why.HALF_IS_ENOUGH, Why.DO_NOT_BUST, Why.OUTDRAW)
EASY, MEDIUM, HARD = Difficulty

IDEAS: dict[str, BetIdea | MoveIdea] = {
    "chase": BetIdea(EASY, (-460, -280), (Why.COVER_THE_GAP,)),
    "double": MoveIdea(EASY, _a_win_falls_short, _RAISE, _WEAK, Move.DOUBLE),
    "cover": BetIdea(EASY, (120, 250), (Why.COVER_THEIR_WIN,)),
    "no_double": MoveIdea(EASY, _ahead_if_we_fare_alike, _DO_NOT_RAISE, _STRONG, Move.HIT),
    "sit_tight": BetIdea(EASY, (520, 620), (Why.OUT_OF_REACH,)),
    "outdraw": MoveIdea(MEDIUM, _behind_if_we_fare_alike, (Why.OUTDRAW,), _DRAWN_TO, ups="23456"),
    "either_way": BetIdea(MEDIUM, (270, 420), (Why.AHEAD_EITHER_WAY,)),
    "usual": MoveIdea(MEDIUM, _within_a_bet, (Why.USUAL_MOVE,), _ANY),
    "surrender": MoveIdea(MEDIUM, _half_a_loss_is_safe, (Why.HALF_IS_ENOUGH,), _STIFF),
    "hold_back": BetIdea(MEDIUM, (-110, -10), (Why.COVER_THE_GAP, Why.HOLD_BACK)),
    "split": MoveIdea(HARD, _short_if_we_both_win, _RAISE, _PAIRS, Move.SPLIT),
    "crowd_bet": BetIdea(HARD, (40, 420), _COVER, rivals=2),
    "insure": MoveIdea(HARD, _half_a_loss_is_safe, (Why.INSURE_THE_LEAD,), _ANY, ups="A"),
    "crowd_move": MoveIdea(HARD, _within_a_bet, _NOT_THE_CHART, _ANY, rivals=2, rivals_after=1),
}


def ideas_for(rules: Rules) -> list[str]:
    """Less those that need a move which the rules do not have."""
    allowed = {
        "double": rules.double == "any",
        "no_double": rules.double != "none" and not rules.hooks.has_free_stakes,
        "outdraw": rules.max_cards != 3,
        "surrender": rules.surrender,
        "split": rules.max_hands > 1,
        "insure": rules.insurance,
    }
    return [name for name in IDEAS if allowed.get(name, True)]
