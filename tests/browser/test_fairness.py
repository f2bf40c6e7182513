import hashlib
import hmac
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest
from django.db import connection
from playwright.sync_api import expect

from tables.history.shoes import proof_of
from tables.models import Shoe
from tables.play.services import changes
from tables.play.steps import suspect_shoes

from ..cast import gather, play_round, run_a_shoe_out
from ..commits import forget_cached_tables
from .driving import NO_NETWORK, bet, shows, streaming, unfold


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


def see_the_shoes(page):
    unfold(page, "Fair shuffle")
    page.locator("#fair-detail + a").click()


def test_the_browser_adds_a_seed_and_verifies_the_shoe(browsers):
    page = play_one_shoe(browsers)
    shows(page, "Last shuffle checked", "#fair")
    shows(page, "helped with shuffle", "#fair-detail")
    expect(page.locator("#alarm")).to_be_empty()
    assert len(Shoe.objects.get(number=1).player_seeds) == 1


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda p: p.update(server_seed="0" * 64), "does not match the fingerprint"),
        (lambda p: p.update(player_seeds=[]), "part in the shuffle was left out"),
        (lambda p: p["rounds"][0]["cards"].__setitem__(0, "Xx"), "not dealt in the shuffled order"),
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


def test_a_shoe_is_checked_without_web_crypto_as_over_plain_http(browsers):
    withhold = "delete Crypto.prototype.subtle"
    page = play_one_shoe(browsers, lambda page: page.add_init_script(withhold))
    shows(page, "Last shuffle checked", "#fair")
    see_the_shoes(page)
    expect(page.get_by_role("link", name="Download proof")).to_be_visible()


def test_the_browsers_hashes_agree_with_pythons_at_every_length(browsers):
    """Up to three blocks, so that the padding and a key meet each boundary."""
    messages = [Random(length).randbytes(length) for length in range(193)]
    script = """async (messages) => {
        const { hmac, sha256 } = await import("/static/js/table/sha256.js");
        return messages.map((one) => [...sha256(one), ...hmac(one, [...one].reverse())]);
    }"""
    found = browsers.open().evaluate(script, [list(one) for one in messages])
    assert [bytes(digests) for digests in found] == [
        hashlib.sha256(one).digest() + hmac.digest(one, one[::-1], "sha256") for one in messages
    ]


def test_the_browser_follows_a_reshuffle_in_mid_round(browsers, seeded_shoes):
    shoe = run_a_shoe_out()
    proof = proof_of(shoe.table, shoe.number)
    seen = {"table": proof["table"], "number": shoe.number, "commitment": proof["commitment"]}
    check = "async ([p, s]) => (await import('/static/js/table/proof.js')).fault(p, s)"
    assert browsers.open().evaluate(check, [proof, seen | {"cards": {}, "sizes": {}}]) is None


def test_a_proof_that_does_not_come_is_no_failure_and_is_tried_again(browsers):
    browsers.excuse(r"/shoes/1\.json$")
    answers = [
        {"body": "<p>Log in to Wi-Fi", "content_type": "text/html"},
        {"json": {"captive": True}},
        {"status": 502},
        {"status": 404},
        None,
    ]
    now, asked = [answers[0]], []

    def answer(route):
        asked.append(now[0])
        route.fulfill(**now[0]) if now[0] else route.abort()

    page = play_one_shoe(browsers, lambda page: page.route("**/shoes/1.json", answer))
    for now[0] in answers:
        asked.clear()
        while len(asked) < 2:  # the second try begins once the first has been judged
            page.evaluate("dispatchEvent(new Event('online'))")
        shows(page, "Shuffle 1 not checked", "#fair")
        expect(page.locator("#alarm")).to_be_empty()
    see_the_shoes(page)
    shows(page, "nothing has been checked yet", ".shoes li:last-child")
    page.unroute("**/shoes/1.json")  # and by itself, it tries again
    shows(page, "shuffle 1, and has checked it", ".shoes li:last-child")
    expect(page.locator(".check")).to_have_count(1)


