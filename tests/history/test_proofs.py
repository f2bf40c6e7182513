import json
from functools import cache

import pytest
from django.core.management import CommandError, call_command

from tables.engine.side_bets import USUAL_PAYS
from tables.models import Shoe
from tables.play.services import hosting, playing

from ..cast import all_bet, gather, play_round, run_a_shoe_out
from ..servers import blackjack
from ..visitors import browser_of, words

pytestmark = pytest.mark.usefixtures("db", "seeded_shoes")
ANNS, BOBS = "a" * 32, "b" * 32


def download(person, number=1):
    return browser_of().get(f"/t/{person.token}/shoes/{number}.json")


@cache
def a_real_proof():
    (ann,) = gather("Ann", rules={"decks": 1})
    while ann.table.shoe.number == 1:
        play_round(ann, seed=ANNS, commitment=ann.table.seal.commitment)
    assert ann.token not in download(ann).text
    return download(ann).text


@pytest.fixture
def proof():
    return json.loads(a_real_proof())


@pytest.fixture
def verify(tmp_path):
    def run(data):
        path = tmp_path / "proof.json"
        path.write_text(data if isinstance(data, str) else json.dumps(data))
        call_command("verify", path)

    return run


def test_a_proof_holds_with_no_database_or_server(proof, tmp_path):
    (tmp_path / "proof.json").write_text(json.dumps(proof, indent=1), "utf-8-sig", newline="\r\n")
    done = blackjack("verify", tmp_path / "proof.json", data_dir=tmp_path / "none")
    assert (done.returncode, proof["player_seeds"]) == (0, [ANNS])
    assert not (tmp_path / "none").exists()


def swap_a_card(proof):
    cards = proof["rounds"][1]["cards"]
    cards[2] = cards[3]


@pytest.mark.parametrize(
    ("alter", "fault"),
    [
        (lambda p: p.update(server_seed="0" * 64), "commitment does not match"),
        (lambda p: p.update(shoe=2), "commitment does not match"),
        (lambda p: p.update(player_seeds=[BOBS]), r"round 1 of the file: card \d is"),
        (swap_a_card, "round 2 of the file: card 3 is"),
        (lambda p: p["rounds"].pop(1), "round 2 of the file: a round is missing"),
        (lambda p: p["rounds"].pop(0), "round 1 of the file: card 1 is"),
        (lambda p: p["rounds"][2]["expect"].update(chips=["1.00"]), "round 3 .* payout is wrong"),
        (lambda p: p["rounds"][0].pop("expect"), '"expect" must hold'),
        (lambda p: p["rounds"][0]["moves"].append([1, "hit"]), "is not legal"),
        (lambda p: p["rounds"][1]["rules"].update(win_pays="3:2"), "rules differ"),
        (lambda p: p.update(decks=10**9), '"decks" must be'),
        (lambda p: p.update(version=3), '"version" must be 1'),
        (lambda p: p.update(rounds=[7]), "must be a JSON object"),
        (lambda p: p.pop("server_seed"), '"server_seed" is missing'),
    ],
)
def test_an_altered_proof_names_the_first_thing_wrong(proof, verify, alter, fault):
    alter(proof)
    with pytest.raises(CommandError, match=fault):
        verify(proof)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "exactly one"),
        ("{", "not valid JSON"),
        ("[]", "JSON object"),
        (" " * 2**21, "too large"),
    ],
    ids=["empty", "cut short", "list", "huge"],
)
def test_a_malformed_or_huge_file_is_refused(verify, text, cause):
    with pytest.raises(CommandError, match=cause):
        verify(text)


def test_a_shoe_that_ran_out_in_mid_round_still_verifies(verify):
    shoe = run_a_shoe_out()
    proof = download(shoe.table, shoe.number).json()
    assert sum(len(record["cards"]) for record in proof["rounds"]) > 52
    verify(proof)


def test_seeds_count_only_for_this_commitment_and_before_the_first_deal(deck):
    deck("T T 9 9 9 9")
    ann, bob = gather()
    commitment = ann.table.seal.commitment
    for seed, shoe in [(BOBS, "0" * 64), ("not hex", commitment), (ANNS, commitment)]:
        ann.bet(seed=seed, commitment=shoe)
        ann.decide(playing.take_back)
    play_round(ann, bob)
    bob.bet(seed=BOBS, commitment=commitment)
    assert Shoe.objects.get().seeds.player_seeds == (ANNS,)


@pytest.mark.parametrize("ending", ["closed", "abandoned"])
def test_the_seed_is_secret_until_the_shoe_is_retired_and_never_in_mid_round(deck, ending):
    deck("T T 9 9 9 9", "T T 9 9 9 9")
    ann, bob = gather()
    play_round(ann, bob)
    all_bet(ann, bob)
    bob.leave()
    seed, table = Shoe.objects.get().seed, f"/t/{ann.token}/"
    for path in (table, f"{table}poll/", f"{table}shoes/", f"{table}shoes/1.json"):
        assert seed not in browser_of(ann).get(path).text
    ann.call(hosting.close) if ending == "closed" else ann.leave()
    assert download(ann).json()["server_seed"] == seed
    assert "No player helped to shuffle" in words(browser_of().get(f"{table}shoes/"))
    if ending == "abandoned":
        assert ann.sit().table.shoe.number == 2


def test_a_shoe_with_side_bets_verifies_and_a_changed_stake_does_not(verify):
    (ann,) = gather("Ann", rules={"decks": 1, "side_bets": USUAL_PAYS})
    while ann.table.shoe.number == 1:
        play_round(ann, side_bets={"pairs": 1, "three_card": 2, "dealer_bust": 3})
    proof = download(ann).json()
    verify(proof)
    proof["rounds"][0]["seats"][0]["side_bets"]["dealer_bust"] = 4
    with pytest.raises(CommandError, match="round 1"):
        verify(proof)
