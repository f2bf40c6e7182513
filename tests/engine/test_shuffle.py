import hashlib
import hmac
import re
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from tables.engine import challenge, proof
from tables.engine.cards import PACK, RANKS
from tables.engine.moves import passive_move
from tables.engine.record import Record, replay
from tables.engine.round import deal, play
from tables.engine.rules import Rules
from tables.engine.shoe import Seeds, Shoe, below, shuffled
from tables.engine.state import Bet

SPECIFICATION = Path(__file__).parents[2] / "docs/fairness.md"
SPANISH = "A23456789JQK"
SHUFFLES = 5200
# For a fair shuffle the statistic has mean 52 * 51 and standard deviation 73.5.
FAIR = range(2652 - 4 * 74, 2652 + 4 * 74)


def chi_square(shuffle):
    seen = Counter()
    for number in range(SHUFFLES):
        seen.update(enumerate(shuffle(PACK, Seeds("t", number, 1, "00" * 32).words("shoe"))))
    expected = SHUFFLES / 52
    cells = (seen[place, card] for place in range(52) for card in PACK)
    return round(sum((found - expected) ** 2 / expected for found in cells))


def swapping_with_any_card(cards, words):
    cards = list(cards)
    for place in range(52):
        other = below(52, words)
        cards[place], cards[other] = cards[other], cards[place]
    return cards


def test_each_card_is_equally_likely_in_each_position():
    assert chi_square(shuffled) in FAIR


def test_the_same_check_fails_a_biased_shuffle():
    assert chi_square(swapping_with_any_card) > FAIR[-1]


def test_a_word_that_would_favour_small_numbers_is_rejected():
    limit = 2**32 - 2**32 % 52
    assert below(52, iter([limit, 2**32 - 1, limit - 1])) == 51


def test_the_documented_vector_holds_for_the_engine_and_for_a_reader_of_the_steps():
    vector = dict(re.findall(r"^\| ([^|]+?) \| `([^`]+)` \|$", SPECIFICATION.read_text(), re.M))
    players = tuple(vector["player seeds"].split())
    seeds = Seeds(vector["table"], 1, 1, vector["server seed"], players)
    assert seeds.commitment == vector["commitment"]
    assert hashlib.sha256(vector["committed text"].encode()).hexdigest() == vector["commitment"]
    late = Shoe(seeds, 50)
    assert [Shoe(seeds)[n] for n in range(10)] == vector["first ten cards"].split()
    assert [late[n] for n in range(2, 7)] == vector["first five discards, after 50 cards"].split()
    assert [late[n] for n in range(52, 57)] == vector["first five of the first new pack"].split()

    key, prefix = vector["committed text"].encode(), ",".join(sorted(players))
    blocks = (hmac.digest(key, f"{prefix}:shoe:{n}".encode(), "sha256") for n in count())
    words = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, 32, 4))
    cards = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
    for i in range(51, 0, -1):
        j = next(w for w in words if w < 2**32 - 2**32 % (i + 1)) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    assert cards[:10] == vector["first ten cards"].split()


def test_the_documented_vector_for_a_challenge_holds():
    vector = dict(re.findall(r"^\| ([^|]+?) \| `([^`]+)` \|$", SPECIFICATION.read_text(), re.M))
    public_id, seed = vector["challenge"], vector["server seed"]
    committed = hashlib.sha256(vector["its committed text"].encode()).hexdigest()
    seeds = challenge.Seeds(public_id, 10, 6, seed)
    assert seeds.commitment == committed == vector["its commitment"]
    for number in (1, 2):
        assert seeds.for_round(number) == Seeds(public_id, number, 6, seed, ())
        cards = [Shoe(seeds.for_round(number))[n] for n in range(8)]
        assert cards == vector[f"first cards of round {number}"].split()


def test_the_documented_vectors_for_a_spanish_pack_hold():
    vector = dict(re.findall(r"^\| ([^|]+?) \| `([^`]+)` \|$", SPECIFICATION.read_text(), re.M))
    second = {key.removeprefix("version 2 "): value for key, value in vector.items()}
    players, seed = tuple(vector["player seeds"].split()), vector["server seed"]
    seeds = Seeds(vector["table"], 1, 1, seed, players, SPANISH)
    shared = challenge.Seeds(vector["challenge"], 10, 6, seed, SPANISH)
    for whose, commitment in (("", seeds.commitment), ("challenge's ", shared.commitment)):
        by_hand = hashlib.sha256(second[f"{whose}committed text"].encode()).hexdigest()
        assert commitment == by_hand == second[f"{whose}commitment"]
    cards = [Shoe(seeds)[n] for n in range(96)]
    assert sorted(cards) == sorted(2 * [card for card in PACK if card[0] != "T"])
    assert cards[:10] == second["first ten cards"].split()
    assert cards[48:53] == second["first five of the first new pack"].split()
    first = [Shoe(shared.for_round(1))[n] for n in range(8)]
    assert first == second["first cards of round 1"].split()


def test_a_proof_holds_only_with_the_pack_of_its_rules():
    def written(ranks, variant):
        seeds = Seeds("t", 1, 6, "00" * 32, ranks=ranks)
        round_ = deal(Rules(variant=variant), [Bet(1000, 100)], Shoe(seeds))
        while not round_.finished:
            round_ = play(round_, 0, passive_move(round_), Shoe(seeds))
        record = Record.of(round_)
        return proof.write(
            seeds, [record.to_json() | {"round": 1, "expect": replay(record).to_json()}]
        )

    spanish = written(SPANISH, "spanish")
    assert (spanish["version"], proof.check(spanish)[0].ranks) == (2, SPANISH)
    assert "pack" not in written(RANKS, "free_bet")
    for bad, fault in [
        (spanish | {"version": 1}, "commitment does not match"),
        (spanish | {"pack": "AK"}, '"pack" must be'),
        (written(SPANISH, "standard"), "its rules need the pack"),
    ]:
        with pytest.raises(proof.BadProof, match=fault):
            proof.check(bad)
