import io
import os
import secrets
import socket
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.management.color import supports_color
from django.db import connection
from django.http.request import split_domain_port
from django.urls import reverse
from uvicorn.supervisors import Multiprocess

from tables.accounts import owner
from tables.common.invites import invite, is_loopback
from tables.management import databases, desktop, network, preparation, signals, tunnels, wal
from tables.management.wifi_server import WifiServer
from tables.site import wifi
from tables.upkeep import restoring

WHITE_ON_BLACK, PLAIN = "\033[97;40m", "\033[0m"
# Seconds. A proxy must close an idle connection first, or a request that it sends just as we close
# gets a 502. Caddy waits 120, cloudflared and Tailscale 90, and nginx 60.
KEEP_ALIVE = 130
USUAL_PORTS = range(8000, 8010)  # all but the first are only for someone at a desktop


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, help=f"default: {USUAL_PORTS[0]}")
        parser.add_argument("--lan", action="store_true", help="let this network's devices join")
        parser.add_argument("--workers", type=int, default=1, help="processes; needs PostgreSQL")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument(
            "--tunnel",
            nargs="?",
            const="",
            choices=["", *tunnels.TUNNELS],
            metavar="tailscale|cloudflare",
            help="let friends anywhere join, through whichever is installed",
        )

    def handle(
        self,
        *,
        host: str | None,
        port: int | None,
        lan: bool,
        workers: int,
        no_browser: bool = False,
        tunnel: str | None = None,
        **_: Any,
    ) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError("Several workers need PostgreSQL: set DATABASE_URL, or use one.")
        if tunnel is not None and (lan or host not in (None, "127.0.0.1")):
            raise CommandError("A tunnel serves everyone, near or far: leave out --lan and --host.")
        way_out = None if tunnel is None else tunnels.find(tunnel)
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        network.allow_many_connections()
        with _listen(host, port) as listener, ExitStack() as until_the_end:
            port = int(listener.getsockname()[1])
            origins = network.origins(host, port, lan=lan)
            _answer_to(origins)
            has_an_owner = self.stdout.isatty()  # so that their link is never in a log
            if has_an_owner:
                self._say("Starting. The first time takes longest.")
            preparation.migrate()
            if connection.vendor == "sqlite":
                wal.mark_this_run(Path(connection.settings_dict["NAME"]))
            restoring.honour_tombstones()
            preparation.collect_static()
            connection.close()
            if way_out:
                _go_public(
                    until_the_end.enter_context(tunnels.running(way_out, origins[0], self._say))
                )
            config = uvicorn.Config(
                "blackjack_site.asgi:application",
                workers=workers,
                lifespan="on",
                ws="none",
                log_config=None,
                access_log=False,  # a table's address is its secret
                proxy_headers=False,  # the router decides whom to trust
                server_header=False,
                timeout_keep_alive=KEEP_ALIVE,
                timeout_graceful_shutdown=1,
            )
            if workers == 1:
                config.load()
            server = uvicorn.Server(config)
            closed = all(map(is_loopback, origins)) and host not in network.EVERYWHERE
            if has_an_owner and closed and workers == 1 and not settings.PUBLIC_URL:
                server = wifi.switch = WifiServer(config, port, self._say)
            self._announce(origins, lan)
            if way_out:
                self._say(way_out.warning)
            if has_an_owner:
                # A tunnel's address may change, and the owner's cookie should not.
                self._give_the_owner_a_link(
                    origins[0] if way_out else settings.PUBLIC_URL or origins[0],
                    in_browser=desktop.someone_is_here() and not no_browser,
                )
            with suppress(KeyboardInterrupt, signals.Stopped):
                if workers == 1:
                    server.run([listener])
                else:
                    Multiprocess(config, sockets=[listener]).run()

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()

    def _give_the_owner_a_link(self, origin: str, *, in_browser: bool) -> None:
        settings.RUN_ID = os.environ["BLACKJACK_RUN_ID"] = secrets.token_hex(16)
        link = origin + reverse("owner", args=[owner.new_link()])
        connection.close()
        if in_browser:
            self._say("\nKeep this window open while you play. If no browser opens, go to:")
            desktop.open_browser(link)
        else:
            self._say("\nOpen this one yourself, to be known as the site's owner:")
        self._say(f"{link}\nIt works once, for ten minutes. Send it to no one.")

    def _announce(self, origins: list[str], lan: bool) -> None:
        link, say = invite("/", origins[0]), self._say
        say(f"Blackjack is running at {origins[0]}/ (Ctrl-C stops it)")
        if link.reach == "anyone":
            say(f"Friends can open {link.url}")
        elif link.reach == "network":
            say(f"Friends on this network can open {link.url}")
            unlikely = {urlsplit(link.url).hostname, *network.virtual_addresses()}
            others = (
                o for o in origins if not is_loopback(o) and urlsplit(o).hostname not in unlikely
            )
            for origin in others:
                say(f"  or, if that fails, {origin}/")
        elif wifi.switch:
            say("Only this computer can open it, until you let friends in from a game's invite.")
        elif lan:
            say("This computer has no network address, so only it can open the site.")
        else:
            say(
                "Only this computer can open it. To let friends in, use --lan or --tunnel"
                " (make share or make online)."
            )
        if link.reach != "computer":
            say(_qr_code(link.url, in_colour=supports_color()))


def _listen(host: str, port: int | None) -> socket.socket:
    """Someone who double-clicked cannot choose another port, so they are given one."""
    try:
        return network.listen(host, USUAL_PORTS[0] if port is None else port)
    except network.PortInUse:
        free_to_move = port is None and connection.vendor == "sqlite" and not settings.PUBLIC_URL
        if not (free_to_move and desktop.someone_is_here()):
            raise
    if databases.is_in_use(Path(connection.settings_dict["NAME"])):
        raise CommandError(
            "Blackjack is already running. Its own window shows its address, which is usually "
            f"http://127.0.0.1:{USUAL_PORTS[0]}/. To start afresh, close that window first."
        )
    return network.listen_on_a_free_port(host, USUAL_PORTS)


def _qr_code(url: str, *, in_colour: bool) -> str:
    """Its blocks are the light squares, so they are drawn white on black, whatever the theme."""
    drawn = io.StringIO()
    segno.make(url, micro=False).terminal(drawn, compact=True, border=2)
    lines = drawn.getvalue().splitlines()
    return "\n".join(f"{WHITE_ON_BLACK}{line}{PLAIN}" if in_colour else line for line in lines)


def _answer_to(origins: list[str]) -> None:
    os.environ["BLACKJACK_LOCAL_URLS"] = ",".join(origins)  # for workers, which start afresh
    settings.LOCAL_URLS = origins
    _allow(origins)


def _go_public(url: str) -> None:
    """As if BLACKJACK_URL had been set, and the tunnel's end listed as a trusted proxy."""
    settings.PUBLIC_URL = os.environ["BLACKJACK_URL"] = url
    settings.TUNNELLED, os.environ["BLACKJACK_TUNNELLED"] = True, "1"
    settings.TRUSTED_PROXIES = [*settings.TRUSTED_PROXIES, "127.0.0.1"]
    os.environ["BLACKJACK_TRUSTED_PROXIES"] = ",".join(settings.TRUSTED_PROXIES)
    for name, value in settings.OVER_HTTPS.items():
        setattr(settings, name, value)
    _allow([url])


def _allow(origins: list[str]) -> None:
    settings.CSRF_TRUSTED_ORIGINS = [*settings.CSRF_TRUSTED_ORIGINS, *origins]
    hosts = [split_domain_port(urlsplit(origin).netloc)[0] for origin in origins]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
