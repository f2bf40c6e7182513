"""How a round may end for each seat. Given the dealer's ending, the seats are independent."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tables.engine.cards import VALUES
from tables.engine.moves import hand_moves, legal_moves
from tables.engine.rules import Rules
from tables.engine.settlement import paid
from tables.engine.state import Bet, Move, Outcome, Phase, Round, Seat
from tables.odds.dealer import NATURAL
from tables.odds.hands import Floats, Ints, full_pack
from tables.odds.payouts import faces_that_matter
from tables.odds.positions import position_of
from tables.odds.solver import Solution

from .best_play import BestPlay
from .chart_play import MOST_SPARE, ChartPlay, Turn
from .draws import Draws
from .nets import BET, EVEN, NETS, added, certain, each_ending, settled_nets

QUANTILES = 1024


class Outlook(NamedTuple):
    dealer: Floats  # [case]: the chance of each ending, or of each up card and ending
    spreads: list[Floats]  # for each seat: [case, net]


class Game:
    """Solved rules, and how a round that is not yet dealt ends under them."""

    def __init__(self, solution: Solution) -> None:
        self.solution, self.rules = solution, solution.rules

    @cached_property
    def by_spare(self) -> Outlook:
        """Of seats with no bet to spare, with one, and so on."""
        plays = [ChartPlay(Draws(self.rules, up, [up]), self.solution.chart) for up in range(1, 11)]
        ups = full_pack(self.rules) / len(self.rules.pack)
        dealer = (ups[:, None] * [play.draws.endings for play in plays]).ravel()
        turns = [Turn((), spare) for spare in range(MOST_SPARE + 1)]
        return Outlook(dealer, [np.vstack([play.spread(t) for play in plays]) for t in turns])

    @cached_property
    def quantiles(self) -> tuple[Floats, Floats]:
        """[case, quantile]: nets in bets, with no bet to spare and with plenty."""
        spreads = self.by_spare.spreads
        return quantiles(spreads[0]), quantiles(spreads[-1])

    def before_the_deal(self, bets: Sequence[Bet]) -> Outlook:
        dealer, spreads = self.by_spare
        spares = [min(bet.chips // bet.amount - 1, MOST_SPARE) for bet in bets]
        return Outlook(dealer, [spreads[spare] for spare in spares])


def quantiles(spread: Floats) -> Floats:
    marks = (np.arange(QUANTILES) + 0.5) / QUANTILES
    columns = np.array([np.searchsorted(row, marks) for row in spread.cumsum(axis=1)])
    nets: Floats = NETS.take(columns, mode="clip") / BET
    return nets


class RoundInPlay:
    """A round in play. It reads only the cards that are face up."""

    def __init__(self, game: Game, round_: Round) -> None:
        self.game, self.rules, self.round = game, game.rules, round_
        hands = [round_.dealer, *(hand for seat in round_.seats for hand in seat.hands)]
        seen = [VALUES[card] for hand in hands for card in hand.cards]
        self.draws = Draws(self.rules, seen[0], seen)

    @cached_property
    def outlook(self) -> Outlook:
        """If everyone plays the chart from here."""
        round_, solution = self.round, self.game.solution
        dealer = self.draws.endings.copy()
        if self.rules.hole_card and round_.phase is Phase.TURNS:
            dealer[NATURAL] = 0
        play, spreads = ChartPlay(self.draws, solution.chart), []
        for index, seat in enumerate(round_.seats):
            if seat.asked:
                seat = _answered(self.rules, seat, solution.chart_move(position_of(round_, index)))
            so_far, turn = self._progress(seat)
            known = certain(self.rules, so_far)
            spreads.append(added(known, play.spread(turn)) if turn else known)
        return Outlook(dealer / dealer.sum(), spreads)

    def moves(self, index: int, worth: Floats) -> dict[Move, float]:
        """Each legal move's chance, if `worth[ending, net]` is this seat's."""
        seat, legal = self.round.seats[index], legal_moves(self.round, index)
        if seat.asked:
            return {m: self._at_best(_answered(self.rules, seat, m), worth) for m in legal}
        so_far, turn = self._progress(seat)
        assert turn
        return BestPlay(self.draws, worth).moves(turn, so_far, legal)

    def _at_best(self, seat: Seat, worth: Floats) -> float:
        """Before the dealer has looked for a natural."""
        (so_far, turn), dealer = self._progress(seat), self.draws.endings
        as_it_is = worth[each_ending(self.rules), EVEN + settled_nets(self.rules, seat)]
        if not turn:
            return float(dealer @ as_it_is)
        legal = hand_moves(self.rules, seat, seat.hands[0])
        best = max(BestPlay(self.draws, worth).moves(turn, so_far, legal).values())
        ends_at_once = dealer[NATURAL] * self.rules.hole_card
        return float(ends_at_once * as_it_is[NATURAL] + (1 - ends_at_once) * best)

    def _progress(self, seat: Seat) -> tuple[Ints, Turn | None]:
        """The net from the seat's insurance and ended hands, and what it has still to play."""
        rules, count = self.rules, len(seat.hands)
        for number, hand in enumerate(seat.hands):
            if hand_moves(rules, seat, hand):
                turn = Turn(
                    cards=tuple(VALUES[card] for card in hand.cards),
                    spare=seat.chips // seat.bet.amount,
                    hands=count,
                    waiting=count - number - 1,
                    free=not hand.stake,
                    doubled=hand.doubled,
                    faces=faces_that_matter(rules, self.round.dealer.cards[0], hand.cards),
                )
                return settled_nets(rules, seat._replace(hands=seat.hands[:number])), turn
        return settled_nets(rules, seat), None


def _answered(rules: Rules, seat: Seat, move: Move) -> Seat:
    if move is Move.EVEN_MONEY:
        return seat._replace(hands=(paid(rules, seat.hands[0], Outcome.EVEN_MONEY),))
    return seat._replace(insurance=seat.bet.amount // 2 if move is Move.INSURE else 0)
