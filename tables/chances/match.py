"""The rules of a match, for the table, the arena and the win chance alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tables.engine.money import CHIP, chips

STARTING_CHIPS, LOWEST_BET = 1000, 10
# A flat limit of 500 puts bold players out early, and leaves the lead out of reach at the end.
HIGHEST_BETS = (100, 250, 500)
USUAL_ROUNDS, MOST_ROUNDS = 20, 50
MOST_PLAY_OFFS = 3

Merit = tuple[tuple[bool, int], ...]


def stage(number: int, length: int) -> int:
    return len(HIGHEST_BETS) * (min(number, length) - 1) // length


def highest_bet(stage: int, min_bet: int, max_bet: int) -> int:
    """In whole chips."""
    return max(min(HIGHEST_BETS[stage], max_bet), min_bet) if stage < 2 else max_bet


class Entrant(NamedTuple):
    position: int  # at the table
    chips: int
    last_round: int = 0  # that they were dealt into
    tied_on: Sequence[int] = ()  # the chips with which they began each round of a play-off


class Match(NamedTuple):
    rounds: int
    min_bet: int = LOWEST_BET  # these two are in whole chips
    max_bet: int = HIGHEST_BETS[-1]
    places: int = 1  # how many go through

    @property
    def lowest(self) -> int:
        return chips(self.min_bet)

    def limit(self, number: int) -> int:
        return chips(highest_bet(stage(number, self.rounds), self.min_bet, self.max_bet))

    def is_out(self, held: int) -> bool:
        return held < self.lowest

    def contenders(self, entrants: Iterable[Entrant], dealt: int) -> list[Entrant]:
        """Who plays on after `dealt` rounds. After the last, only those who are level for the
        last place that wins."""
        still_in = [one for one in entrants if not self.is_out(one.chips)]
        if dealt < self.rounds:
            return still_in
        merits = sorted(map(self.merit, still_in), reverse=True)
        if len(merits) <= self.places or merits[self.places - 1] != merits[self.places]:
            return []
        level = (one for one in still_in if self.merit(one) == merits[self.places])
        return [one for one in level if one.last_round == dealt]

    def play_off(self, entrants: Iterable[Entrant]) -> "Match":
        """As its contenders play it: for the places that those above them have left."""
        winning = sorted(map(self.merit, entrants), reverse=True)[: self.places]
        return self._replace(places=winning.count(winning[-1])) if winning else self

    def is_played_out(self, contenders: int, dealt: int) -> bool:
        no_contest = contenders <= (self.places if dealt < self.rounds else 1)
        return no_contest or dealt >= self.rounds + MOST_PLAY_OFFS

    def merit(self, one: Entrant) -> Merit:
        """Places go by this, the greatest first. A play-off orders only those who were in it.
        Of those who are out, the latest is best."""
        now = (False, one.last_round) if self.is_out(one.chips) else (True, one.chips)
        return *((True, held) for held in one.tied_on), now


def in_dealing_order(entrants: Iterable[Entrant], first: int) -> list[Entrant]:
    """From position `first`, or the next that is taken. Acting last is an advantage, so each
    round starts one position after the last round's first seat."""
    return sorted(entrants, key=lambda one: (one.position < first, one.position))


class Standing(NamedTuple):
    """What everyone knows of a match before a round's bets."""

    match: Match
    round: int
    chips: tuple[int, ...]

    @property
    def rounds_left(self) -> int:
        """With this one. A play-off is a last round too."""
        return max(self.match.rounds - self.round, 0) + 1

    @property
    def limit(self) -> int:
        return self.match.limit(self.round)

    def highest(self, seat: int) -> int:
        """The most that this seat can bet."""
        return min(self.limit, self.chips[seat] // CHIP * CHIP)
