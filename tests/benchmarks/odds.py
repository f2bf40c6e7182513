"""python -m tests.benchmarks.odds: the solver's speed on one core, and the long simulations."""

import argparse
import os
import random
import statistics
import time
from itertools import islice

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tables.engine.rules import Rules
from tables.odds import dealer
from tables.odds.decisions import unsplit, values_from_shoe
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


def agreement(rounds):
    for seed, (name, rules) in enumerate(PRESETS.items()):
        solved = solve(rules)
        nets = results(rules, solved.chart, random.Random(seed).randrange)
        edge, error = estimate(islice(nets, rounds))
        apart = (edge - solved.basic_edge) / error
        print(f"{name}: computed {solved.basic_edge:.3f}%, simulated {edge:.3f}%", end=" ")
        print(f"± {1.96 * error:.3f}, {apart:+.1f} standard errors apart", flush=True)
        assert abs(apart) < 3.5


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulate", type=int, metavar="ROUNDS", help="for each preset and level")
    rounds = parser.parse_args().simulate
    agreement(rounds) if rounds else speed()
