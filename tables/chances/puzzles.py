"""Puzzles: a position, a few answers to choose from, and the judge's verdict on each."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from numpy.random import Generator, default_rng

from tables.engine.cards import Card
from tables.engine.money import chips
from tables.engine.moves import legal_moves
from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.engine.state import Bet, Move, Round
from tables.odds.positions import position_of

from .match import Match, Standing
from .outlook import Game
from .puzzle_ideas import IDEAS, BetIdea, Lead, MoveIdea
from .verdicts import POINT, Choice, Verdict, judge_bet, judge_move

MATCH = Match(rounds=10)
CLEARLY = 5 * POINT  # the best answer beats every other that is offered by this much
WORTH_PLAYING_FOR = 15 * POINT
MOST_BETS, BETS_APART = 4, chips(50)
MOST_DEALS, MOST_JUDGED = 1000, 60  # for one idea. Bots wait behind a search, so it must be short
# In whole chips. Round stacks and bets keep the sums easy.
STEP, BETS = 10, range(100, MATCH.max_bet + 1, 50)
RICHEST_RIVAL, BEHIND_THE_RICHEST = range(1000, 1500, 50), range(30, 300, STEP)

T = TypeVar("T")


class Problem(NamedTuple):
    """A seat that must bet or, if there is a round, move."""

    standing: Standing
    seat: int
    round: Round | None = None


class Puzzle(NamedTuple):
    problem: Problem
    verdicts: dict[Choice, Verdict]  # on each answer that is offered


def judge(game: Game, problem: Problem, choice: Choice | None = None) -> Verdict:
    standing, seat, round_ = problem
    if round_:
        assert not isinstance(choice, int)
        return judge_move(game, standing, round_, seat, choice)
    assert choice is None or isinstance(choice, int)
    return judge_bet(game, standing, seat, choice)


def generate(game: Game, rules: Rules, name: str, seed: int) -> Puzzle:
    """The same arguments give the same puzzle. Where odd rules leave an idea with no clear
    position, it is one of another idea. `rules` add insurance, which a `Game` knows nothing of."""
    chance = default_rng([seed, *name.encode()])
    for idea in (IDEAS[name], IDEAS["cover"], IDEAS["usual"]):
        for problem in islice(_problems(game, rules, idea, chance), MOST_JUDGED):
            verdict = judge(game, problem)
            if choices := _teaches(idea, problem, verdict):
                return Puzzle(problem, {each: judge(game, problem, each) for each in choices})
    raise ValueError(f"no puzzle was found for {name}")


def asked_again(problem: Problem, verdict: Verdict, chosen: Choice) -> Puzzle:
    """A mistake that was made in a match, with the verdict that it got then."""
    if problem.round:
        choices: Sequence[Choice] = legal_moves(problem.round, problem.seat)
    else:
        wrong = [bet for bet in verdict.chances if bet not in verdict.right]
        choices = _spread_out([verdict.best, chosen], wrong)
    return Puzzle(problem, dict.fromkeys(choices, verdict))


def _teaches(idea: BetIdea | MoveIdea, problem: Problem, verdict: Verdict) -> list[Choice]:
    """The answers to offer. None, unless the best stands out, and for the idea's reason."""
    chances, best = verdict.chances, verdict.best
    if verdict.reason.why not in idea.whys or chances[best] < WORTH_PLAYING_FOR:
        return []
    poor = [each for each in chances if chances[best] - chances[each] >= CLEARLY]
    if isinstance(idea, BetIdea):
        bets = _spread_out([best], poor)
        return bets if len(bets) > 2 else []
    assert problem.round
    stands_out = len(poor) == len(chances) - 1 and idea.best in (best, None)
    return list(legal_moves(problem.round, problem.seat)) if stands_out else []


def _spread_out(wanted: list[Choice], others: list[Choice]) -> list[Choice]:
    """Adds the bets that differ most from those wanted and from each other. The lowest first."""
    kept = set(wanted)

    def distance(bet: Choice) -> int:
        return min(abs(int(bet) - int(each)) for each in kept)

    while others and len(kept) < MOST_BETS:
        if distance(farthest := max(others, key=distance)) < BETS_APART:
            break
        kept.add(farthest)
    return sorted(kept)


def _problems(
    game: Game, rules: Rules, idea: BetIdea | MoveIdea, chance: Generator
) -> Iterator[Problem]:
    for _ in range(MOST_DEALS):
        if isinstance(idea, BetIdea):
            held = _stacks(idea.lead, idea.rivals, chance)
            yield Problem(Standing(MATCH, MATCH.rounds, tuple(map(chips, held))), idea.rivals)
            continue
        bets = _bets(idea, chance)
        if bets and (round_ := _played_to_my_turn(game, rules, idea, bets, chance)):
            standing = Standing(MATCH, MATCH.rounds, tuple(bet.chips for bet in bets))
            yield Problem(standing, idea.seat, round_)


def _stacks(lead: Lead, rivals: int, chance: Generator) -> list[int]:
    """The richest rival first, and mine last. The lead is strictly within its bounds."""
    richest = _pick(RICHEST_RIVAL, chance)
    others = [richest - _pick(BEHIND_THE_RICHEST, chance) for _ in range(rivals - 1)]
    return [richest, *others, richest + _pick(range(lead[0] + STEP, lead[1], STEP), chance)]


def _bets(idea: MoveIdea, chance: Generator) -> list[Bet] | None:
    """In dealing order. None if those that were picked do not suit the idea."""
    amounts = [_pick(BETS, chance) for _ in range(idea.rivals + 1)]
    least, most = idea.lead(amounts[-1], amounts[0])
    if most - least <= STEP:
        return None
    held = _stacks((least, most), idea.rivals, chance)
    to_spare = (held[-1] - MATCH.min_bet) // amounts[-1] - 1
    if to_spare < 1 or (idea.best is Move.SPLIT and to_spare > 1):  # more splits are slow to judge
        return None
    *rivals, mine = (Bet(chips(each), chips(bet)) for each, bet in zip(held, amounts, strict=True))
    bets = [rivals[n] for n in chance.permutation(idea.rivals)]
    bets.insert(idea.seat, mine)
    return bets


def _played_to_my_turn(
    game: Game, rules: Rules, idea: MoveIdea, bets: list[Bet], chance: Generator
) -> Round | None:
    """Rivals play the chart. None if my turn never comes, or a split would crowd the page."""
    seat, cards = idea.seat, [rules.pack[n] for n in chance.permutation(len(rules.pack))]
    first, second, *drawn = tuple(_pick(idea.hands.split(), chance))
    mine_to_draw = [_take(cards, rank) for rank in drawn]
    ranks = {seat: first, len(bets): _pick(idea.ups, chance), len(bets) + 1 + seat: second}
    for place, card in [(place, _take(cards, rank)) for place, rank in ranks.items()]:
        cards.insert(place, card)

    round_ = deal(rules, bets, cards)
    while round_.waiting_for and (asked := round_.waiting_for[0]) < seat:
        round_ = play(round_, asked, game.solution.chart_move(position_of(round_, asked)), cards)
    if seat not in round_.waiting_for or any(len(each.hands) > 1 for each in round_.seats):
        return None
    for card in mine_to_draw:
        round_ = play(round_, seat, Move.HIT, [*round_.cards, card])
    return round_


def _pick(among: Sequence[T], chance: Generator) -> T:
    return among[int(chance.integers(len(among)))]


def _take(cards: list[Card], rank: str) -> Card:
    ranks = [card[0] for card in cards]
    return cards.pop(ranks.index(rank if rank in ranks else "K"))  # a pack may have no tens
