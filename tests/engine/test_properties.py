import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine.cards import PACK
from tables.engine.errors import IllegalMove
from tables.engine.money import at_odds, chips
from tables.engine.moves import legal_moves
from tables.engine.record import Record, replay
from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.engine.shoe import Seeds, Shoe, order
from tables.engine.state import Bet, Move

from .strategies import any_rules

any_bets = st.lists(
    st.builds(
        lambda n, spare: Bet(chips(n) + spare, chips(n)), st.integers(1, 9), st.integers(0, 5000)
    ),
    min_size=1,
    max_size=7,
)


def states(rules, bets, supply, choose):
    round_ = deal(rules, bets, supply)
    for _ in range(7 * (1 + 4 * 22)):
        yield round_
        if round_.finished:
            return
        seat = choose(round_.waiting_for)
        round_ = play(round_, seat, choose(legal_moves(round_, seat)), supply)
    pytest.fail("the round did not end")


def random_states(rules, bets, seed):
    rng = random.Random(seed)
    ranks = rng.choice(["A8T", "A23", "A23456789TJQK"])  # few ranks make for many splits
    supply = [rng.choice(ranks) + rng.choice("shdc") for _ in range(700)]
    return supply, list(states(rules, bets, supply, rng.choice))


def on_the_table(round_):
    held = [card for seat in round_.seats for hand in seat.hands for card in hand.cards]
    return Counter([*held, *round_.dealer.cards, *filter(None, [round_.hole])])


@settings(max_examples=300)
@given(any_rules(), any_bets, st.integers())
def test_every_round_ends_with_its_cards_and_chips_accounted_for(rules, bets, seed):
    supply, rounds = random_states(rules, bets, seed)
    for round_ in rounds:
        assert on_the_table(round_) == Counter(supply[: len(round_.cards)])
        assert all(seat.chips >= 0 for seat in round_.seats)

    last, moves = rounds[-1], Counter(Record.of(rounds[-1]).moves)
    for index, (seat, bet) in enumerate(zip(last.seats, bets, strict=True)):
        stakes = 1 + moves[index, "split"] + moves[index, "double"]
        insurance = moves[index, "insure"] * bet.amount // 2
        assert sum(hand.stake for hand in seat.hands) == stakes * bet.amount
        won = 2 * insurance if last.dealer.natural else -insurance
        for hand in seat.hands:
            won += {
                "natural": at_odds(hand.stake, rules.natural_pays),
                "win": at_odds(hand.stake, rules.win_pays),
                "even_money": hand.stake,
                "push": 0,
                "surrender": -hand.stake / 2,
                "loss": -hand.stake,
                "bust": -hand.stake,
            }[hand.outcome]
        assert seat.chips == bet.chips + won


@given(any_rules(), any_bets, st.integers())
def test_a_record_replays_to_the_same_round_whatever_refused_moves_it_holds(rules, bets, seed):
    _, rounds = random_states(rules, bets, seed)
    record, rng, moves, refused = Record.of(rounds[-1]), random.Random(seed), [], []
    for round_, move in zip(rounds, [*record.moves, None], strict=True):
        seat = rng.randrange(-1, len(bets) + 1)
        refused.append(len(moves))
        moves.append((seat, rng.choice([m for m in Move if m not in legal_moves(round_, seat)])))
        with pytest.raises(IllegalMove):
            play(round_, *moves[-1], record.cards)
        moves += [move] if move else []
    noisy = Record.from_json(record._replace(moves=moves).to_json())
    assert replay(noisy) == (rounds[-1], tuple(refused))


def greedy(options):
    return next((move for move in (Move.SPLIT, Move.HIT) if move in options), options[0])


@pytest.mark.parametrize("offset", [0, 20, 44])
def test_seven_seats_on_one_deck_survive_the_shoe_running_out(offset):
    ran_out = 0
    for number in range(150):
        seeds = Seeds("table", number, 1, "00" * 32)
        bets = [Bet(chips(100), chips(1))] * 7
        *_, last = states(Rules(decks=1), bets, Shoe(seeds, offset), greedy)
        assert len(set(last.cards[:52])) == len(last.cards[:52])
        assert set(last.cards[52 - offset : 52]) <= set(order(seeds)[:offset])
        ran_out += offset + len(last.cards) > 52
    assert ran_out or not offset


@pytest.mark.parametrize("offset", [0, 30])
def test_a_fresh_pack_is_opened_when_there_are_no_discards_left(offset):
    shoe = Shoe(Seeds("table", 1, 1, "00" * 32), offset)
    packs = [[shoe[start + index] for index in range(52)] for start in (0, 52, 104)]
    assert all(sorted(pack) == sorted(PACK) for pack in packs)
    assert packs[0] != packs[1] != packs[2]
