"""Opponents who play the chart, and bet by a habit."""

from tables.chances import betting
from tables.chances.bots import Regular
from tables.chances.match import stage
from tables.engine.money import CHIP


class Habit(Regular):
    def bet(self, standing, seat):
        rivals = standing.chips[:seat] + standing.chips[seat + 1 :]
        wanted = self.wanted(standing, standing.chips[seat], max(rivals) - standing.chips[seat])
        return min(max(wanted // CHIP * CHIP, standing.match.lowest), standing.highest(seat))


class Casual(Regular):
    def bet(self, standing, seat):
        return betting.bet(betting.casually, standing, seat, self.random.random())


class Lowest(Habit):
    def wanted(self, standing, held, behind):
        return 0


class Limit(Habit):
    def wanted(self, standing, held, behind):
        return standing.limit


class Doubler(Habit):
    """Doubles its bet after a loss, and goes back to the lowest after a win."""

    def wanted(self, standing, held, behind):
        if standing.round == 1 or held > self.held:
            self.last = standing.match.lowest
        elif held < self.held:
            self.last = min(2 * self.last, standing.limit)
        self.held = held
        return self.last


class Chaser(Habit):
    """Bets what it would take to pass the leader."""

    def wanted(self, standing, held, behind):
        return behind + standing.match.lowest


class OldBot(Habit):
    """As the bots of 1.1 bet."""

    def wanted(self, standing, held, behind):
        if behind < 0 or not stage(standing.round, standing.match.rounds):
            return 0
        return behind // ((standing.rounds_left + 1) // 2) + 2 * standing.match.lowest
