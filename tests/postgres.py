"""A private PostgreSQL on loopback. `python -m tests.postgres COMMAND` runs a command on one."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path


def programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    found = debian[-1] if debian else shutil.which("pg_ctl")
    return found and Path(found).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        options += " " + os.environ.get("POSTGRES_OPTIONS", "")
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def __exit__(self, *error):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *args):
        command = [programs() / program, "--pgdata", self.folder / "data", *args]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    if not programs():
        sys.exit("PostgreSQL is not installed.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped too
    with Postgres() as server:
        code = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": server.url})
    sys.exit(code)
