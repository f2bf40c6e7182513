"""python -m tests.benchmarks.odds: the solver's speed on one core, and the long simulations."""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tables.engine.rules import Rules
from tables.engine.variants import VARIANTS
from tables.odds import dealer, payouts, play
from tables.odds.decisions import unsplit, values_from_shoe
from tables.odds.indices import indices
from tables.odds.simulation import estimate, results
from tables.odds.solver import solve

from ..odds.presets import PRESETS


def ms(function, *args):
    start = time.perf_counter()
    function(*args)
    return 1000 * (time.perf_counter() - start)


def report(name, times):
    print(f"{name}: median {statistics.median(times):.3f} ms, slowest {max(times):.3f} ms")


def speed():
    for name, rules in [("S17", Rules()), ("H17", Rules(dealer_hits_soft_17=True))]:
        cold = [dealer.draws.cache_clear() or ms(solve, rules) for _ in range(9)]
        report(f"A whole six-deck rule set, {name}", cold)
    report("Its index plays", [ms(indices, Rules()) for _ in range(3)])
    rules, rng = Rules(), random.Random(0)
    solved, cards = solve(rules), [min(rank, 10) for rank in range(1, 14)] * 24
    lookups, unpaired, pairs = [], [], []
    for _ in range(2000):
        left = rng.sample(cards, rng.randint(80, 312))
        position = unsplit(rules, left[:2], left[2])
        shoe = [left.count(value) for value in range(1, 11)]
        lookups.append(ms(solved.values, position))
        times = pairs if left[0] == left[1] else unpaired
        times.append(ms(values_from_shoe, rules, position, shoe))
    report("A hint from a solved rule set", lookups)
    report("A hint from a partly dealt shoe", unpaired)
    report("The same for a pair", pairs)


def variants():
    """From cold, in turns and in processor time, so that a busy machine slows all alike."""

    def cpu_ms(rules):
        for cached in (dealer.draws, payouts.paid_back, payouts.bonus_factors, play.doubling):
            cached.cache_clear()
        start = time.process_time()
        solve(rules)
        return 1000 * (time.process_time() - start)

    for hits in (False, True):
        games = [Rules(variant=v, dealer_hits_soft_17=hits, resplit_aces=True) for v in VARIANTS]
        turns = [[cpu_ms(rules) for rules in games] for _ in range(9)]
        times = [statistics.median(each) for each in zip(*turns, strict=True)]
        for name, took in zip(VARIANTS, times, strict=True):
            print(f"{name}, {'H17' if hits else 'S17'}: {took:.0f} ms, {took / times[0]:.2f} times")
            assert took <= 3 * times[0]


# Runs in each checkout: solves from cold for every line that it reads.
SOLVING = """
import json, sys, time
from tables.engine.rules import Rules
from tables.odds import dealer
from tables.odds.solver import solve

for line in sys.stdin:
    dealer.draws.cache_clear()
    start = time.process_time()
    found = solve(Rules(**json.loads(line)))
    took = 1000 * (time.process_time() - start)
    values = [*found.plain.flat, *found.splits.flat, found.optimal_edge, found.basic_edge]
    print(json.dumps([took, found.chart[:3], values]), flush=True)
"""


def solving_in(checkout):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.Popen([sys.executable, "-c", SOLVING], cwd=checkout, env=env, **pipes)


def solved_by(child, rules):
    print(json.dumps(rules.to_json()), file=child.stdin, flush=True)
    return json.loads(child.stdout.readline())


def against(release):
    """In turns and in processor time, so that a busy machine slows both alike."""
    with solving_in(release.resolve()) as old, solving_in(Path(__file__).parents[2]) as new:
        for name, rules in [("S17", Rules()), ("H17", Rules(dealer_hits_soft_17=True))]:
            turns = [[solved_by(child, rules)[0] for child in (old, new)] for _ in range(25)]
            before, after = map(statistics.median, zip(*turns, strict=True))
            print(f"Six decks, {name}: {before:.0f} ms then, {after:.0f} ms now", end=", ")
            saved = statistics.median(1 - now / then for then, now in turns)
            print(f"{saved:.0%} less in the median turn")
        apart = 0
        for rules in PRESETS.values():
            (_, old_chart, old_values), (_, chart, values) = (
                solved_by(child, rules) for child in (old, new)
            )
            assert chart == old_chart
            apart = max(apart, *(abs(a - b) for a, b in zip(values, old_values, strict=True)))
        print(f"Every preset has the same chart, and no value differs by more than {apart:.0e}")
        assert apart < 1e-11


def agreement(rounds):
    for seed, (name, rules) in enumerate(PRESETS.items()):
        solved = solve(rules)
        nets = (seat.net for seat in results(rules, solved.chart, random.Random(seed).randrange))
        edge, error = estimate(islice(nets, rounds))
        apart = (edge - solved.basic_edge) / error
        print(f"{name}: computed {solved.basic_edge:.3f}%, simulated {edge:.3f}%", end=" ")
        print(f"± {1.96 * error:.3f}, {apart:+.1f} standard errors apart", flush=True)
        assert abs(apart) < 3.5


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulate", type=int, metavar="ROUNDS", help="for each preset and level")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="of an earlier release")
    parser.add_argument("--variants", action="store_true", help="against the standard game")
    asked = parser.parse_args()
    if asked.against:
        against(asked.against)
    elif asked.variants:
        variants()
    elif asked.simulate:
        agreement(asked.simulate)
    else:
        speed()
