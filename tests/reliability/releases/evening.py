"""python -m tests.reliability.releases.evening NAME [CHECKOUT]

Play an evening on a release's own server, stop it in mid-round, and save what it stored and what
its players hold: once on SQLite, and once on PostgreSQL. test_upgrades.py carries each on."""

import argparse
import gzip
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import closing
from itertools import cycle
from pathlib import Path

from ...postgres import Postgres, programs
from ...remote import Remote, controls, decision
from ...servers import ROOT, ProcessServer, until

ACCOUNT = {"username": "Ann", "password": "a long evening of cards"}
CHAT = "Good luck, <all> of you! 祝好运"
RULES = {"decks": 1, "clock": "none"}
LONGEST_CLOCK = {"clock": 120}  # for games that must have one
SIDE_BETS = {"pairs": 1, "three_card": 2, "dealer_bust": 3}


def step(remote, move="stand", bet=10, **side_bets):
    """Bet, or make `move` if it is offered, or else decline insurance or stand."""
    page = remote.look()
    if 'id="bet"' in controls(page):
        sealed = re.search(r'data-commitment="(\w+)"', page)[1]
        seed = {"seed": "a" * 32, "commitment": sealed}
        remote.act("bet", bet=bet, decision=decision(page), **seed, **side_bets)
    elif "/move/" in controls(page):
        offered = (one for one in (move, "decline", "stand") if f'value="{one}"' in controls(page))
        remote.act("move", move=next(offered), decision=decision(page))


def play_until(condition, *remotes, **choices):
    turns = cycle(remotes)
    until(lambda: condition() or step(next(turns), **choices))


def is_to_move(remote):
    page = remote.look()
    has_history = int(re.search(r'data-round="(\d+)"', page)[1]) > 1
    return has_history and "/move/" in controls(page) and "decline" not in controls(page)


def holdings(remote):
    """A browser's cookies, and what it can download."""
    return {
        "table": remote.table,
        "cookies": dict(remote.http.cookies),
        "decision": decision(remote.look()),
        "downloads": {
            path: remote.http.get(path).text
            for path in ("/history/rounds.jsonl", "/history/hands.csv")
        },
    }


def open_table(url):
    """An account and a shared device play badly through a shoe, so there are grades and a proof."""
    ann = Remote(url).create(**RULES)
    shared = Remote(url).join(ann.table, "李小龍")
    shared.act("add-player", name="Zoë", holding=1)
    passwords = dict.fromkeys(("password1", "password2"), ACCOUNT["password"])
    assert ann.post("/account/register/", username=ACCOUNT["username"], **passwords).is_redirect
    shared.act("say", text=CHAT)
    proof = f"{ann.table}shoes/1.json"
    play_until(lambda: ann.http.get(proof).is_success, ann, shared, move="hit")
    play_until(lambda: is_to_move(ann), ann, shared)
    session = re.search(r'href="(/history/\w+/)"', ann.http.get("/history/").text)[1]
    graded = until(lambda: "Costliest mistakes" in (page := ann.http.get(session).text) and page)
    return {
        "host": holdings(ann),
        "shared": holdings(shared),
        "session": session,
        "replays": sorted(set(re.findall(r"/round/\w+/", graded))),
        "proof": ann.http.get(proof).json(),
    }


def contests(url):
    host = Remote(url).create("Mia", format="match", rounds=5, **RULES | LONGEST_CLOCK)
    rival = Remote(url).join(host.table, "Noor")
    host.act("start")
    play_until(lambda: is_to_move(host), host, rival)
    entrant = Remote(url).create("Cy", format="challenge", rounds=5, **RULES)
    challenge = entrant.table
    entrant.table = entrant.act("enter", name="Cy").headers["location"]
    play_until(lambda: is_to_move(entrant), entrant)
    return {
        "match": [holdings(host), holdings(rival)],
        "challenge": {"link": challenge, "entrant": holdings(entrant)},
    }


def finished_match(url):
    host = Remote(url).create("Ivy", format="match", rounds=3, quick="on", **RULES)
    rival = Remote(url).join(host.table, "Jo")
    host.act("start")
    play_until(lambda: 'href="/result/' in host.look(), host, rival, move="double")
    review = re.search(r'href="(/result/\w+/)', host.look())[1] + "review/"
    until(lambda: "The cards, or you?" in host.http.get(review).text)
    places = host.http.get(f"{host.table}results.json").json()
    return {"host": holdings(host), "review": review, "places": places}


def variants(url):
    """Each stops on a hand that no standard game has, with its side bets down."""
    rules = RULES | {"side_bets": "on", "quick": "on"}
    sol = Remote(url).create("Sol", variant="spanish", **rules)
    proof = f"{sol.table}shoes/1.json"
    play_until(lambda: sol.http.get(proof).is_success, sol, move="hit", **SIDE_BETS)
    play_until(lambda: 'value="rescue"' in controls(sol.look()), sol, move="double", **SIDE_BETS)

    fay = Remote(url).create("Fay", variant="free_bet", **rules)
    while True:
        play_until(lambda: is_to_move(fay), fay, **SIDE_BETS)
        is_free = "Free split" in controls(fay.look())
        step(fay, "split" if is_free else "stand")
        if is_free and is_to_move(fay):  # split aces end by themselves
            break
    return {
        "spanish": holdings(sol),
        "proof": sol.http.get(proof).json(),
        "free_bet": holdings(fay),
    }


def tournament(url):
    """Seven people and a bot, in two heats."""
    host = Remote(url).create("P1", format="tournament", rounds=3, quick="on", **LONGEST_CLOCK)
    link, people = host.table, [host, *(Remote(url) for _ in range(6))]
    for number, remote in enumerate(people, 1):
        remote.post(f"{link}enter/", name=f"P{number}")
    host.post(f"{link}bots/", level="master")
    host.post(f"{link}start/")
    for remote in people:
        remote.table = remote.http.get(f"{link}table/").headers["location"]
    for heat in {remote.table for remote in people}:
        there = [remote for remote in people if remote.table == heat]
        play_until(lambda there=there: any(map(is_to_move, there)), *there)
    return {"link": link, "people": [holdings(remote) for remote in people]}


def release_in(checkout):
    version = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["version"]
    return tuple(map(int, version.split(".")))


def play(checkout, data_dir, **env):
    with ProcessServer(data_dir, program=(sys.executable, checkout / "manage.py"), **env) as server:
        facts = open_table(server.url)
        release = release_in(checkout)
        if release >= (2, 0):
            facts["finished_match"] = finished_match(server.url)
            facts["variants"] = variants(server.url)
            facts["tournament"] = tournament(server.url)  # late, since its clock will be running
        if release >= (1, 1):
            facts |= contests(server.url)
        server.stop()
    return facts | {"saved_at": time.time()}


def save(name, facts, stored):
    packed = Path(__file__).with_name(f"{name}.gz")
    packed.write_bytes(gzip.compress(stored))
    packed.with_suffix(".json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("name")
    parser.add_argument("checkout", type=Path, nargs="?", default=ROOT)
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        data_dir = Path(folder, "data")
        facts = play(checkout, data_dir)
        with closing(sqlite3.connect(data_dir / "blackjack.sqlite3")) as database:
            save(f"{options.name}.sqlite3", facts, database.serialize())
        facts = play(checkout, data_dir, DATABASE_URL=postgres.url)
        dump = subprocess.check_output([programs() / "pg_dump", "--no-owner", postgres.url])
        save(f"{options.name}.sql", facts, dump)


if __name__ == "__main__":
    main()
