"""What someone's present errors would cost them. docs/practice.md gives the method."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from tables.coach.cells import Cell
from tables.engine.cards import total_of_values
from tables.engine.state import Move
from tables.odds.decisions import Position, behind, unsplit
from tables.odds.hands import full_shoe
from tables.odds.play import live
from tables.odds.solver import Solution

NEGLIGIBLE = 1e-6  # a hand that comes up less often than this is not followed further


def _decisions(solved: Solution, up: int) -> Iterator[tuple[Position, float]]:
    """Those that play by the chart meets against an up card, and how often in a round."""
    rules, shoe = solved.rules, full_shoe(solved.rules).tolist()
    start = shoe[up - 1] / sum(shoe)
    shoe[up - 1] -= 1
    hands: dict[tuple[int, ...], float] = defaultdict(float)
    for a, b in product(range(1, 11), repeat=2):
        ways = shoe[a - 1] * (shoe[b - 1] - (a == b))
        hands[min(a, b), max(a, b)] += start * ways / sum(shoe) / (sum(shoe) - 1)
    while hands:
        drawn: dict[tuple[int, ...], float] = defaultdict(float)
        for cards, chance in hands.items():
            ended = total_of_values(cards).points >= 21 or len(cards) == rules.max_cards
            if ended or chance < NEGLIGIBLE:
                continue
            position = Position(cards, up, (Move.HIT, Move.STAND))
            position = (
                unsplit(rules, cards, up)
                if len(cards) == 2 or rules.hooks.doubles_on_any_cards
                else position
            )
            left = behind(rules, position)
            yield position, chance * float(live(rules, up, left))
            if solved.chart_move(position) is Move.HIT:
                for value, share in enumerate((left / left.sum()).tolist(), 1):
                    drawn[tuple(sorted((*cards, value)))] += chance * share
        hands = drawn


def cost(solved: Solution, errors: dict[str, str], about_surrender: dict[str, str]) -> float:
    """In first bets a round, of giving these wrong answers, and otherwise playing the chart."""
    total = 0.0
    for up in {Cell.named(fact).up for fact in errors | about_surrender}:
        for position, chance in _decisions(solved, up):
            fact = str(Cell.of(position))
            # Only the surrender step offers surrender, so the others are priced without it.
            plain = tuple(move for move in position.legal if move is not Move.SURRENDER)
            loss = _loss(solved, position._replace(legal=plain), errors.get(fact))
            if Move.SURRENDER in position.legal:
                loss = max(loss, _loss(solved, position, about_surrender.get(fact)))
            total += chance * loss
    return total


def _loss(solved: Solution, position: Position, answer: str | None) -> float:
    """Against the chart's move. Nothing, where the answer is not allowed or does as well."""
    if not answer or answer not in position.legal:
        return 0
    values = solved.values(position)
    return max(values[solved.chart_move(position)] - values[Move(answer)], 0)
