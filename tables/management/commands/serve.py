import os
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from uvicorn.supervisors import Multiprocess

from tables.coach.solutions import PATIENCE, solver
from tables.management import network, preparation
from tables.present.invites import invite


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let this network's devices join")
        parser.add_argument("--workers", type=int, default=1, help="processes; needs PostgreSQL")

    def handle(self, *, host: str | None, port: int, lan: bool, workers: int, **_: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError("Several workers need PostgreSQL: set DATABASE_URL, or use one.")
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        network.allow_many_connections()
        with network.listen(host, port) as listener:
            origins = network.origins(host, listener.getsockname()[1], lan=lan)
            _answer_to(origins)
            preparation.migrate()
            if workers == 1:
                solver.prepare_presets()  # meanwhile, on another core
            preparation.collect_static()
            connection.close()
            config = uvicorn.Config(
                "blackjack_site.asgi:application",
                workers=workers,
                lifespan="on",
                ws="none",
                log_config=None,
                access_log=False,  # a table's address is its secret
                proxy_headers=False,  # the router decides whom to trust
                server_header=False,
                timeout_keep_alive=30,
                timeout_graceful_shutdown=1,
            )
            if workers == 1:
                config.load()
                solver.prepare_presets(PATIENCE)
                connection.close()
            self._announce(origins[0], lan)
            with suppress(KeyboardInterrupt):
                if workers == 1:
                    uvicorn.Server(config).run([listener])
                else:
                    Multiprocess(config, sockets=[listener]).run()

    def _announce(self, own: str, lan: bool) -> None:
        link = invite("/", own)
        say = self.stdout.write
        say(f"Blackjack is running at {own}/ (Ctrl-C stops it)")
        if link.reach != "computer":
            say(f"Friends {'on this network ' * (link.reach == 'network')}can open {link.url}")
            segno.make(link.url, micro=False).terminal(self.stdout._out, compact=True, border=2)
        elif lan:
            say("This computer has no network address, so only it can open the site.")
        else:
            say("Only this computer can open it. To let friends in, use --lan (make share).")
        self.stdout.flush()


def _answer_to(origins: list[str]) -> None:
    os.environ["BLACKJACK_LOCAL_URLS"] = ",".join(origins)  # for workers, which start afresh
    settings.LOCAL_URLS = origins
    settings.CSRF_TRUSTED_ORIGINS = [*settings.CSRF_TRUSTED_ORIGINS, *origins]
    hosts = [urlsplit(origin).netloc.rpartition(":")[0] for origin in origins]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
