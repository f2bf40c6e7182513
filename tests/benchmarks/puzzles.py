"""python -m tests.benchmarks.puzzles: how long a last-round puzzle takes to make, on one core."""

import os
import statistics
import time
from random import Random

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tables.chances import puzzles
from tables.chances.outlook import Game
from tables.chances.puzzle_ideas import IDEAS, ideas_for
from tables.engine.rules import Rules
from tables.odds.solver import solve

from ..chances.played_out import random_rules

RULE_SETS = 12


def measure(title, rule_sets, seeds):
    seconds, stand_ins = [], []
    for rules in rule_sets:
        game = Game(solve(rules))
        assert game.quantiles  # worked out once for each rule set
        for name in ideas_for(rules):
            for seed in range(seeds):
                start = time.process_time()
                puzzle = puzzles.generate(game, rules, name, seed)
                seconds.append(time.process_time() - start)
                if puzzles.judge(game, puzzle.problem).reason.why not in IDEAS[name].whys:
                    stand_ins.append(name)
    print(
        f"{title}: {len(seconds)} puzzles, median {statistics.median(seconds):.2f} s, "
        f"longest {max(seconds):.2f} s. Another idea stood in for {len(stand_ins)}:",
        *sorted(set(stand_ins)),
    )


if __name__ == "__main__":
    dice = Random(1)
    measure("The usual rules", [Rules()], seeds=20)
    measure("Random rules", [Rules(**random_rules(dice)) for _ in range(RULE_SETS)], seeds=2)
