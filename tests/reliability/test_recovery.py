"""Kills, backups and a database that fails."""

import logging
import shutil
import sys

import psutil
import pytest
from django.db import OperationalError, connection

from tables.live.hub import Hub
from tables.live.sweeper import Sweeper
from tables.models import Round
from tables.play.services import changes

from ..cast import all_bet, gather
from ..remote import Remote
from ..servers import ProcessServer, blackjack
from ..visitors import act, browser_of
from .kills import survive


def test_killing_the_server_loses_no_acknowledged_move(tmp_path):
    assert survive(tmp_path / "data", kills=3) >= 18


def test_a_backup_taken_during_play_can_be_restored(tmp_path):
    copy = tmp_path / "copy.sqlite3"
    with ProcessServer(tmp_path / "data") as server:
        ann = Remote(server.url).create(clock="none")
        Remote(server.url).join(ann.table)
        ann.bet(25)
        assert blackjack("backup", copy, data_dir=server.data_dir).returncode == 0
        for wrong in ("blackjack.sqlite3", "secret_key"):
            done = blackjack("backup", server.data_dir / wrong, data_dir=server.data_dir)
            assert "left alone" in done.stderr
    shutil.rmtree(server.data_dir)
    assert "no database" in blackjack("backup", copy, data_dir=server.data_dir).stderr
    shutil.copy(copy, server.data_dir / "blackjack.sqlite3")
    with server:
        assert "Take back 25" in ann.look()
    assert blackjack("audit", data_dir=server.data_dir).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it limits a running process's file size")
def test_the_real_server_outlasts_writes_that_really_fail(tmp_path):
    with ProcessServer(tmp_path / "data") as server:
        ann = Remote(server.url).create(clock="none")
        Remote(server.url).join(ann.table)
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (16_000, usual[1]))
        assert "Your chips and cards are safe" in ann.bet(25).text
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert "Take back 25" in ann.bet(25).text
    assert "The database failed" in server.output
    assert blackjack("audit", data_dir=server.data_dir).returncode == 0


def full_disk(execute, sql, *args):
    if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
        raise OperationalError("database or disk is full")
    return execute(sql, *args)


def test_a_full_disk_gets_a_calm_message_and_play_resumes(transactional_db, deck, clock, caplog):
    deck("T T 9 9 9 9")
    ann, bob = gather()
    all_bet(ann, bob)
    sweeper = Sweeper(Hub())
    sweeper.work()
    with connection.execute_wrapper(full_disk):
        reply = act(ann, "move", move="stand")
        assert browser_of(ann).get(f"/t/{ann.token}/").status_code == 200
        for _ in range(10):
            clock.shift(5)
            sweeper.work()
        assert browser_of().get("/healthz").status_code == 503
    assert (reply.status_code, "Your chips and cards are safe" in reply.text) == (503, True)
    assert caplog.text.count("The clocks have stopped: database or disk is full") == 1
    sweeper.work()
    assert browser_of().get("/healthz").json() == {"database": True, "clocks": True}
    assert (ann.table.deadline - ann.row.awaited_since).seconds == 30
    assert act(ann, "move", move="stand").status_code == 200
    assert Round.objects.get().movers == ["player"]


def test_one_broken_table_does_not_stop_the_others_clocks(transactional_db, deck, clock, caplog):
    deck("T T 9 9 9 9", "T T 9 9 9 9")
    broken, sound = gather(), gather()
    all_bet(*broken, *sound)
    sweeper = Sweeper(Hub())
    sweeper.work()
    Round.objects.filter(table__token=broken[0].token).update(record={})
    changes._games._kept.clear()
    for _ in range(6):
        clock.shift(5)
        sweeper.work()
    assert sound[0].row.round.movers == ["clock"]
    (complaint,) = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert complaint.getMessage() == f"Table {broken[0].row.public_id} failed"
