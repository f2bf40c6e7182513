"""The last round's bounds, against rounds that the engine plays out at random."""

import random
from types import SimpleNamespace

import pytest

from tables.engine import round as engine
from tables.engine.money import chips
from tables.engine.moves import legal_moves
from tables.engine.rules import Rules
from tables.engine.state import Bet
from tables.room.prospects import Case, SeatProspects, most_chips

RULES = [
    Rules(),
    Rules(hole_card=False, surrender=False, natural_pays="6:5", double_after_split=False),
    Rules(win_pays="3:2", dealer_wins_ties=True, resplit_aces=True, max_cards=4),
    Rules(natural_always_wins=True, double="none", max_hands=2),
    Rules(variant="spanish", double="9-11", resplit_aces=True),
    Rules(variant="free_bet", dealer_wins_ties=True),
]
MORE_PAIRS = ["As", "8s", "Ks"] * 12


def position(round_, place):
    table = SimpleNamespace(rules=round_.rules, events=round_.events)
    return SeatProspects(table, SimpleNamespace(place=place, moves=legal_moves(round_, place)))


def ends_alike(rules, one, other):
    bust = 23 if rules.hooks.dealer_pushes_on else 22
    return len({(hand.natural, min(hand.total.points, bust)) for hand in (one, other)}) == 1


@pytest.mark.parametrize("rules", RULES)
def test_every_round_ends_within_what_was_said_of_it(rules):
    source, checked = random.Random(0), 0
    for _ in range(250):
        supply = source.choices([*rules.pack, *MORE_PAIRS], k=120)
        bets = [Bet(chips(source.choice([100, 160, 250, 1000])), chips(100)) for _ in range(2)]
        round_, said = engine.deal(rules, bets, supply), []
        while not round_.finished:
            said += [(place, position(round_, place)) for place in range(2)]
            mover = source.choice(round_.waiting_for)
            round_ = engine.play(round_, mover, source.choice(legal_moves(round_, mover)), supply)

        table = SimpleNamespace(rules=rules, limits=SimpleNamespace(max_bet=100))
        for place, then in said:
            end = round_.seats[place]
            stack = SimpleNamespace(view=SimpleNamespace(chips=end.bet.chips))
            assert end.chips <= most_chips(table, stack)
            # A dealer with no hand left to beat stops short.
            for dealer in (one for one in then.dealers if ends_alike(rules, one, round_.dealer)):
                checked += 1
                assert end.chips >= then.fewest_chips(dealer)
                if then.stakes_are_final:
                    assert end.chips <= then.most_chips(dealer)
            *_, worst = then.prospects()
            if worst.case is Case.ANY and not then.may_insure:
                assert end.chips == worst.chips
    assert checked > 500
