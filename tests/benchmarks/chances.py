"""python -m tests.benchmarks.chances: the win chance and the bots, on one core."""

import argparse
import os
import random as plain_random
import statistics
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from tables.chances import win_chance
from tables.chances.arena import interval, play_match
from tables.chances.bots import Master, Regular, Rookie
from tables.chances.match import Match
from tables.chances.outlook import Game
from tables.chances.position import Position
from tables.engine.rules import Rules
from tables.management.commands.chances import figures
from tables.odds.solver import solve

from ..chances.habits import Casual, Chaser, Doubler, Limit, Lowest, OldBot
from ..chances.played_out import played_out, random_position, random_rules

CONTESTS = {  # one of the first against four of the second, and the least that it must win
    "casual": (Master, Casual, 0.27),
    "1.1": (Master, OldBot, 0.33),
    "lowest": (Master, Lowest, 0.2),
    "limit": (Master, Limit, 0.2),
    "doubler": (Master, Doubler, 0.2),
    "chaser": (Master, Chaser, 0.2),
    "regular": (Master, Regular, 0.2),
    "rookie": (Regular, Rookie, 0.2),
}
PARTS = ["speed", "engine", "calibration", *CONTESTS]
RULE_SETS = 6
TABLE_SIZES = (2, 2, 2, 3, 3, 4, 5, 6, 7)  # only small tables often have a clear favourite
MARKS, NEAR = (0.1, 0.3, 0.5, 0.8), 0.05


def contest(game, name, matches, random):
    one, others, target = CONTESTS[name]
    players = [kind(game, random) for kind in [one, *[others] * 4]]
    start = time.process_time()
    won = sum(play_match(game.rules, Match(10), players, random)[0] for _ in range(matches))
    seconds = 1000 * (time.process_time() - start) / matches
    low, high = interval(won / matches, matches)
    print(
        f"{one.__name__} against four {others.__name__}: {won / matches:.1%} of {matches:,} "
        f"({low:.1%} to {high:.1%}; target {target:.0%}), {seconds:.0f} s for 1,000"
    )


def calibration(game, matches, random):
    """The chances before the last three rounds of each match, and before one earlier round."""
    seats = []  # its match, its chance, and its share of the win
    for number in range(matches):
        kinds = random.choice([Rookie, Regular, Master], size=random.choice(TABLE_SIZES))
        asked, found = (random.integers(2, 8), 8, 9, 10), []

        def watch(standing, playing, asked=asked, found=found):
            if standing.round in asked:
                found += zip(playing, win_chance.before_the_bets(game, standing), strict=True)

        players = [kind(game, random) for kind in kinds]
        shares = play_match(game.rules, Match(10), players, random, watch)
        seats += [(number, chance, shares[player]) for player, chance in found]
    match, given, won = np.array(seats).T
    for mark in MARKS:
        near = abs(given - mark) <= NEAR
        share = won[near].mean()
        # Positions from one match share its result, so the interval counts matches.
        by_match = np.bincount(match[near].astype(int), won[near] - share)
        reach = 1.96 * np.linalg.norm(by_match) / near.sum()
        print(
            f"Near {mark:.0%}, in {matches:,} matches: {near.sum():,} seats were given "
            f"{given[near].mean():.1%}, and won {share:.1%} "
            f"({share - reach:.1%} to {share + reach:.1%})"
        )


def engine(rounds, seed):
    """Last rounds under random rules, before the deal and after it, against the real engine."""
    dice, errors = plain_random.Random(seed), []
    for _ in range(RULE_SETS):
        game = Game(solve(Rules.from_json(rules := random_rules(dice))))
        for dealt in (False, True):
            position = Position.from_json(random_position(dice, rules, dealt=dealt))
            found = figures(game, position)["chances"]
            errors += abs(np.array(found) - played_out(game, position, rounds)).tolist()
    print(
        f"{len(errors)} seats under {RULE_SETS} rule sets, {rounds:,} rounds a position: off by "
        f"{100 * np.mean(errors):.2f} points on average, and {100 * max(errors):.2f} at most"
    )


def speed(game):
    start = time.perf_counter()
    assert game.quantiles
    print(f"Once for each rule set, after the solver: {time.perf_counter() - start:.2f} s")
    stacks = [{"chips": chips} for chips in (1000, 1210, 870, 1440, 990, 1105, 760)]
    bets = [seat | {"bet": 100} for seat in stacks]
    pairs = "2s 2h 3s 3h 4s 7s 8s 6s 2d 2c 3d 3c 4h 7h 8h Ts".split()
    moments = {
        "before the bets": {"seats": stacks},
        "before the deal": {"seats": bets},
        "seven pairs to play": {"seats": bets, "cards": pairs},
    }
    for number in (20, 18, 1):
        for name, moment in moments.items():
            position = Position.from_json({"match": {"round": number, "rounds": 20}} | moment)
            times = []
            for _ in range(5):
                start = time.perf_counter()
                figures(game, position)
                times.append(time.perf_counter() - start)
            print(f"Seven seats, round {number} of 20, {name}: {statistics.median(times):.3f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--matches", type=int, help="4,000 a contest, and 5,000 for calibration")
    parser.add_argument("--rounds", type=int, default=20_000, help="for the engine's positions")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    game = Game(solve(Rules()))
    for part in options.only:
        random = np.random.default_rng([options.seed, PARTS.index(part)])
        if part == "speed":
            speed(game)
        elif part == "engine":
            engine(options.rounds, options.seed)
        elif part == "calibration":
            calibration(game, options.matches or 5000, random)
        else:
            contest(game, part, options.matches or 4000, random)


if __name__ == "__main__":
    main()
