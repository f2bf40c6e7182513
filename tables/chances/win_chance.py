"""The win chance at each moment of a round: before the bets, before the deal, and in play."""

from collections.abc import Sequence

import numpy as np

from tables.engine.money import CHIP
from tables.engine.state import Bet, Move, Round
from tables.odds.hands import Floats

from . import betting, last_round
from .betting import Amounts
from .match import Standing
from .nets import BET, NETS, certain, each_ending
from .outlook import Game, Outlook, RoundInPlay
from .rollouts import Rollouts, trials_within

WORK_FOR_CHANCES, WORK_FOR_MOVES, WORK_FOR_BETS = 1_500_000, 2_000_000, 4_000_000  # in bets played
# Before the last round, a move is weighed at these nets, and in a straight line between them.
_NETS_TRIED = np.array([-80, -40, -30, -20, -15, -10, -5, 0, 5, 10, 15, 20, 30, 40, 80])


def before_the_bets(game: Game, standing: Standing) -> list[float]:
    """Equal stacks have equal chances, and the seats' order changes nothing."""
    ranked = standing._replace(chips=tuple(sorted(standing.chips, reverse=True)))
    rollouts, held = _rollouts(game, ranked, WORK_FOR_CHANCES), stacks(ranked)
    first = rollouts.play(held, rollouts.bets(ranked.round, held))
    found = np.array(_chances_from(rollouts, ranked, first))
    return [float(found[np.equal(ranked.chips, own)].mean()) for own in standing.chips]


def before_the_deal(game: Game, standing: Standing, bets: Sequence[Bet]) -> list[float]:
    return _chances(game, standing, bets, game.before_the_deal(bets))


def in_play(game: Game, standing: Standing, round_: Round) -> list[float]:
    """If every seat plays the chart from here. The round may have ended."""
    if round_.finished:
        spreads = [certain(game.rules, s.net * BET // s.bet.amount)[:1] for s in round_.seats]
        outlook = Outlook(np.ones(1), spreads)
    else:
        outlook = RoundInPlay(game, round_).outlook
    return _chances(game, standing, [seat.bet for seat in round_.seats], outlook)


def of_moves(game: Game, standing: Standing, round_: Round, seat: int) -> dict[Move, float]:
    """For a seat that is asked to move: each move's chance, with its best play afterwards."""
    playing, bets = RoundInPlay(game, round_), [each.bet for each in round_.seats]
    if standing.rounds_left == 1:
        return playing.moves(seat, last_round.worth(standing.match, bets, playing.outlook, seat))
    return playing.moves(seat, _worth_with_rounds_left(game, standing, bets, playing.outlook, seat))


def of_bets(
    game: Game,
    standing: Standing,
    seats: Sequence[int],
    *,
    work: int = WORK_FOR_BETS,
    sensible: int | None = None,
) -> list[dict[int, float]]:
    """For each of `seats`, the chance after each bet worth weighing. Rivals' bets are unknown."""
    found: dict[int, dict[int, float]] = {seat: {} for seat in seats}
    if variants := [(seat, bet) for seat in seats for bet in worth_weighing(standing, seat)]:
        rollouts = _rollouts(game, standing, work, len(variants), sensible)
        chances = after_bets(rollouts, standing, variants).mean(axis=1)
        for (seat, bet), chance in zip(variants, chances.tolist(), strict=True):
            found[seat][bet] = chance
    return list(found.values())


def after_bets(
    rollouts: Rollouts, standing: Standing, variants: Sequence[tuple[int, int]]
) -> Floats:
    """[variant, trial]: how much of a place each variant's seat gets, after that variant's bet."""
    (who, amounts), each = zip(*variants, strict=True), np.arange(len(variants))
    held = stacks(standing)
    bets = rollouts.bets(standing.round, held).repeat(len(variants), axis=1)
    bets[who, each] = np.array(amounts)[:, None]
    final = rollouts.to_the_end(standing.round + 1, rollouts.play(held, bets))
    return rollouts.shares(final, final[who, each])


def worth_weighing(standing: Standing, seat: int) -> list[int]:
    """A few even steps, and near the end, the bets at which a rival is passed or held off."""
    match, held, limit = standing.match, standing.chips[seat], standing.limit
    if match.is_out(held):
        return []
    wanted = [0, limit // 4, limit // 2, limit]
    if standing.rounds_left <= 3:
        column = np.array(standing.chips, np.float32)[:, None]
        gap = int(betting.behind(column, match.places)[seat, 0])
        wanted += [3 * limit // 4, held // 2, gap + limit // 3]
        # Behind: pass them if they bet the lowest. Ahead: lose, and still stay above them.
        wanted.append(gap + match.lowest + CHIP if gap >= 0 else -gap - match.lowest - CHIP)
        if standing.rounds_left == 1:
            rivals = sorted(standing.chips[:seat] + standing.chips[seat + 1 :], reverse=True)
            for rival in rivals[match.places - 1 : match.places + 1]:
                wanted.append(rival + min(limit, rival) - held + CHIP)  # in case they win big too
            wanted += [gap // 2 + match.lowest + CHIP, gap + limit // 2 + CHIP]
    highest = standing.highest(seat)
    return sorted({min(max(bet // CHIP * CHIP, match.lowest), highest) for bet in wanted})


def _chances(game: Game, standing: Standing, bets: Sequence[Bet], outlook: Outlook) -> list[float]:
    if standing.rounds_left == 1:
        return last_round.chances(standing.match, bets, outlook)
    rollouts = _rollouts(game, standing, WORK_FOR_CHANCES)
    won = rollouts.finish_round(bets, outlook, rollouts.cases(outlook.dealer))
    return _chances_from(rollouts, standing, rollouts.settle(stacks(standing), won))


def _chances_from(rollouts: Rollouts, standing: Standing, after_this: Amounts) -> list[float]:
    final = rollouts.to_the_end(standing.round + 1, after_this)
    return [float(rollouts.shares(final, own).mean()) for own in final]


def _worth_with_rounds_left(
    game: Game, standing: Standing, bets: Sequence[Bet], outlook: Outlook, seat: int
) -> Floats:
    rollouts = _rollouts(game, standing, WORK_FOR_MOVES, len(_NETS_TRIED))
    endings = each_ending(game.rules)
    cases = np.resize(endings, rollouts.shape[-1])
    won = rollouts.finish_round(bets, outlook, cases).repeat(len(_NETS_TRIED), axis=1)
    won[seat] = (bets[seat].amount * _NETS_TRIED // BET)[:, None]
    final = rollouts.to_the_end(standing.round + 1, rollouts.settle(stacks(standing), won))
    shares = rollouts.shares(final, final[seat])
    tried = [shares[:, cases == ending].mean(axis=1) for ending in endings]
    return np.array([np.interp(NETS, _NETS_TRIED, row) for row in tried])


def _rollouts(
    game: Game, standing: Standing, work: int, variants: int = 1, sensible: int | None = None
) -> Rollouts:
    seats = len(standing.chips)
    trials = trials_within(work, seats=seats, variants=variants, rounds=standing.rounds_left)
    return Rollouts(game, standing.match, seats, trials, sensible=sensible)


def stacks(standing: Standing) -> Amounts:
    held = [-1 if standing.match.is_out(amount) else amount for amount in standing.chips]
    return np.array(held, np.float32)[:, None, None]
