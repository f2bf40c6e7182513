"""The one judge of a match's bets and moves. Hints, grades, Retry and the puzzles all ask it.

Seats are counted from 0 in dealing order, bets are in hundredths of a chip, and chances are from
0 to 1. A point is 0.01.
"""

from typing import Any, NamedTuple

import numpy as np

from tables.engine.state import Move, Round
from tables.odds.positions import position_of

from . import betting, reasons, win_chance
from .match import Standing
from .outlook import Game
from .reasons import Reason, Why
from .rollouts import Rollouts, trials_within

POINT = 0.01
MOVE_MISTAKE, BET_MISTAKE = POINT, 3 * POINT  # the least that each gives up
ROUNDS_JUDGED = 3  # the last ones, in which a move may go against the chart
ERRORS_ALLOWED = 2  # standard errors, that the rollouts' noise may account for
MOVE_NOISE = 0.002  # before the last round, a smaller gain on the chart's move proves nothing
ROUNDING = 1e-6
# In bets played, to judge all of one round's seats. The end of a match needs the finer figures.
EARLY_WORK, LATE_WORK, MOST_FOR_A_SEAT = 2_000_000, 7_000_000, 2_000_000

Choice = int | Move  # a bet or a move


class Verdict(NamedTuple):
    chances: dict[Choice, float]  # after each choice that was weighed
    best: Choice
    right: frozenset[Choice]
    reason: Reason  # for the best, and against what was chosen if that was wrong

    def given_up(self, choice: Choice) -> float:
        """Nothing, for a choice that is right."""
        return 0 if choice in self.right else max(self.chances[self.best] - self.chances[choice], 0)

    def to_json(self) -> dict[str, Any]:
        weighed = [[each, chance, each in self.right] for each, chance in self.chances.items()]
        return {"weighed": weighed, "best": self.best, "reason": list(self.reason)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Verdict":
        def choice(stored: int | str) -> Choice:
            return Move(stored) if isinstance(stored, str) else stored

        why, rival, gap = data["reason"]
        return cls(
            {choice(each): chance for each, chance, _ in data["weighed"]},
            choice(data["best"]),
            frozenset(choice(each) for each, _, right in data["weighed"] if right),
            Reason(Why(why), rival, gap),
        )


def judge_bet(game: Game, standing: Standing, seat: int, bet: int | None = None) -> Verdict:
    """Against what rivals can be expected to bet. `bet` is weighed too, and changes neither the
    best bet nor any other's figure."""
    usual = betting.bet(betting.by_thumb, standing, seat, dice=0)
    offered = sorted({usual, *win_chance.worth_weighing(standing, seat)})
    weighed = sorted({*offered, bet or usual})
    rollouts = _rollouts(game, standing, seat, len(offered))
    tried = win_chance.after_bets(rollouts, standing, [(seat, each) for each in weighed])
    shares = dict(zip(weighed, tried, strict=True))
    chances = {each: float(shares[each].mean()) for each in weighed}

    def surely_better_by(one: int, other: int) -> float:
        gain = shares[one] - shares[other]
        return float(gain.mean() - ERRORS_ALLOWED * gain.std() / np.sqrt(len(gain)))

    best = max(offered, key=chances.__getitem__)
    if standing.rounds_left > 1 and surely_better_by(best, usual) < POINT:
        best = usual  # or the advice would follow the noise
    right = frozenset(each for each in weighed if surely_better_by(best, each) < BET_MISTAKE)
    if standing.rounds_left == 1 and np.ptp([*chances.values()]) < POINT:
        reason = Reason(Why.ANY_BET)
    else:
        wrong = None if bet in right else bet
        reason = reasons.for_bet(game.rules, standing, seat, best, wrong)
    return Verdict({each: chances[each] for each in weighed}, best, right, reason)


def judge_move(
    game: Game, standing: Standing, round_: Round, seat: int, move: Move | None = None
) -> Verdict:
    """For a seat that is asked to move. In the last round, this alone says what is right. In the
    two before, the chart's move stays the best, and `right` adds to what the chart allows."""
    chances = win_chance.of_moves(game, standing, round_, seat)
    charted = game.solution.chart_move(position_of(round_, seat))
    weighed: dict[Choice, float] = dict(chances.items())
    if standing.rounds_left > 1:
        raising = [each for each in chances if chances[each] > chances[charted] + MOVE_NOISE]
        return Verdict(weighed, charted, frozenset([charted, *raising]), Reason(Why.USUAL_MOVE))

    best = max(chances, key=lambda each: chances[each] + ROUNDING * (each is charted))
    right = frozenset(each for each in chances if chances[best] - chances[each] < MOVE_MISTAKE)
    if best is charted and len(right) == len(chances):
        return Verdict(weighed, best, right, Reason(Why.ANY_MOVE))
    instead = move if move and move not in right else charted
    reason = reasons.for_move(standing.match, round_, seat, best, instead)
    fallback = Why.USUAL_MOVE if best is charted else Why.WINS_MORE_OFTEN
    return Verdict(weighed, best, right, reason or Reason(fallback))


def chance_per_chip(game: Game, standing: Standing, seat: int) -> float:
    """What a hundredth of a chip adds to a seat's chance, to price in points a slip that is
    graded in chips."""
    rollouts = _rollouts(game, standing, seat, 2)
    step = min(standing.limit // 2, standing.chips[seat] - standing.match.lowest) or 1
    held = win_chance.stacks(standing).repeat(2, axis=1)
    held[seat, :, 0] += (-step, step)
    final = rollouts.to_the_end(standing.round, held)
    poorer, richer = rollouts.shares(final, final[seat]).mean(axis=1)
    return max(float(richer - poorer), 0) / (2 * step)


def _rollouts(game: Game, standing: Standing, seat: int, variants: int) -> Rollouts:
    seats, left = len(standing.chips), standing.rounds_left
    work = min((EARLY_WORK if left > ROUNDS_JUDGED else LATE_WORK) // seats, MOST_FOR_A_SEAT)
    trials = trials_within(work, seats=seats, variants=variants, rounds=left)
    return Rollouts(game, standing.match, seats, trials, sensible=seat)
