"""Another maker's program gives the site a public address, for as long as it is served."""

import os
import re
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.core.management import CommandError

Say = Callable[[str], None]

APP_FOLDERS = (  # macOS puts no app on the PATH
    "/Applications/Tailscale.app/Contents/MacOS",
    "~/Applications/Tailscale.app/Contents/MacOS",
)
_ERROR = re.compile(r"\b(ERR|FTL)\b|^(?i:error)")
_VISITOR_LEFT = re.compile(r"cancell?ed|client disconnected|stream closed")
_PATH = re.compile(r"(?<![:/])/(?!/)\S+")
_WORD_WITH_A_DIGIT = re.compile(r"\S*\d\S*")


class Tunnel(NamedTuple):
    program: str
    arguments: tuple[str, ...]  # and then the site's own address
    address: re.Pattern[str]  # in what it prints
    connected: re.Pattern[str]  # what it prints, with the address or later, once that works
    patience: float  # seconds
    needs: str
    how_to_get: str
    warning: str


TUNNELS = {  # the one with a fixed address first
    "tailscale": Tunnel(
        program="tailscale",
        arguments=("funnel",),
        address=re.compile(r"^\s*(https://[\w.-]+\.ts\.net(?::\d+)?)/?\s*$"),
        connected=re.compile("https://"),
        patience=300,  # the first time, it waits for Funnel to be allowed in a browser
        needs="to be logged in, with Funnel allowed",
        how_to_get="Tailscale (https://tailscale.com/download), whose address stays the same",
        warning="The first time, this address can take ten minutes to work for friends, even "
        "though it works here. Leave the site running.",
    ),
    "cloudflare": Tunnel(
        program="cloudflared",
        arguments=(
            "tunnel",
            *("--config", str(Path(__file__).with_name("cloudflared.yml"))),
            "--no-autoupdate",
            *("--protocol", "http2"),  # its usual QUIC needs UDP, which many networks block
            "--url",
        ),
        address=re.compile(r"(https://(?!api\.)[\w-]+\.trycloudflare\.com)"),
        connected=re.compile(r"Registered tunnel connection|Connection \S+ registered"),
        patience=45,
        needs="a network that lets it out on TCP port 7844",
        how_to_get="cloudflared (https://github.com/cloudflare/cloudflared), needing no account",
        warning="This address changes at each run: old links die, and you will have to "
        "confirm friends who come back. Tailscale's stays the same.",
    ),
}


def find(name: str) -> Tunnel:
    """With no name, the best that is installed."""
    wanted = [TUNNELS[name]] if name else list(TUNNELS.values())
    if found := next((tunnel for tunnel in wanted if _installed_at(tunnel)), None):
        return found
    choices = ", or ".join(tunnel.how_to_get for tunnel in wanted)
    raise CommandError(f"No program for a tunnel was found. Install {choices}.")


def _installed_at(tunnel: Tunnel) -> str | None:
    in_apps = (Path(folder, tunnel.program.capitalize()).expanduser() for folder in APP_FOLDERS)
    return next(filter(None, map(shutil.which, [tunnel.program, *map(str, in_apps)])), None)


def _environment() -> dict[str, str]:
    """cloudflared's TUNNEL_ variables could change what it serves, as its config.yml could."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
    return kept | {"TAILSCALE_BE_CLI": "1"}  # or the macOS app may open its window instead


@contextmanager
def running(tunnel: Tunnel, target: str, say: Say) -> Iterator[str]:
    """Yields the public address, once the tunnel is connected."""
    try:
        process = subprocess.Popen(
            [_installed_at(tunnel) or tunnel.program, *tunnel.arguments, target],
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    except OSError as error:
        raise CommandError(f"Cannot start {tunnel.program}: {error.strerror}.") from None
    address: Future[str] = Future()
    leaving = threading.Event()

    def quote(line: str) -> None:
        say(f"{tunnel.program}: {line.rstrip()}")

    def listen() -> None:
        assert process.stdout
        try:
            address.set_result(_await_connection(tunnel, process.stdout, quote))
        except CommandError as error:
            address.set_exception(error)
            return
        for line in _errors(process.stdout):
            if not leaving.is_set():
                quote(line)
        if not leaving.wait(3):  # Ctrl-C reaches it before it reaches us
            say(f"{tunnel.program} has stopped, so friends cannot reach the site. Start it again.")

    try:
        threading.Thread(target=listen, name="Tunnel", daemon=True).start()
        try:
            public = address.result(tunnel.patience)
        except TimeoutError:
            raise CommandError(
                f"{tunnel.program} did not connect in {tunnel.patience} s. It needs {tunnel.needs}."
            ) from None
        yield public
    finally:
        leaving.set()
        process.terminate()
        try:
            process.wait(3)
        except subprocess.TimeoutExpired:  # cloudflared waits half a minute for open requests
            process.kill()


def _await_connection(tunnel: Tunnel, lines: Iterable[str], quote: Say) -> str:
    """cloudflared prints its address first, and may then never connect."""
    address = ""
    for line in lines:
        if not address and (found := tunnel.address.search(line)):
            address = found[1]
        elif address and _ERROR.search(line):
            quote(_without_paths(line))
        elif not address and line.strip():
            quote(line)  # whole: it may be the link at which to allow Funnel
        if address and tunnel.connected.search(line):
            return address
    stage = f"connected. It needs {tunnel.needs}" if address else "gave an address"
    raise CommandError(f"{tunnel.program} stopped before it {stage}.")


def _errors(lines: Iterable[str]) -> Iterator[str]:
    """Each kind once, since one fault can fail every request. A closed page is no error."""
    seen = set()
    for line in map(_without_paths, lines):
        kind = _WORD_WITH_A_DIGIT.sub("", line)
        if _ERROR.search(line) and not _VISITOR_LEFT.search(line) and kind not in seen:
            seen.add(kind)
            yield line


def _without_paths(line: str) -> str:
    """A failed request is logged with its address, which may be an invite."""
    return _PATH.sub("/[hidden]", line)
