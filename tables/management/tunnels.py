"""Another maker's program gives the site a public address, for as long as it is served."""

import re
import shutil
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import NamedTuple

from django.core.management import CommandError

PATIENCE = 300  # seconds: the first time, Tailscale waits for Funnel to be allowed in a browser
Say = Callable[[str], None]


class Tunnel(NamedTuple):
    program: str
    arguments: tuple[str, ...]  # and then the site's own address
    address: re.Pattern[str]  # in what it prints
    how_to_get: str
    warning: str = ""


TUNNELS = {  # the one with a fixed address first
    "tailscale": Tunnel(
        "tailscale",
        ("funnel",),
        re.compile(r"^\s*(https://[\w.-]+\.ts\.net(?::\d+)?)/?\s*$"),
        "Tailscale (https://tailscale.com/download), whose address stays the same",
    ),
    "cloudflare": Tunnel(
        "cloudflared",
        ("tunnel", "--no-autoupdate", "--url"),
        re.compile(r"(https://(?!api\.)[\w-]+\.trycloudflare\.com)"),
        "cloudflared (https://github.com/cloudflare/cloudflared), which needs no account",
        "This address changes at each run: old links die, and guests come back as strangers. "
        "Tailscale's stays the same.",
    ),
}


def find(name: str) -> Tunnel:
    """With no name, the best that is installed."""
    wanted = [TUNNELS[name]] if name else list(TUNNELS.values())
    if found := next((tunnel for tunnel in wanted if shutil.which(tunnel.program)), None):
        return found
    choices = ", or ".join(tunnel.how_to_get for tunnel in wanted)
    raise CommandError(f"No program for a tunnel is on the PATH. Install {choices}.")


@contextmanager
def running(tunnel: Tunnel, target: str, say: Say) -> Iterator[str]:
    """Yields the public address."""
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):  # these too must end this block
        signal.signal(getattr(signal, name), signal.default_int_handler)
    process = subprocess.Popen(
        [tunnel.program, *tunnel.arguments, target],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    address: Future[str] = Future()
    leaving = threading.Event()

    def listen() -> None:
        assert process.stdout
        for line in process.stdout:
            if address.done():  # its log may now hold invites
                continue
            if found := tunnel.address.search(line):
                address.set_result(found[1])
            elif line.strip():
                say(f"{tunnel.program}: {line.rstrip()}")
        if not address.done():
            address.set_exception(
                CommandError(f"{tunnel.program} stopped before it gave an address.")
            )
        elif not leaving.wait(3):  # Ctrl-C reaches it before it reaches us
            say(f"{tunnel.program} has stopped, so friends cannot reach the site. Start it again.")

    threading.Thread(target=listen, name="Tunnel", daemon=True).start()
    try:
        try:
            public = address.result(PATIENCE)
        except TimeoutError:
            raise CommandError(f"{tunnel.program} gave no address in {PATIENCE} s.") from None
        yield public
    finally:
        leaving.set()
        process.terminate()
        try:
            process.wait(3)
        except subprocess.TimeoutExpired:  # cloudflared waits half a minute for open requests
            process.kill()
