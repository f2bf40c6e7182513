import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError


@contextmanager
def opened(name: str) -> Iterator[Any]:
    """A file's bytes, or standard input's for "-"."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            yield file
    except BrokenPipeError:  # that is our own output
        raise
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def read(name: str, most_megabytes: int) -> bytes:
    limit = most_megabytes * 2**20
    with opened(name) as file:
        data: bytes = file.read(limit + 1)
    if len(data) > limit:
        raise CommandError(f"{name} is too large. The limit is {most_megabytes} MB.")
    return data