@pytest.mark.parametrize(
    ("fault", "label"),
    [
        ("its proof is malformed", "Last shuffle checked"),
        ("its commitment changed", "Shuffle 1 failed"),
    ],
)
def test_what_the_first_release_stored_is_read_and_its_false_alarms_are_tried_again(
    browsers, fault, label
):
    (ann,) = gather("Ann", rules={"penetration": 0})
    commitment = ann.row.shoe.seeds.commitment
    play_round(ann)
    shoe = {"commitment": commitment, "seed": "a" * 32, "cards": {}, "sizes": {}, "firstRound": 1}
    stored = json.dumps({1: shoe | {"changed": False, "verdict": {"fault": fault}}})
    keep = f"localStorage.setItem('shoes:{ann.row.public_id}', '{stored}')"
    shows(browsers.of(ann, before=lambda page: page.add_init_script(keep)), label, "#fair")


def test_a_seed_sent_to_a_shoe_that_a_restart_ended_unused_raises_no_alarm(browsers):
    browsers.excuse(NO_NETWORK)
    ann, _ = gather(clock_seconds=None)

    def cut_off(page):
        for news in ("**/stream/", "**/poll/*"):
            page.route(news, lambda route: route.abort())

    page = browsers.of(ann, before=cut_off)
    suspect_shoes.doubt_all()
    changes.refresh(ann.token)
    bet(page, 10)
    shows(page, "Last shuffle checked", "#fair")


def test_a_commitment_that_changes_with_no_restart_is_a_failure(browsers):
    (ann,) = gather("Ann", rules={"penetration": 0})
    page = browsers.of(ann)
    streaming(page)
    Shoe.objects.update(seed="0" * 64)
    changed = ann.row.shoe.seeds.commitment
    expect(page.locator("#seal p")).to_have_attribute("data-commitment", changed)
    play_round(ann)
    shows(page, "its fingerprint changed", "#alarm")


@pytest.mark.parametrize("finished", [False, True], ids=["in mid-shoe", "after its proof"])
def test_a_restore_leaves_shoes_unchecked_and_not_failed(browsers, server, seeded_shoes, finished):
    browsers.excuse(NO_NETWORK, r"404 .*/shoes/2\.json$")  # if it asks before the new one is begun
    (ann,) = gather("Ann", rules={"decks": 2, "penetration": 0.25})
    play_round(ann)
    page = browsers.of(ann)
    with closing(sqlite3.connect(":memory:")) as backup:
        connection.connection.backup(backup)
        play_round(ann)
        expect(page.locator("#seal p")).to_have_attribute("data-whole-round", "2")
        while finished and ann.row.shoe.number == 1:
            play_round(ann)
        if finished:
            shows(page, "Last shuffle checked", "#fair")
        server.stop()
        backup.backup(connection.connection)
    forget_cached_tables()  # as a new process has them
    with page.expect_event("load"):
        server.start()
    changes.refresh(ann.token)  # a restart ends a shoe at its table's next change
    if not finished:
        shows(page, "Shuffle 1 not checked", "#fair")
        shows(page, "only in part", "#fair-detail")
    expect(page.locator("#seal p")).to_have_attribute(
        "data-commitment", ann.row.shoe.seeds.commitment
    )
    while ann.row.shoe.number == 2:
        play_round(ann)
    shows(page, "shuffle 2", "#fair-detail")
    expect(page.locator("#alarm")).to_be_empty()
    see_the_shoes(page)
    shows(
        page, "saw a shuffle 2 that the site no longer has" if finished else "only in part", "main"
    )


def test_a_spanish_shoe_is_verified_only_as_the_pack_that_the_page_named(browsers, seeded_shoes):
    (ann,) = gather("Ann", {"variant": "spanish", "penetration": 0})
    page = browsers.of(ann)
    streaming(page)
    play_round(ann)
    shows(page, "Last shuffle checked", "#fair")
    proof = proof_of(ann.row, 1)
    at_a_standard_table = {"table": proof["table"], "number": 1, "commitment": proof["commitment"]}
    check = "async ([p, s]) => (await import('/static/js/table/proof.js')).fault(p, s)"
    assert "does not match" in page.evaluate(check, [proof, at_a_standard_table])
