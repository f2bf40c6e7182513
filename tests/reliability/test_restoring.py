"""Backups, restores and the move to PostgreSQL."""

import gzip
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from tables.accounts.selectors import COOKIE
from tables.contests.daily import services
from tables.engine.shoe import Seeds, order
from tables.live.archivist import Archivist
from tables.management import backups, postgres_url, preparation, wal

from ..cast import Person, all_bet, gather, play_out, play_round, start_challenge, start_match
from ..postgres import free_port, programs
from ..remote import Remote, controls, decision, messages
from ..servers import ROOT, ProcessServer, blackjack, until

pytestmark = pytest.mark.sqlite

RELEASED = Path(__file__).parent / "releases/1.0.0.sqlite3.gz"


def rows(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def refusal(*args, **options):
    done = blackjack(*args, **options)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def play_one(ann):
    """Gives its cards."""

    def is_settled():
        if move := re.search('value="(decline|stand)"', controls(page := ann.look())):
            ann.act("move", move=move[1], decision=decision(page))
        return rounds_of(ann)[before:]

    before = len(rounds_of(ann))
    ann.bet()
    return until(is_settled)[0]["cards"]


def rounds_of(ann):
    return [json.loads(line) for line in ann.http.get("/history/rounds.jsonl").text.splitlines()]


def play_until_the_proof_is_public(ann):
    """Gives the whole of that shoe, as anyone can now work it out."""
    number = re.search(r'data-number="(\d+)"', ann.look())[1]
    ann.act("leave")  # the last to leave ends the shoe
    proof = ann.http.get(f"{ann.table}shoes/{number}.json").json()
    keys = ("table", "shoe", "decks", "server_seed")
    dealt = sum(len(played["cards"]) for played in proof["rounds"])
    return list(order(Seeds(*(proof[key] for key in keys), tuple(proof["player_seeds"]))))[dealt:]


def check_the_proof_predicts_nothing(ann, coming):
    cards = play_one(ann)
    assert cards != coming[: len(cards)]


@pytest.fixture
def site(transactional_db, tmp_path, seeded_shoes, admin_user):
    """A data directory with some of everything, and someone who is seated."""
    (ann,) = gather("Ann", clock_seconds=None)
    play_round(ann)
    all_bet(*start_match("Bob Zoë", clock_seconds=None))
    _, done, playing = start_challenge("Cy Di")
    play_out(done)
    playing.bet()
    Person("Eve").enter(services.todays())
    (data_dir := tmp_path / "data").mkdir()
    backups.copy_to(data_dir / "blackjack.sqlite3")
    return data_dir, ann


def visit(server, person):
    remote = Remote(server.url)
    remote.table, remote.http.cookies[COOKIE] = f"/t/{person.token}/", person.key
    return remote


def test_a_proof_does_not_predict_the_cards_of_a_backup_that_is_put_back_by_hand(site, tmp_path):
    (data_dir, person), copy = site, tmp_path / "copy"
    with ProcessServer(data_dir) as server:
        ann = visit(server, person)
        play_one(ann)
        assert blackjack("backup", copy, data_dir=data_dir).returncode == 0
        coming = play_until_the_proof_is_public(ann)
        for command in (("restore", copy), ("copydb", f"postgres://127.0.0.1:{free_port()}/x")):
            assert "The site is running" in refusal(*command, data_dir=data_dir)
    for part in data_dir.glob("blackjack.sqlite3*"):
        part.unlink()
    shutil.copy(copy, data_dir / "blackjack.sqlite3")
    with server:
        check_the_proof_predicts_nothing(ann, coming)


def test_restore_ends_open_challenges_and_keeps_even_a_damaged_database_aside(site, tmp_path):
    live = site[0] / "blackjack.sqlite3"
    copy = shutil.copy(live, tmp_path / "copy")
    saved = copy.read_bytes()
    live.write_text("what a bad day left of the database")
    (failure := site[0] / "backup-failure.txt").touch()
    done = blackjack("restore", copy, data_dir=site[0])
    assert re.search("All agree.*\nRestored.*\nChallenges closed.*: 2", done.stdout), done.stderr
    assert not failure.exists()
    (aside,) = site[0].glob("before-restore-*")
    assert (aside.read_text(), copy.read_bytes()) == ("what a bad day left of the database", saved)
    assert rows(
        live, "SELECT ended_at IS NOT NULL FROM tables_contest WHERE kind = 'challenge'"
    ) == [(1,), (1,)]
    still_open = "SELECT format FROM tables_table WHERE closed_at IS NULL ORDER BY id"
    assert rows(live, still_open) == [("table",), ("match",)]
    assert blackjack("audit", data_dir=site[0]).returncode == 0


def test_restore_brings_a_released_backup_up_to_date_on_a_new_machine(tmp_path):
    (copy := tmp_path / "copy").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    done = blackjack("restore", copy, data_dir=tmp_path / "new")
    assert re.fullmatch("All agree.*\nRestored.*\n", done.stdout), done.stderr
    assert rows(tmp_path / "new/blackjack.sqlite3", "SELECT * FROM tables_contest") == []


def test_restore_refuses_what_is_no_sound_backup_and_changes_nothing(site, tmp_path, monkeypatch):
    live, copy = site[0] / "blackjack.sqlite3", tmp_path / "copy"
    monkeypatch.setitem(connection.settings_dict, "NAME", live)
    saved = live.read_bytes()
    later = (
        "INSERT INTO django_migrations (app, name, applied) VALUES ('tables', '9', '2030-01-01')"
    )
    for content, change, words in [
        (b"", "", "not a whole backup"),
        (b"a letter, and no database at all", "", "not a whole backup"),
        (saved[: len(saved) // 2], "", "not a whole backup"),
        (b"", "CREATE TABLE recipes (name)", "not a whole backup"),
        (saved, later, "from a later version"),
        (saved, "UPDATE tables_bankroll SET balance = 1", "audit found .* Nothing was restored"),
    ]:
        copy.write_bytes(content)
        if change:
            rows(copy, change)
        with pytest.raises(CommandError, match=words):
            call_command("restore", copy)
    for wrong, words in ((tmp_path / "none", "No such file"), (tmp_path, "Is a directory")):
        with pytest.raises(CommandError, match=words):
            call_command("restore", wrong)
    assert (list(site[0].iterdir()), live.read_bytes()) == ([live], saved)


def test_one_backup_is_made_each_day_and_the_last_few_are_kept(
    transactional_db, settings, tmp_path, clock
):
    settings.DATA_DIR, settings.DAILY_BACKUPS = tmp_path, 2
    folder = tmp_path / "backups"
    (folder / f"{backups.DRAFT}x").mkdir(parents=True)
    (folder / "mine.sqlite3").touch()
    for _ in range(3):
        for _ in range(2):
            gather("Ann")
            Archivist().work()
            clock.shift(3700)
        clock.shift(24 * 3600 - 2 * 3700)
    kept = ["daily-2030-06-02.sqlite3", "daily-2030-06-03.sqlite3", "mine.sqlite3"]
    assert sorted(path.name for path in folder.iterdir()) == kept
    assert rows(folder / kept[1], "SELECT COUNT(*) FROM tables_table") == [(5,)]


def test_a_daily_backup_that_would_fill_the_disk_is_put_off_by_every_process_for_an_hour(
    transactional_db, settings, tmp_path, clock, monkeypatch, caplog
):
    settings.DATA_DIR, settings.DAILY_BACKUPS = tmp_path, 7
    full = shutil.disk_usage(tmp_path)._replace(free=1000)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: full)
        Archivist().work()
    Archivist().work()
    assert ("too little room" in caplog.text, list(tmp_path.glob("backups/*"))) == (True, [])
    clock.shift(3601)
    Archivist().work()
    assert len(list(tmp_path.glob("backups/*"))) == 1


def zero_a_page(path, table="tables_round"):
    ((page,),) = rows(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def put_an_index_out_of_step(path):
    """Every page is well formed, so only a full check finds it."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "CREATE INDEX odd ON tables_player (id); PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = replace(sql, '(id)', '(name)') WHERE name = 'odd'"
        )


def cut_short(path):
    os.truncate(path, path.stat().st_size // 2)


@pytest.fixture
def live(site, settings, monkeypatch):
    """The file that backups are made from. Django's connection stays on the test's own."""
    settings.DATA_DIR, settings.DAILY_BACKUPS = site[0], 1
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", site[0] / "blackjack.sqlite3")
        yield connection.settings_dict["NAME"]


@pytest.mark.parametrize("spoil", [zero_a_page, put_an_index_out_of_step, cut_short])
def test_damage_replaces_no_backup_and_is_reported_with_the_way_back(
    clock, live, spoil, admin_client
):
    Archivist().work()
    (good,) = live.parent.glob("backups/*")
    saved = good.read_bytes()
    spoil(live)
    shutil.copy(live, live.with_name("before-upgrade-newer-but-damaged.sqlite3"))
    way_back = f"is damaged .*`blackjack restore {re.escape(str(good))}`"
    clock.shift(24 * 3600)
    Archivist().work()
    assert re.search(f"(?s)daily backup failed.*{way_back}", admin_client.get("/admin/").text)
    with pytest.raises(CommandError, match=way_back):
        call_command("backup", good)
    with pytest.raises(CommandError, match=way_back):
        preparation.migrate()
    with pytest.raises(CommandError, match=way_back):
        call_command("audit")
    assert (list(good.parent.iterdir()), good.read_bytes()) == ([good], saved)

    live.write_bytes(saved)
    clock.shift(3601)
    Archivist().work()
    assert "backup failed" not in admin_client.get("/admin/").text
    assert [path.name for path in good.parent.iterdir()] == ["daily-2030-06-02.sqlite3"]


def test_an_emptied_database_is_not_taken_for_a_new_site(live):
    Archivist().work()
    live.write_bytes(b"")
    with pytest.raises(CommandError, match=r"the file is empty.*blackjack restore .*daily-"):
        preparation.migrate()


@pytest.mark.parametrize("left", [b"", bytes(4096)], ids=["emptied", "zeroed"])
def test_a_database_that_a_crash_damaged_is_not_taken_for_a_replaced_one(live, left):
    with closing(sqlite3.connect(live)) as database:
        database.execute("PRAGMA journal_mode=WAL")
    wal.mark_this_run(live)
    wal.log_of(live).write_text("the newest moves")
    assert not wal.is_from_another_file(live)
    live.write_bytes(left)
    assert not wal.is_from_another_file(live)
    with pytest.raises(CommandError, match="is damaged"):
        preparation.migrate()


def test_a_large_database_is_checked_too(live, monkeypatch):
    monkeypatch.setattr(preparation, "LARGE_DATABASE", 0)
    zero_a_page(live)
    with pytest.raises(CommandError, match=r"is damaged .*has no sound one"):
        preparation.migrate()


def test_the_admins_front_page_opens_when_its_figures_cannot_be_read(admin_client):
    def damaged(execute, sql, *args):
        if "tables_round" in sql:
            raise DatabaseError("database disk image is malformed")
        return execute(sql, *args)

    with connection.execute_wrapper(damaged):
        assert "could not give these figures" in admin_client.get("/admin/").text


@pytest.mark.posix
def test_a_stop_leaves_one_whole_file_and_a_crashs_log_never_meets_another(site, tmp_path):
    data_dir, person = site
    live, by_hand, backup = data_dir / "blackjack.sqlite3", tmp_path / "by-hand", tmp_path / "saved"
    count = "SELECT COUNT(*) FROM tables_round"
    ((before,),) = rows(live, count)
    server = ProcessServer(data_dir)
    for played, how in enumerate((signal.SIGTERM, signal.SIGKILL, signal.SIGHUP), 1):
        with server:
            play_one(ann := visit(server, person))
            with ann.stream() as stream:
                next(events := messages(stream))
                if how == signal.SIGKILL:  # the next start must accept its own log
                    continue
                assert server.stop(how) == 0, server.output
                list(events)  # it was ended properly, and not cut off
        assert list(data_dir.glob("blackjack.*")) == [live]
        assert rows(shutil.copy(live, by_hand), count) == [(before + played,)]

    with server:
        assert blackjack("backup", backup, data_dir=data_dir).returncode == 0
        play_one(ann)
    for copy in (by_hand, backup):
        shutil.copy(copy, live)
        assert "Delete that -wal file" in refusal("--port=0", data_dir=data_dir)
        assert live.read_bytes() == copy.read_bytes()
    assert blackjack("restore", live, data_dir=data_dir).returncode == 0
    assert list(data_dir.glob("blackjack.*")) == [live]
    assert rows(live, count) == [(before + 3,)]


@pytest.mark.posix
def test_a_command_that_is_told_to_stop_leaves_one_whole_file(site):
    work = (
        "import signal; from tables.models import Table; Table.objects.update(name='Kept');"
        "signal.raise_signal(signal.SIGTERM)"
    )
    assert blackjack("shell", "-c", work, data_dir=site[0]).returncode == 143
    (live,) = site[0].glob("blackjack.*")
    assert rows(live, "SELECT DISTINCT name FROM tables_table") == [("Kept",)]


@pytest.mark.posix
def test_the_documented_commands_undo_an_upgrade_of_postgresql(postgres, tmp_path):
    manual = (ROOT / "docs/hosting.md").read_text().partition("## Backups of PostgreSQL")[2]
    back_up, restore = re.findall(r"(?s)```sh\n(.*?)```", manual)[:2]
    url = f"postgres://blackjack@127.0.0.1:{postgres.port}/blackjack"
    env = {"PATH": f"{programs()}:{os.defpath}", "PGHOST": "127.0.0.1", "PGUSER": "postgres"}
    env["PGPORT"] = str(postgres.port)

    def run(commands, **options):
        sudo = 'sudo() { PGUSER=$2 "${@:3}"; }'  # as PostgreSQL's peer authentication has it
        script = ["bash", "-ec", f"{sudo}\n{commands}"]
        return subprocess.run(script, env=env, cwd=tmp_path, capture_output=True, **options)

    def contents():
        dump = run("pg_dump blackjack", check=True).stdout
        return [line for line in dump.splitlines() if not line.startswith(b"\\")]  # a random key

    run("createuser blackjack; createdb --owner blackjack blackjack", check=True)
    released = gzip.decompress(RELEASED.with_name("1.0.0-full.sql.gz").read_bytes())
    run("sudo -u blackjack psql --set=ON_ERROR_STOP=1 blackjack", input=released, check=True)
    run(back_up, check=True)
    (dump,) = tmp_path.iterdir()
    assert dump.stat().st_mode & 0o077 == 0
    run(restore, check=True)  # PostgreSQL rewords some constraints the first time
    before = contents()
    assert blackjack("migrate", data_dir=tmp_path / "data", DATABASE_URL=url).returncode == 0
    upgraded, whole = contents(), dump.read_bytes()

    dump.write_bytes(whole[: len(whole) * 9 // 10])
    assert run(restore).returncode
    assert contents() == upgraded != before
    dump.write_bytes(whole)
    run(restore, check=True)
    assert contents() == before
    again = blackjack("migrate", "tables", "0005", data_dir=tmp_path / "data", DATABASE_URL=url)
    assert "0005_formats_and_notices... OK" in again.stdout, "the site may alter what was restored"


def test_a_site_moves_to_postgresql_where_pg_restore_is_safe_too(site, empty, tmp_path):
    data_dir, person = site
    done = blackjack("copydb", empty, data_dir=data_dir)
    audits = re.findall("All agree.*", done.stdout)
    assert (done.returncode, len(audits), len(set(audits))) == (0, 2, 1), done.stderr
    dumps = [
        json.loads(blackjack("dumpdata", "--all", data_dir=data_dir, DATABASE_URL=url).stdout)
        for url in ("", empty)
    ]
    assert dumps[0] == dumps[1]
    assert "is not empty" in refusal("copydb", empty, data_dir=data_dir)

    dump = tmp_path / "dump"
    assert "use pg_restore" in refusal("restore", dump, data_dir=data_dir, DATABASE_URL=empty)
    with ProcessServer(data_dir, DATABASE_URL=empty) as server:
        ann = visit(server, person)
        assert len(rounds_of(ann)) == 1
        play_one(ann)
        Remote(server.url).create("New").bet()
        subprocess.run([programs() / "pg_dump", "-Fc", "-f", dump, empty], check=True)
        coming = play_until_the_proof_is_public(ann)
    subprocess.run([programs() / "pg_restore", "--clean", "--dbname", empty, dump], check=True)
    server.args = "serve", "--port={port}", "--workers=2"
    with server:
        check_the_proof_predicts_nothing(ann, coming)


def test_a_copy_that_fails_half_way_leaves_postgresql_empty(site, empty):
    rows(site[0] / "blackjack.sqlite3", f"UPDATE tables_table SET name = '{'x' * 51}'")
    line = refusal("copydb", empty, data_dir=site[0])
    assert re.search("a row of tables_table: value too long.*Nothing was copied", line)
    with psycopg.connect(empty) as target:
        assert not target.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").fetchall()


def test_copydb_names_what_is_wrong_with_its_target(site, monkeypatch):
    nowhere = f"postgres://ann:hunter2@127.0.0.1:{free_port()}/cards"
    line = refusal("copydb", nowhere, data_dir=site[0])
    assert ("Cannot reach the database cards" in line, "hunter2" in line) == (True, False)
    with pytest.raises(ImproperlyConfigured, match="The address must look like"):
        call_command("copydb", "mysql://127.0.0.1/cards")
    monkeypatch.setattr(postgres_url, "find_spec", lambda name: None)
    with pytest.raises(ImproperlyConfigured, match="needs the driver"):
        call_command("copydb", nowhere)
