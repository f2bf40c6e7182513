"""What each release stored opens whole, and its players carry on."""

import csv
import gzip
import html
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import psycopg
import pytest

from tables.accounts.selectors import COOKIE

from ..postgres import programs
from ..remote import Remote, decision
from ..servers import ROOT, ProcessServer, blackjack, until
from .releases.changes import as_released, as_upgraded, lost, lost_from_release_1
from .releases.evening import ACCOUNT, CHAT, SIDE_BETS, play_until, step

RELEASES = Path(__file__).parent / "releases"
EVENINGS = sorted(path.with_suffix("") for path in RELEASES.glob("*.sql*.json"))
# Or the saved challenge would be long over. No pause between cards keeps the test waiting.
LATER_THAT_NIGHT = """
import runpy, sys, time_machine, blackjack_site.settings
blackjack_site.settings.PACE = 0
time_machine.travel(float(sys.argv.pop(1)) + 60).start()
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""
MEMBERS = "SELECT name, admitted FROM tables_membership JOIN tables_player p ON p.id = player_id"
IN_THE_CLUBS = {
    f"{MEMBERS} WHERE muted": {("Mu", True), ("WM", False)},  # those in W only watched
    f"{MEMBERS} WHERE removed": {("Rem", True), ("WR", False), ("WR2", False)},
    f"{MEMBERS} WHERE names LIKE '%Outsider%'": {("Outsider", False)},  # who entered a challenge
    "SELECT name FROM tables_watcher": {("W",), ("WM",), ("WR",), ("WR2",)},
    "SELECT name, namesake FROM tables_bankroll WHERE name LIKE 'Tom %'": {
        ("Tom (2)", 2),
        ("Tom (3)", 3),
        ("Tom (1984)", 0),
    },
    "SELECT name, name_key, bot FROM tables_bankroll WHERE name LIKE 'Ace (%'": {
        ("Ace (bot)", "ace (bot)", False),
        ("Ace (2)", "ace (2) (bot)", True),
    },
    "SELECT name, house_rules FROM tables_table WHERE preset = 'european'": {
        ("European", False),
        ("Euro", True),  # as the operator renamed it
    },
    "SELECT name FROM tables_player WHERE own_table_id": {("Solo",)},
    "SELECT host_name FROM tables_contest WHERE friendly": {("Op",)},
    "SELECT name FROM tables_entrant JOIN tables_bankroll b ON b.id = bankroll_id "
    "WHERE fate = 'unfinished'": {("Bob",)},
    "SELECT title, json_array_length(replaced_links) FROM tables_club WHERE title != ''": {
        ("Fridays", 4),
        ("Office", 0),
    },
    "SELECT counting, quizzed, corrected FROM tables_coaching": {(1, 0, 0), (0, 1, 0), (0, 0, 1)},
    "SELECT key FROM tables_username": {("strasse",)},
    "SELECT codename FROM auth_permission p JOIN auth_group_permissions ON p.id = permission_id": {
        ("change_contest",)
    },
    "SELECT codename FROM auth_permission p "
    "JOIN auth_user_user_permissions ON p.id = permission_id": {("view_contest",)},
    "SELECT model FROM django_admin_log LEFT JOIN django_content_type t "
    "ON t.id = content_type_id": {
        ("contest",),
        (None,),
    },
}


def test_serve_keeps_a_copy_of_the_first_releases_database_and_its_round_is_played_on(tmp_path):
    facts, data_dir = json.loads((RELEASES / "1.0.0.json").read_text()), tmp_path / "data"
    data_dir.mkdir()
    stored = gzip.decompress((RELEASES / "1.0.0.sqlite3.gz").read_bytes())
    (data_dir / "blackjack.sqlite3").write_bytes(stored)
    with ProcessServer(data_dir) as server:
        ann = Remote(server.url)
        ann.table, ann.http.cookies[COOKIE] = facts["table"], facts["key"]
        assert facts["result"] in ann.act("move", move="stand", decision=decision(ann.look())).text
        assert ann.http.get("/history/rounds.jsonl").text.count("\n") == facts["rounds"]
        assert f'data-round="{facts["rounds"] + 1}"' in ann.bet().text
        assert "Ann's club" in html.unescape(ann.http.get(f"{ann.table}club/").text)
        assert "Show the count" in ann.look()
    with server:  # which has nothing to migrate this time
        (copy,) = data_dir.glob("before-upgrade-*.sqlite3")
    (released := tmp_path / "released").write_bytes(stored)
    assert rows_in(copy) == rows_in(released)
    assert blackjack("audit", data_dir=data_dir).returncode == 0


def every_row(connect, list_tables):
    with closing(connect()) as database:
        names = [name for (name,) in database.execute(list_tables).fetchall()]
        cursors = {name: database.execute(f'SELECT * FROM "{name}"') for name in names}
        return {
            name: [dict(zip([c[0] for c in rows.description], row, strict=True)) for row in rows]
            for name, rows in cursors.items()
        }


def rows_in(path):
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    return every_row(partial(sqlite3.connect, path), tables)


def unpack(evening, data_dir, request):
    """Gives the settings that open it, and a function that reads it."""
    stored = gzip.decompress(Path(f"{evening}.gz").read_bytes())
    data_dir.mkdir()
    if evening.suffix == ".sqlite3":
        (path := data_dir / "blackjack.sqlite3").write_bytes(stored)
        return {}, partial(rows_in, path)
    url = request.getfixturevalue("empty")
    load = [programs() / "psql", "--set=ON_ERROR_STOP=1", url]
    subprocess.run(load, input=stored, check=True, capture_output=True)
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    return {"DATABASE_URL": url}, partial(every_row, partial(psycopg.connect, url), tables)


def upgrade(saved, data_dir, request):
    """Gives the settings that open it, and its rows, of which none has been lost."""
    env, read = unpack(saved, data_dir, request)
    before = read()
    migrated = blackjack("migrate", data_dir=data_dir, **env)
    assert migrated.returncode == 0, migrated.stderr
    after = read()
    assert before["tables_play"]
    if saved.name.startswith("1."):
        assert list(lost_from_release_1(before, after)) == []
        assert as_upgraded(after) == as_released(before)
    else:
        assert list(lost(before, after)) == []
    return env, after


def returning(server, held):
    """Someone whose browser has kept its cookies. Their history is as they left it."""
    remote = Remote(server.url)
    remote.table = held["table"]
    remote.http.cookies.update({n: key for n, key in held["cookies"].items() if COOKIE in n})
    for path, released in held["downloads"].items():
        now = remote.http.get(path).text
        if path.endswith(".csv"):  # which may gain columns, at the end only
            then, now = (list(csv.reader(text.splitlines())) for text in (released, now))
            assert [row[: len(then[0])] for row in now] == then
        else:
            assert now == released
    assert held["decision"] in (None, decision(remote.look()))  # a form left open still works
    return remote


def everyone_returns(server, facts):
    """The same facts, with a person in place of each browser's holdings. They all come at once,
    before any clock has run out or anyone counts as away."""
    if isinstance(facts, list):
        return [everyone_returns(server, one) for one in facts]
    if not isinstance(facts, dict):
        return facts
    if "cookies" in facts:
        return returning(server, facts)
    return {key: everyone_returns(server, one) for key, one in facts.items()}


def rounds_of(remote):
    return remote.http.get("/history/rounds.jsonl").text.count("\n")


def finish_the_round(*remotes, **choices):
    before = rounds_of(remotes[0])
    play_until(lambda: rounds_of(remotes[0]) > before, *remotes, **choices)


def carry_on_at_the_open_table(server, facts):
    ann, shared = facts["host"], facts["shared"]
    assert all(text in html.unescape(shared.look()) for text in (CHAT, "李小龍", "Zoë"))
    until(lambda: "Costliest mistakes" in ann.http.get(facts["session"]).text)  # once it is solved
    elsewhere = Remote(server.url)
    assert {elsewhere.http.get(link).status_code for link in facts["replays"]} == {200}
    assert elsewhere.http.get(f"{ann.table}shoes/1.json").json() == facts["proof"]
    assert elsewhere.post("/account/log-in/", **ACCOUNT).is_redirect
    assert rounds_of(elsewhere) == rounds_of(ann) > 0
    finish_the_round(ann, shared)


def carry_on_the_contests(facts):
    players = facts["match"]
    finish_the_round(*players)
    assert f"Round {rounds_of(players[0]) + 1} of 5" in players[0].look()
    entrant, link = facts["challenge"]["entrant"], facts["challenge"]["link"]
    for people in (players, [entrant]):
        play_until(lambda people=people: rounds_of(people[0]) >= 5, *people)
    play_until(lambda: 'href="/result/' in players[0].look(), *players)  # after any play-off
    entrant.post(f"{link}close/")
    for remote, game, name in ((players[0], players[0].table, "Noor"), (entrant, link, "Cy")):
        result = re.search(r'href="(/result/\w+/)"', remote.http.get(game).text)[1]
        assert name in remote.http.get(result).text


def look_back_at_the_finished_match(facts):
    host = facts["host"]
    assert host.http.get(f"{host.table}results.json").json() == facts["places"]
    until(lambda: "The cards, or you?" in host.http.get(facts["review"]).text)


def carry_on_the_variants(facts):
    sol, fay = facts["spanish"], facts["free_bet"]
    assert sol.http.get(f"{sol.table}shoes/1.json").json() == facts["proof"]
    for remote, variant, move in ((sol, "spanish", "rescue"), (fay, "free_bet", "split")):
        finish_the_round(remote, move=move)
        record = json.loads(remote.http.get("/history/rounds.jsonl").text.splitlines()[-1])
        assert record["rules"]["variant"] == variant
        assert record["seats"][0]["side_bets"] == SIDE_BETS
        assert [1, move] in record["moves"]


def finish_each_heats_round(facts):
    for heat in {remote.table for remote in facts["people"]}:
        there = [remote for remote in facts["people"] if remote.table == heat]
        before = rounds_of(there[0])
        finish_the_round(*there)
        assert {rounds_of(remote) for remote in there} == {before + 1}


def finish_the_tournament(facts):
    link, people = facts["link"], facts["people"]
    host = people[0]

    def everyone_acts():
        """Gives the places, once there are any. Bets differ, so that few have to play off."""
        for number, remote in enumerate(people):
            there = remote.http.get(f"{link}table/").headers["location"]
            if there == link:  # no table is in play
                host.post(f"{link}start/", stage="interval")
            else:
                remote.table = there
                step(remote, bet=10 + number)
        return host.http.get(f"{link}results.json").json()["places"]

    places = until(everyone_acts)
    assert (len(places), places[0]["place"]) == (8, 1)
    assert {f"P{n}" for n in range(1, 8)} < {line["name"] for line in places}
    assert max(map(rounds_of, people)) > 3  # which is all that a heat has


@pytest.mark.parametrize("version", ["1.0.0", "1.1.0", "2.0.0"])
def test_each_release_has_an_evening_on_both_databases(version):
    assert {e.suffix for e in EVENINGS if e.name.startswith(version)} == {".sql", ".sqlite3"}


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda path: path.name)
def test_an_evening_upgrades_whole_and_carries_on(evening, tmp_path, request):
    facts, data_dir = json.loads(Path(f"{evening}.json").read_bytes()), tmp_path / "data"
    env, rows = upgrade(evening, data_dir, request)
    assert rows["tables_mistake"]
    release = tuple(map(int, re.findall(r"\d+", evening.name)[:2]))

    program = sys.executable, "-c", LATER_THAT_NIGHT, str(facts["saved_at"]), ROOT / "manage.py"
    with ProcessServer(data_dir, program=program, **env) as server:
        facts = everyone_returns(server, facts)
        if release >= (1, 1):  # games with a clock first
            carry_on_the_contests(facts)
        if release >= (2, 0):
            finish_each_heats_round(facts["tournament"])
            if evening.suffix == ".sqlite3":  # it is slow, and reads nothing more that was saved
                finish_the_tournament(facts["tournament"])
            look_back_at_the_finished_match(facts["finished_match"])
            carry_on_the_variants(facts["variants"])
        carry_on_at_the_open_table(server, facts)
    (proof := tmp_path / "proof.json").write_text(json.dumps(facts["proof"]))
    assert blackjack("verify", proof, data_dir=data_dir).returncode == 0
    assert blackjack("audit", data_dir=data_dir, **env).returncode == 0


def test_clubs_keep_their_results_penalties_and_links(tmp_path, request):
    """Made by 1.1.0's services. Its cards were stacked, so its shuffles cannot be audited."""
    data_dir = tmp_path / "data"
    upgrade(RELEASES / "1.1.0-clubs.sqlite3", data_dir, request)
    check = "from tables.upkeep.audit import faults; print(list(faults(shuffles=False)))"
    assert blackjack("shell", "--no-imports", "-c", check, data_dir=data_dir).stdout == "[]\n"
    with closing(sqlite3.connect(data_dir / "blackjack.sqlite3")) as database:
        assert {query: set(database.execute(query)) for query in IN_THE_CLUBS} == IN_THE_CLUBS
