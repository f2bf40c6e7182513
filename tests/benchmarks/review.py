"""python -m tests.benchmarks.review: all the win chances that one review needs, on one core."""

import argparse
import os
import random
import statistics
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tables.chances import win_chance
from tables.chances.match import STARTING_CHIPS, Match, Standing
from tables.chances.mistakes import Decisions, find_mistakes
from tables.chances.outlook import Game
from tables.engine.cards import VALUES
from tables.engine.money import chips
from tables.engine.moves import legal_moves
from tables.engine.record import Record
from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.engine.state import Bet
from tables.odds.positions import position_of
from tables.odds.solver import solve

MATCH = Match(20)
SLIPS = 0.2  # the share of moves that are picked at random
BETS = (10, 25, 50)  # small, so that every seat plays every round


def played(game, seats, dice):
    """Each round's standing, and every seat's decisions in it."""
    held = (chips(STARTING_CHIPS),) * seats
    for number in range(1, MATCH.rounds + 1):
        standing, cards = Standing(MATCH, number, held), dice.choices(sorted(VALUES), k=200)
        round_ = deal(game.rules, [Bet(each, chips(dice.choice(BETS))) for each in held], cards)
        made = []
        while not round_.finished:
            seat = round_.waiting_for[0]
            charted = game.solution.chart_move(position_of(round_, seat))
            move = dice.choice(legal_moves(round_, seat)) if dice.random() < SLIPS else charted
            made.append((seat, move is not charted))
            round_ = play(round_, seat, move, cards)
        decisions = []
        for seat in range(seats):
            own = tuple(n for n, (who, _) in enumerate(made) if who == seat)
            slips = tuple((n, chips(5)) for n in own if made[n][1])
            decisions.append(Decisions(standing, Record.of(round_), seat, True, own, slips))
        yield standing, decisions
        held = tuple(seat.chips for seat in round_.seats)


def seconds(work, game, each):
    start = time.process_time()
    for one in each:
        work(game, one)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 5, 7])
    parser.add_argument("--matches", type=int, default=3)
    options = parser.parse_args()
    game, dice = Game(solve(Rules())), random.Random(1)
    assert game.quantiles  # once for each rule set
    for seats in options.seats:
        times = []
        for _ in range(options.matches):
            standings, decisions = zip(*played(game, seats, dice), strict=True)
            chart = seconds(win_chance.before_the_bets, game, standings)
            each = [seconds(find_mistakes, game, own) for own in zip(*decisions, strict=True)]
            times.append((chart, chart + statistics.mean(each), chart + sum(each)))
        chart, one, everyone = map(statistics.median, zip(*times, strict=True))
        print(
            f"{seats} seats, {MATCH.rounds} rounds, in CPU time: the chart {chart:.1f} s, with one "
            f"person's grades {one:.1f} s, with every seat's {everyone:.1f} s (target 5 s)"
        )


if __name__ == "__main__":
    main()
