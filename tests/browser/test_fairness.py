import json

import pytest
from playwright.sync_api import expect

from tables.models import Shoe
from tables.selectors.shoes import proof_of

from ..cast import gather, run_a_shoe_out
from .driving import bet, shows


def play_one_shoe(browsers, before=None):
    (ann,) = gather("Ann", rules={"penetration": 0, "insurance": False})
    page = browsers.of(ann, before=before)
    bet(page, 10)
    page.wait_for_function(
        "() => Object.values(localStorage).some((kept) => kept.includes('sent'))"
    )
    if ann.seat.moves:
        ann.move("stand")
    return page


def test_the_browser_adds_a_seed_and_verifies_the_shoe(browsers):
    page = play_one_shoe(browsers)
    shows(page, "Shoe verified", "#fair")
    shows(page, "which used a seed of yours", "#fair-detail")
    expect(page.locator("#alarm")).to_be_empty()
    assert len(Shoe.objects.get(number=1).player_seeds) == 1


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda p: p.update(server_seed="0" * 64), "does not match the commitment"),
        (lambda p: p.update(player_seeds=[]), "the seed that you sent was left out"),
        (lambda p: p["rounds"][0]["cards"].__setitem__(0, "Xx"), "not dealt in the seeds' order"),
        (lambda p: p["rounds"][0]["cards"].append("As"), "cards that were never shown"),
        (lambda p: p["rounds"].insert(0, {"round": 0, "cards": []}), "round 0 is out of place"),
        (lambda p: p.update(rounds=[]), "does not have the cards that you were shown"),
    ],
    ids=["server seed", "my seed", "a card", "a burned card", "a made-up round", "the last round"],
)
def test_a_tampered_proof_gets_a_loud_warning(browsers, tamper, fault):
    def alter(route):
        proof = route.fetch().json()
        tamper(proof)
        route.fulfill(body=json.dumps(proof))

    page = play_one_shoe(browsers, lambda page: page.route("**/shoes/1.json", alter))
    shows(page, fault, "#alarm")


def test_without_web_crypto_the_page_says_so_and_points_to_the_download(browsers):
    withhold = "delete Crypto.prototype.subtle"
    page = play_one_shoe(browsers, lambda page: page.add_init_script(withhold))
    shows(page, "withholds Web Crypto", "#fair-detail")
    page.get_by_role("link", name="Not checked: get proof").click()
    expect(page.get_by_role("link", name="Download proof")).to_be_visible()


def test_the_browser_follows_a_reshuffle_in_mid_round(browsers, seeded_shoes):
    shoe = run_a_shoe_out()
    proof = proof_of(shoe.table, shoe.number)
    seen = {"table": proof["table"], "number": shoe.number, "commitment": proof["commitment"]}
    check = "async ([p, s]) => (await import('/static/js/table/proof.js')).fault(p, s)"
    assert browsers.open().evaluate(check, [proof, seen | {"cards": {}, "sizes": {}}]) is None
