"""Real servers on loopback: in this process, where tests can stack the deck, or in their own."""

import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
import uvicorn
from django.core.wsgi import get_wsgi_application
from django.db import connection

from . import prepared

ROOT = Path(__file__).parents[1]
AIDED = {"PYTHONPATH": f"{ROOT}{os.pathsep}{prepared.STARTUP}"}
PATIENCE = 60  # only a failing test ever waits this long
NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # or each client reads the system's


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


class ThreadServer:
    port = 0

    def start(self):
        from tables.live import proxies, router, sweeper  # here: benchmarks do not set Django up

        sweeper.Sweeper.last_sweep = 0
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.router = router.Router(get_wsgi_application())
        app = proxies.behind_a_proxy(self.router)
        config = uvicorn.Config(
            app, log_config=None, proxy_headers=False, ws="none", timeout_graceful_shutdown=PATIENCE
        )
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=[[listener]], daemon=True)
        self.thread.start()
        until(lambda: self.server.started)
        return self

    def stop(self):
        """Requests are answered first. One that was cut off would get a 500, and its thread would
        go on using the database."""
        from tables.coach.solutions import solver

        self.router.hub.close()  # as Ctrl-C does
        with patch.object(solver.process, "stop"):  # the next test's server needs it too
            self.server.should_exit = True
            self.thread.join()


def environment(data_dir, **more):
    ours = ("BLACKJACK_", "DJANGO_", "DATABASE_URL")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return kept | {"BLACKJACK_DATA_DIR": str(data_dir), "PYTHONPATH": str(ROOT)} | more


def blackjack(*args, data_dir, **env):
    command = [sys.executable, ROOT / "manage.py", *map(str, args)]
    env = AIDED | env if "TEST_RUN_FOLDER" in os.environ else env
    return subprocess.run(
        command, env=environment(data_dir, **env), capture_output=True, text=True, timeout=300
    )


def _prepare(step, data_dir, **env):
    code = f"from tables.management import preparation; preparation.{step}()"
    done = blackjack("shell", "--no-imports", "-c", code, data_dir=data_dir, **env)
    assert done.returncode == 0, done.stderr


def migrated_sqlite():
    """A new site's database, to be copied."""
    sources = [ROOT / "constraints.txt", ROOT / "tables/management/new_database.py"]
    sources += sorted(ROOT.glob("tables/migrations/*.py"))
    return prepared.made_from(sources, partial(_prepare, "migrate")) / "blackjack.sqlite3"


def migrated_postgres(url):
    """The name of a new site's database on the server at `url`, to be used as a template."""
    name, server = "test_template", urlsplit(url)

    def make(data_dir):
        with psycopg.connect(url, autocommit=True) as line:
            line.execute(f"DROP DATABASE IF EXISTS {name}")
            line.execute(f"CREATE DATABASE {name}")
        _prepare("migrate", data_dir, DATABASE_URL=server._replace(path=name).geturl())

    prepared.made_once(f"postgres-{server.port}", make)
    return name


class ProcessServer:
    """Under pytest it is spared the slow part of a start: it gets a migrated database and collected
    static files if it has none, and solutions from earlier in the run. `unaided` withholds them."""

    def __init__(
        self, data_dir, *args, program=(sys.executable, ROOT / "manage.py"), unaided=False, **env
    ):
        self.data_dir, self.program, self.args, self.env = Path(data_dir), program, args, env
        self.aided = "TEST_RUN_FOLDER" in os.environ and not unaided
        self.port = 0
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{id(self)}.log")

    def _aid(self):
        ready = prepared.made_once("static", partial(_prepare, "collect_static"))
        self.data_dir.mkdir(mode=0o700, exist_ok=True)
        if not (static := self.data_dir / "static").exists():
            shutil.copytree(ready / static.name, static)
        database = self.data_dir / "blackjack.sqlite3"
        if not database.exists() and "DATABASE_URL" not in self.env:
            shutil.copy(migrated_sqlite(), database)
        self.env = AIDED | self.env

    def start(self):
        if sys.platform == "win32":
            pytest.skip("a server's process is stopped with POSIX signals")
        if self.aided:
            self._aid()
        args = [arg.format(port=self.port) for arg in self.args or ("serve", "--port={port}")]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.program, *args],
                env=environment(self.data_dir, **self.env),
                cwd=self.data_dir.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        with ExitStack() as if_it_fails:
            if_it_fails.callback(self.stop, signal.SIGKILL)
            self.url = until(self._address)
            self.port = int(self.url.rpartition(":")[2])
            until(self._is_healthy)
            if_it_fails.pop_all()
        return self

    def _is_healthy(self):
        options = {"timeout": PATIENCE, "trust_env": False, "verify": NO_AUTHORITIES}
        return httpx.get(f"{self.url}/healthz", **options).is_success

    def _address(self):
        assert self.process.poll() is None, self.output
        found = re.search(r"running at (http://[\d.:]+)/", self.output)
        return found and found[1]

    @property
    def output(self):
        return self.log.read_text()

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)  # as a terminal does
        return self.process.wait(PATIENCE)

    __enter__ = start

    def __exit__(self, *error):
        self.stop(signal.SIGKILL)


def on_the_test_database(data_dir):
    """The settings with which a ProcessServer shares this test's database."""
    config = connection.settings_dict
    if connection.vendor == "postgresql":
        url = urlsplit(os.environ["TEST_DATABASE_URL"])._replace(path=config["NAME"])
        return {"DATABASE_URL": url.geturl()}
    if sys.platform == "win32":
        pytest.skip("only an administrator can make a symbolic link")
    data_dir.mkdir()
    (data_dir / "blackjack.sqlite3").symlink_to(config["NAME"])
    return {}
