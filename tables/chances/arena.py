"""Whole matches through the engine, with no table. Every player counts as a person."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from tables.engine.money import chips
from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.engine.shoe import Seeds, Shoe, is_spent
from tables.engine.state import Bet, Round

from .bots import Player
from .match import STARTING_CHIPS, Entrant, Match, Standing, in_dealing_order

Observer = Callable[[Standing, list[int]], object]  # told each round's players, in dealing order


def play_match(
    rules: Rules,
    match: Match,
    players: Sequence[Player],
    random: np.random.Generator,
    watcher: Observer | None = None,
) -> list[float]:
    """Each player's share of the win. Who sits where, and who is first, are drawn at random."""
    seated: list[int] = random.permutation(len(players)).tolist()
    entrants = [Entrant(position, chips(STARTING_CHIPS)) for position in range(len(players))]
    shoe = Shoe(Seeds("arena", 1, rules.decks, random.bytes(32).hex(), ranks=rules.hooks.ranks))
    first = dealt = 0
    while not match.is_played_out(len(left := match.contenders(entrants, dealt)), dealt):
        order = in_dealing_order(left, first)
        first, dealt = order[0].position + 1, dealt + 1
        standing = Standing(match, dealt, tuple(one.chips for one in order))
        playing = [seated[one.position] for one in order]
        if watcher:
            watcher(standing, playing)
        round_ = _play_round(rules, standing, [players[n] for n in playing], shoe)
        for one, seat in zip(order, round_.seats, strict=True):
            tied_on = (*one.tied_on, one.chips) if dealt > match.rounds else ()
            entrants[one.position] = Entrant(one.position, seat.chips, dealt, tied_on)
        shoe = replace(shoe, offset=shoe.offset + len(round_.cards))
        if is_spent(rules, shoe.offset):
            shoe = Shoe(replace(shoe.seeds, number=shoe.seeds.number + 1))

    merits = {seated[one.position]: match.merit(one) for one in entrants}
    winners = [n for n, merit in merits.items() if merit == max(merits.values())]
    return [(n in winners) / len(winners) for n in range(len(players))]


def _play_round(rules: Rules, standing: Standing, players: list[Player], shoe: Shoe) -> Round:
    bets = [Bet(standing.chips[n], player.bet(standing, n)) for n, player in enumerate(players)]
    round_ = deal(rules, bets, shoe)
    while not round_.finished:
        seat, face_up = round_.waiting_for[0], round_._replace(hole=None, cards=())
        round_ = play(round_, seat, players[seat].move(standing, face_up, seat), shoe)
    return round_


def interval(share: float, matches: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds for few matches and for shares near 0 or 1."""
    extra = 1.96**2
    middle = share * matches + extra / 2
    reach = math.sqrt(extra * (matches * share * (1 - share) + extra / 4))
    return max(middle - reach, 0) / (matches + extra), (middle + reach) / (matches + extra)
