"""`blackjack` and `manage.py`: Django's command line, which serves when given no command."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

OFFLINE = {"replay", "odds", "indices", "simulate", "verify"}
HELP = {"-h", "--help", "--version"}


def main() -> None:
    program, *args = sys.argv
    if not args or (args[0].startswith("-") and args[0] not in HELP):
        args.insert(0, "serve")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the solver must leave cores for play
    if args[0] in OFFLINE:
        # With a key given, the settings never touch the data directory.
        os.environ["BLACKJACK_SECRET_KEY"] = "unused"
        os.environ["DATABASE_URL"] = ""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console cannot show every character
    try:
        settings.INSTALLED_APPS  # noqa: B018 (loads the settings, to report their errors briefly)
        execute_from_command_line([program, *args])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in args:
            raise
        where = settings.DATABASES["default"]["NAME"]
        sys.exit(f"Cannot use the database {where}: {str(error).splitlines()[0]}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # as after `| head`
