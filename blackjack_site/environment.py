"""Read the operator's settings. A bad one stops the program with one line that names it."""

import io
import ipaddress
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from tzlocal import get_localzone_name

from tables.management import postgres_url

env = environ.Env()


def read_settings_file() -> None:
    """Read as it stands, with no shell to make something of a & or a $."""
    if name := os.environ.get("BLACKJACK_ENV_FILE"):
        try:
            env.read_env(io.StringIO(Path(name).read_text(encoding="utf-8-sig")))
        except (OSError, ValueError) as error:
            raise ImproperlyConfigured(f"Cannot read BLACKJACK_ENV_FILE: {error}") from None


def data_dir() -> Path:
    chosen = os.environ.get("BLACKJACK_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("blackjack", False)


def secret_key(directory: Path) -> str:
    if key := os.environ.get("BLACKJACK_SECRET_KEY"):
        return key
    path = directory / "secret_key"
    try:
        if not path.exists() or not path.read_text().strip():
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep a secret key in the data directory {directory} ({error.strerror}). "
            "Set BLACKJACK_DATA_DIR to a folder that you can write to."
        ) from None


def public_url() -> str:
    """BLACKJACK_URL as a browser writes an origin, or "" if it is not set."""
    text = os.environ.get("BLACKJACK_URL", "").strip().lower()
    if not text:
        return ""
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        default_port = {"http": 80, "https": 443}[url.scheme]
        if url.hostname and not url.path.strip("/") and not url.username:
            host = url.netloc.rpartition(":")[0] if url.port == default_port else url.netloc
            return f"{url.scheme}://{host.encode('idna').decode()}"
    except (KeyError, ValueError):
        pass
    raise ImproperlyConfigured(
        f"BLACKJACK_URL must be an address with no path, such as https://cards.example, not {text}"
    )


def trusted_proxies() -> list[str]:
    listed = os.environ.get("BLACKJACK_TRUSTED_PROXIES", "").replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(entry, strict=False)) for entry in listed]
    except ValueError as error:
        raise ImproperlyConfigured(f"BLACKJACK_TRUSTED_PROXIES: {error}") from None


def address_allowance() -> int:
    text = os.environ.get("BLACKJACK_ADDRESS_ALLOWANCE", "").strip() or "1"
    if not text.isdecimal() or not 1 <= int(text[:9]) <= 10_000:
        raise ImproperlyConfigured("BLACKJACK_ADDRESS_ALLOWANCE must be from 1 to 10000")
    return int(text)


def daily_backups() -> int:
    text = os.environ.get("BLACKJACK_DAILY_BACKUPS", "").strip() or "7"
    if not text.isdecimal() or int(text[:9]) > 365:
        raise ImproperlyConfigured("BLACKJACK_DAILY_BACKUPS must be from 0 to 365")
    return int(text)


def time_zone() -> str:
    """The operator's, in which a daily challenge's day begins."""
    try:
        chosen = os.environ.get("BLACKJACK_TIME_ZONE", "").strip()
        return ZoneInfo(chosen).key if chosen else _this_computers_zone()
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            "BLACKJACK_TIME_ZONE must be a name such as Europe/Berlin"
        ) from None


def _this_computers_zone() -> str:
    with suppress(KeyError, ValueError, OSError):  # a container may have none that has a name
        return ZoneInfo(get_localzone_name() or "UTC").key
    return "UTC"


def database(directory: Path) -> dict[str, Any]:
    lasting = {"CONN_MAX_AGE": None}
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        options = {
            # A deferred transaction that reads and then writes fails if another wrote first.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
        name = directory / "blackjack.sqlite3"
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": options, **lasting}
    return {**postgres_url.read(url, "DATABASE_URL"), **lasting, "CONN_HEALTH_CHECKS": True}
