"""Play the rest of a match many times over. Stacks are arrays [seat, variant, trial].

Every variant of a position meets the same cards and the same whims, so that their differences
are far surer than their chances.
"""

from collections.abc import Sequence

import numpy as np

from tables.engine.state import Bet
from tables.odds.hands import Floats, Ints

from . import betting
from .betting import Amounts, Spot
from .last_round import share
from .match import Match
from .outlook import QUANTILES, Game, Outlook, quantiles

SEED = 21  # the same position always gives the same figure
CASUAL_SHARE = 0.5  # of the seats, in each trial. The others bet by rules of thumb
FEWEST_TRIALS, MOST_TRIALS = 280, 42_000


def trials_within(work: int, *, seats: int, variants: int, rounds: int) -> int:
    """`work` is how many bets may be played in all."""
    return min(max(work // (seats * variants * rounds), FEWEST_TRIALS), MOST_TRIALS)


class Rollouts:
    def __init__(
        self, game: Game, match: Match, seats: int, trials: int, *, sensible: int | None = None
    ) -> None:
        """The seat `sensible` is never a casual bettor."""
        self.game, self.match, self.shape = game, match, (seats, 1, trials)
        self.random = np.random.default_rng(SEED)
        self.casual = (self.random.random(self.shape) < CASUAL_SHARE).astype(np.float32)
        if sensible is not None:
            self.casual[sensible] = 0

    def cases(self, dealer: Floats) -> Ints:
        """The dealer's luck in each trial, with each case as often as it should be."""
        trials = self.shape[-1]
        marks = (np.arange(trials) + 0.5) / trials
        return self.random.permutation(np.searchsorted(dealer.cumsum(), marks))

    def bets(self, number: int, held: Amounts) -> Amounts:
        dice = self.random.random(self.shape, np.float32)
        spot = Spot(self.match, number, betting.behind(held, self.match.places), dice)
        wanted = betting.by_thumb(spot) * (1 - self.casual) + betting.casually(spot) * self.casual
        return betting.allowed(self.match, number, held, wanted)

    def play(self, held: Amounts, bets: Amounts) -> Amounts:
        """Deal one round, in which every seat faces the same dealer."""
        cases = self.cases(self.game.by_spare.dealer)
        luck = cases * QUANTILES + self.random.integers(QUANTILES, size=self.shape)
        plain, full = (table.take(luck).astype(np.float32) for table in self.game.quantiles)
        return self.settle(held, bets * (plain + (held >= 2 * bets) * (full - plain)))

    def finish_round(self, bets: Sequence[Bet], outlook: Outlook, cases: Ints) -> Amounts:
        """What each seat wins in a round whose bets are known."""
        luck = cases * QUANTILES + self.random.integers(QUANTILES, size=self.shape)
        seats = zip(bets, outlook.spreads, luck, strict=True)
        won = [bet.amount * quantiles(spread).take(own) for bet, spread, own in seats]
        return np.array(won, np.float32)

    def settle(self, held: Amounts, won: Amounts) -> Amounts:
        """A seat that is out sinks by 1 each round, so the latest to go is placed highest."""
        after = held + np.rint(won)
        return np.where(after < self.match.lowest, np.minimum(held, 0) - 1, after)

    def to_the_end(self, number: int, held: Amounts) -> Amounts:
        """From before the bets of round `number`."""
        for each in range(number, self.match.rounds + 1):
            held = self.play(held, self.bets(each, held))
        return held

    def shares(self, final: Amounts, own: Amounts) -> Floats:
        """[variant, trial]: how much of a place goes to the seat that ends with `own`."""
        return share(self.match.places, (final > own).sum(axis=0), (final == own).sum(axis=0) - 1)
