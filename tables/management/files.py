import sys
from pathlib import Path

from django.core.management import CommandError


def read(name: str, most_megabytes: int) -> bytes:
    """A file's bytes, or standard input's for "-"."""
    limit = most_megabytes * 2**20
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > limit:
        raise CommandError(f"{name} is too large. The limit is {most_megabytes} MB.")
    return data
