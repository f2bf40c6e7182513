import os
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.commands import runserver
from django.db import DatabaseError
from django.utils import autoreload


class Command(runserver.Command):
    help = "Serve the site as `serve` does, and restart when the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        try:
            call_command("serve", host=self.addr, port=int(self.port), no_browser=True)
        except (CommandError, DatabaseError) as error:
            self.stderr.write(str(error).replace("with --port", "as in: runserver 8001"))
            os._exit(1)  # sys.exit() would end only the reloader's thread
