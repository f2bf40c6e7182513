"""The daily challenge's par: what the chart would have made with my bets, on the same cards."""

from collections.abc import Iterable

from tables.engine.money import CHIP, chips
from tables.engine.record import Record
from tables.engine.round import Supply, deal, play
from tables.engine.rules import Rules
from tables.engine.shoe import Shoe
from tables.engine.state import Bet
from tables.models import Bankroll, Contest
from tables.odds.positions import position_of
from tables.odds.solver import Solution


def par_of(challenge: Contest, entry: Bankroll, solved: Solution) -> int:
    """Only for an entry that is finished, and only over the rounds that it played. The chart may
    draw cards that the player never saw, so nothing but the total may be shown."""
    terms, seeds = challenge.terms, challenge.seeds
    played = entry.plays.order_by("bankroll_number").values_list("round__number", "round__record")
    rounds = (
        (Record.from_json(record).bets[0].amount, Shoe(seeds.for_round(number)))
        for number, record in played
    )
    return by_the_chart(
        solved, terms.rules, rounds, held=chips(terms.starting_chips), lowest=chips(terms.min_bet)
    )


def by_the_chart(
    solved: Solution, rules: Rules, rounds: Iterable[tuple[int, Supply]], *, held: int, lowest: int
) -> int:
    """The chart has its own stack. It bets all that it has if that is less, and can go out."""
    for amount, cards in rounds:
        if held < lowest:
            break
        round_ = deal(rules, [Bet(held, min(amount, held // CHIP * CHIP))], cards)
        while not round_.finished:
            round_ = play(round_, 0, solved.chart_move(position_of(round_, 0)), cards)
        held = round_.seats[0].chips
    return held
