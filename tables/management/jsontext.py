"""Read JSON as any system saves it, a value at a time."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from tables.engine.errors import RecordError

_VISIBLE = re.compile(r"[^\s\ufeff\x1a]")  # joined files hold a byte-order mark in mid-text
_DECODER = json.JSONDecoder()


class Reader:
    """Holds at most twice `longest` characters, however long the file is."""

    def __init__(self, file: "io.BufferedReader[Any]", longest: int) -> None:
        # Only keys that we ignore can hold anything but ASCII, so a legacy code page does no harm.
        self.file = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
        self.longest, self.text, self.at, self.line = longest, "", 0, 1

    def _move_to(self, place: int) -> None:
        self.line += self.text.count("\n", self.at, place)
        self.at = place
        if len(self.text) - place <= self.longest and (more := self.file.read(self.longest + 1)):
            self.text, self.at = self.text[place:] + more, 0

    def peek(self) -> str:
        """The next character that shows, or "" at the end."""
        while not (found := _VISIBLE.search(self.text, self.at)):
            self._move_to(len(self.text))
            if self.at == len(self.text):
                return ""
        self._move_to(found.start())
        return found[0]

    def skip(self, character: str) -> bool:
        if there := self.peek() == character:
            self._move_to(self.at + 1)
        return there

    def value(self) -> Any:
        self.peek()
        too_long = RecordError(
            f"line {self.line}: the limit is {self.longest:,} characters a record"
        )
        try:
            value, end = _DECODER.raw_decode(self.text, self.at)
        except json.JSONDecodeError as error:
            reached = len(self.text) if error.msg.startswith("Unterminated") else error.pos
            invalid = RecordError(f"line {self.line}: not valid JSON ({error.msg.lower()})")
            raise (too_long if reached - self.at > self.longest else invalid) from None
        except (RecursionError, ValueError):
            raise RecordError(
                f"line {self.line}: nested too deeply, or a number too long"
            ) from None
        if end - self.at > self.longest:
            raise too_long
        self._move_to(end)
        return value

    def records(self) -> Iterator[tuple[int, Any]]:
        """Each value, or each member of an array, with the line on which that starts."""
        while self.peek():
            line = self.line
            if not self.skip("["):
                yield line, self.value()
                continue
            yield line, [] if self.peek() == "]" else self.value()
            while self.skip(","):
                yield line, self.value()
            if not self.skip("]"):
                raise RecordError(f"line {self.line}: not valid JSON (expecting ',' delimiter)")


def values(data: bytes) -> Iterator[tuple[int, Any]]:
    """Each JSON value in a file, with the line on which it starts."""
    reader = Reader(io.BufferedReader(io.BytesIO(data)), len(data))
    while reader.peek():
        yield reader.line, reader.value()
