"""Read the operator's settings. A bad one stops the program with one line that names it."""

import io
import ipaddress
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream
from platformdirs import user_data_path
from tzlocal import get_localzone_name

from tables.management import postgres_url

env = environ.Env()

SYSTEM_ZONES = Path("/usr/share/zoneinfo")  # Django refuses a zone that this folder lacks


def read_settings_file() -> None:
    """Read as it stands, with no shell to make something of a & or a $."""
    if name := os.environ.get("BLACKJACK_ENV_FILE"):
        try:
            for key, value in dict(_settings_in(Path(name).expanduser().read_bytes())).items():
                os.environ.setdefault(key, value)
        except (OSError, ValueError) as error:
            raise ImproperlyConfigured(f"Cannot read BLACKJACK_ENV_FILE: {error}") from None


def _settings_in(file: bytes) -> Iterator[tuple[str, str]]:
    text = file.decode(json.detect_encoding(file), "surrogateescape")
    for entry in parse_stream(io.StringIO(text, newline=None)):
        if entry.key and entry.value is not None and entry.key.isidentifier():
            yield entry.key, entry.value
        elif entry.key or entry.error:
            # An entry starts with the blank lines before it. It is not quoted: it may be a secret.
            blank = entry.original.string.removesuffix(entry.original.string.lstrip())
            line = entry.original.line + blank.count("\n")
            raise ValueError(f"line {line} must be NAME=value, with any quotes closed")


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
    if chosen := os.environ.get("BLACKJACK_TIME_ZONE", "").strip():
        return _system_name(chosen)
    # A container may have no zone that has a name.
    with suppress(ImproperlyConfigured, KeyError, ValueError, OSError):
        return _system_name(get_localzone_name() or "UTC")
    return "UTC"


def _system_name(zone: str) -> str:
    """What this system calls a zone. Many have dropped the old names, such as US/Eastern."""
    names = _names_of(zone)
    if not names:
        raise ImproperlyConfigured("BLACKJACK_TIME_ZONE must be a name such as Europe/Berlin")
    for name in names:
        if (SYSTEM_ZONES / name).exists() or not SYSTEM_ZONES.exists():
            return name
    raise ImproperlyConfigured(
        f"BLACKJACK_TIME_ZONE: this system does not know {names[0]}. Update its tzdata package."
    )


def _names_of(zone: str) -> list[str]:
    """Its own name, spelt properly, and then the others that the tz database has for it."""
    main_name = {}
    for line in files("tzdata").joinpath("zoneinfo/tzdata.zi").read_text("utf-8").splitlines():
        match line.split():
            case ["Z", name, *_]:
                main_name[name] = name
            case ["L", target, name]:
                main_name[name] = target
    own = [name for name in main_name if name.lower() == zone.lower().replace(" ", "_")]
    return own and own + [name for name, main in main_name.items() if main == main_name[own[0]]]


def database(directory: Path) -> dict[str, Any]:
    lasting = {"CONN_MAX_AGE": None}
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        options = {
            # A deferred transaction that reads and then writes fails if another wrote first.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # Without secure_delete, a deleted name would stay readable in the file's free pages.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA secure_delete=ON",
        }
        name = directory / "blackjack.sqlite3"
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": options, **lasting}
    return {**postgres_url.read(url, "DATABASE_URL"), **lasting, "CONN_HEALTH_CHECKS": True}
