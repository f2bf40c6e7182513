"""When two names are the same name, and how one is shown."""

import unicodedata
from collections.abc import Container, Iterable
from itertools import count

import regex

from tables.words import Words

from .base import NAME_LENGTH

BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_BLANK = regex.compile(f"[{BLANK_LETTERS}]")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\ufff9-\ufffc]")


def characters(text: str) -> list[str]:
    """As a reader sees them: a letter with its accents is one, and so is a flag."""
    return regex.findall(r"\X", text)


def cut_to_fit(name: str) -> str:
    return "".join(characters(name)[:NAME_LENGTH])


def name_key(name: str) -> str:
    """For comparing only: the name itself keeps the joiners that emoji and some scripts need."""
    seen = _UNSEEN.sub("", _BLANK.sub(" ", name))
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().split())


def numbered(name: str, number: int) -> str:
    """A second Sam is "Sam (2)"."""
    return f"{name} ({number})" if number > 1 else name


def first_free(name: str, taken: Container[str]) -> int:
    """The number for this name. `taken` holds keys."""
    return next(number for number in count(1) if name_key(numbered(name, number)) not in taken)


def without_number(label: str) -> str:
    return regex.sub(r" \(\d+\)$", "", label)


def answering_to(name: str, labels: Iterable[str]) -> str | None:
    """Which of these is meant. "Sam (2)" answers to "Sam", if no plain Sam does."""
    wanted = name_key(name)
    exact_first = sorted(labels, key=lambda label: name_key(label) != wanted)
    for label in exact_first:
        if wanted in (name_key(label), name_key(without_number(label))):
            return label
    return None


def isolated(name: Words) -> str:
    """Fence off a right-to-left name, which would reorder the sentence around it."""
    rtl = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in str(name))
    return f"\u2068{name}\u2069" if rtl else str(name)
