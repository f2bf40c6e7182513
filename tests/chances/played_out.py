"""The real engine's answer to a position, for comparison."""

import random
from collections import Counter

import numpy as np

from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.odds.positions import position_of


class Drawn(dict):
    """A supply that draws each card only when it is asked for."""

    def __init__(self, pile, dice):
        self.pile, self.dice = list(pile), dice

    def __missing__(self, index):
        self[index] = self.pile.pop(self.dice.randrange(len(self.pile)))
        return self[index]


def shares(match, round_):
    merits = [0 if match.is_out(seat.chips) else seat.chips for seat in round_.seats]
    line = sorted(merits, reverse=True)[match.places - 1]
    at_the_line = (match.places - sum(merit > line for merit in merits)) / merits.count(line)
    return [at_the_line if merit == line else merit > line for merit in merits]


def played_out(game, position, rounds, choose=None):
    """Each seat's share of so many last rounds. `choose` may give a move in place of the chart."""
    dice, start, total = random.Random(1), position.round, np.zeros(len(position.bets))
    pile = Counter(game.rules.pack * game.rules.decks)
    if start:
        pile.subtract(start.cards)
        pile.update([start.hole] if start.hole else [])
    pile = list(pile.elements())
    for _ in range(rounds):
        supply = Drawn(pile, dice)
        round_ = start or deal(game.rules, position.bets, supply)
        if start and start.hole:  # unseen, though after a peek it is known to make no natural
            while start.turn and start.dealer.taking(supply[-1], 0).natural:
                supply = Drawn(pile, dice)
            round_ = start._replace(hole=supply[-1])
        while not round_.finished:
            seat = round_.waiting_for[0]
            move = choose and choose(round_, seat)
            move = move or game.solution.chart_move(position_of(round_, seat))
            round_ = play(round_, seat, move, supply)
        total += shares(position.standing.match, round_)
    return (total / rounds).tolist()


def random_rules(dice):
    flags = "dealer_hits_soft_17 natural_always_wins dealer_wins_ties double_after_split"
    rules = {key: dice.random() < 0.5 for key in [*flags.split(), "resplit_aces", "insurance"]}
    hole_card, win_pays = dice.random() < 0.6, dice.choice(["1:1", "1:1", "3:2"])
    return rules | {
        "decks": dice.choice([1, 1, 2, 6, 8]),
        "hole_card": hole_card,
        "surrender": hole_card and dice.random() < 0.5,
        "win_pays": win_pays,
        "natural_pays": "3:2" if win_pays == "3:2" else dice.choice(["3:2", "6:5", "1:1"]),
        "double": dice.choice(["any", "any", "9-11", "10-11", "none"]),
        "max_hands": dice.randint(1, 4),
        "max_cards": dice.choice([None, None, 3, 5]),
    }


def random_position(dice, rules, *, dealt):
    """Of a last round, as JSON."""
    stacks = [dice.randrange(700, 1300, 50) for _ in range(dice.randint(2, 5))]
    seats = [{"chips": chips, "bet": dice.choice([50, 100, 250, 400, 500])} for chips in stacks]
    match = {"round": 10, "rounds": 10, "places": dice.randint(1, len(seats) // 2)}
    cards = dice.sample(Rules(**rules).pack * rules["decks"], 30) if dealt else []
    return {"match": match, "rules": rules, "seats": seats, "cards": cards}
