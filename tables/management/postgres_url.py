"""Read a PostgreSQL address. The settings use this, so it must import no model."""

import re
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


def read(url: str, called: str) -> dict[str, Any]:
    config = _parsed(url, called)
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(f'{called} needs the driver: pip install ".[postgres]"')
    return config | {"OPTIONS": {"connect_timeout": 5} | config.get("OPTIONS", {})}


def _parsed(url: str, called: str) -> dict[str, Any]:
    # A password's / ? or # ends the host early, and leaves its @ further on.
    cut_short = re.match(r"[^/]*//[^/?#@]*:[^/?#@]*(?:[/#][^?]*|\?[^=]*)@", url)
    if url.startswith(("postgres://", "postgresql://")) and not cut_short:
        with suppress(ValueError):
            if config := environ.Env.db_url_config(url):
                return dict(config)
    raise ImproperlyConfigured(
        f"{called} must look like postgres://user:password@host/name. In a password, write "
        "/ as %2F, ? as %3F, # as %23 and % as %25"
    )
