"""Read JSON as any system saves it."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from tables.engine.errors import RecordError

_VISIBLE = re.compile(r"[^\s\ufeff\x1a]")  # joined files hold a byte-order mark in mid-text


def decoded(data: bytes) -> str:
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else json.detect_encoding(data)
    # Only keys that we ignore can hold anything but ASCII, so a legacy code page does no harm.
    return data.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def values(data: bytes) -> Iterator[tuple[int, Any]]:
    """Each JSON value in a file, with the line on which it starts."""
    text, decoder = decoded(data), json.JSONDecoder()
    line, start, end = 1, 0, 0
    while found := _VISIBLE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise RecordError(f"line {line}: not valid JSON ({error.msg.lower()})") from None
        except (RecursionError, ValueError):
            raise RecordError(f"line {line}: nested too deeply, or a number too long") from None
        yield line, value
