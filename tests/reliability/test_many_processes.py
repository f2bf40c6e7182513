"""Several server processes on one PostgreSQL."""

import re
import sys
from contextlib import suppress

import psutil
import psycopg
import pytest

from ..postgres import Postgres, programs
from ..remote import Remote, controls, decision, messages
from ..servers import ProcessServer, blackjack, until

pytestmark = pytest.mark.skipif(not programs(), reason="PostgreSQL is not installed")

# Without the sweeper's own look for changes, only a notification can bring one. And no one counts
# as away in the first minute after a start, so the site is made to have started that much earlier.
BY_NOTIFY_ALONE = """
from blackjack_site import cli
from tables.apps import TablesConfig
def ready(self, as_usual=TablesConfig.ready):
    as_usual(self)
    from tables.live.sweeper import Sweeper
    from tables.play.services.presence import AWAY
    Sweeper.catch_up = lambda self: None
    start_afresh = Sweeper.start_afresh
    def a_minute_ago(self):
        start_afresh(self)
        self.up_since -= AWAY
    Sweeper.start_afresh = a_minute_ago
TablesConfig.ready = ready
cli.main()
"""


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("site") / "data"
    options = {"program": (sys.executable, "-c", BY_NOTIFY_ALONE), "DATABASE_URL": postgres.url}
    with ProcessServer(data_dir, **options) as one, ProcessServer(data_dir, **options) as two:
        yield one, two


def sql(postgres, statement):
    with psycopg.connect(postgres.url) as line:
        cursor = line.execute(statement)
        return cursor.fetchall() if cursor.description else None


def test_players_on_different_processes_share_a_table_and_outlast_a_restart(postgres, servers):
    ann = Remote(servers[0].url).create(clock="none")
    with ann.stream() as stream:
        events = messages(stream)
        next(events)
        bob = Remote(servers[1].url).join(ann.table, "Bob")
        assert any("Bob" in event for event in events)

        postgres.stop()
        assert "Your chips and cards are safe" in bob.act("say", text="lost").text
        assert bob.http.get("/healthz").status_code == 503
        postgres.start()
        assert bob.act("say", text="we are back").status_code == 200
        assert any("we are back" in event for event in events)
    until(lambda: bob.http.get("/healthz").status_code == 200)
    assert "The database failed" in servers[1].output


def test_a_rate_limit_holds_across_processes(postgres, servers):
    one, two = Remote(servers[0].url).create(), Remote(servers[1].url)
    two.table, two.http.cookies = one.table, one.http.cookies
    one.act("say", text="hello")
    codes = []
    for remote in (two, one) * 4:
        # However slow this machine is. Any further ahead would look like a clock put back.
        sql(postgres, "UPDATE tables_usage SET ends = extract(epoch FROM now()) + 10")
        codes.append(remote.act("say", text="hello").status_code)
    assert codes == [200] * 7 + [429]


def test_clocks_and_bots_fire_once(postgres, servers):
    sql(postgres, "UPDATE tables_sitelimits SET shortest_clock = 2")
    ann = Remote(servers[0].url).create(clock="2", seats="3", insurance="false", max_hands="1")
    Remote(servers[1].url).join(ann.table)
    ann.act("bots")
    of_table = (
        f"JOIN tables_table t ON t.id = r.table_id WHERE '{ann.table}' LIKE '%' || t.token || '%'"
    )
    seen = set()
    while seen != {"clock", "bot"}:
        ((count,),) = sql(postgres, f"SELECT COUNT(*) FROM tables_round r {of_table}")
        if 'id="back"' in (html := controls(ann.look())):
            ann.act("sit-out", seat=re.search(r'name="seat" value="(\d+)"', html)[1])
        ann.bet()
        settled = f"SELECT record, movers FROM tables_round r {of_table} AND r.number = {count + 1}"
        ((record, movers),) = until(
            lambda q=settled: sql(postgres, f"{q} AND settled_at IS NOT NULL")
        )
        assert [move for move in record["moves"] if move[0] == 1] == [[1, "stand"]] * (
            "clock" in movers
        )
        seen.update(movers)
    assert (
        blackjack("audit", data_dir=servers[0].data_dir, DATABASE_URL=postgres.url).returncode == 0
    )


def test_presence_holds_across_processes(postgres, servers):
    ann = Remote(servers[0].url).create()
    bob = Remote(servers[1].url).join(ann.table)
    sql(postgres, "UPDATE tables_sitting SET started_at = now() - interval '3 minutes'")
    sql(postgres, "UPDATE tables_table SET version = version + 1")
    sql(postgres, "UPDATE tables_seat SET seen_at = now() - interval '2 minutes'")
    until(lambda: ann.look().count("Disconnected") == 1)
    bob.look()
    assert "Disconnected" not in ann.look()


def test_workers_serve_one_address_and_all_stop_on_ctrl_c(postgres, tmp_path):
    args = ("serve", "--port={port}", "--workers=2")
    with ProcessServer(tmp_path / "data", *args, DATABASE_URL=postgres.url) as server:
        ann = Remote(server.url, Connection="close").create()
        Remote(server.url).join(ann.table)
        workers = psutil.Process(server.process.pid).children()
        assert len(workers) >= 2
        ann.bet(25)
        assert len({decision(ann.look()) for _ in range(10)}) == 1
        with ann.stream() as stream:
            events = messages(stream)
            next(events)
            assert server.stop() == 0
            list(events)
    assert "Traceback" not in server.output


def test_workers_let_go_of_the_port_when_their_parent_is_killed(postgres, tmp_path):
    args = ("serve", "--port={port}", "--workers=2")
    with ProcessServer(tmp_path / "data", *args, DATABASE_URL=postgres.url) as server:
        workers = psutil.Process(server.process.pid).children()
        server.process.kill()

        def listening():
            lines = psutil.net_connections("tcp")
            return any(n.status == "LISTEN" and n.laddr.port == server.port for n in lines)

        try:
            until(lambda: not listening())
        finally:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
