"""A made-up language, in which every marked message is ⟦bracketed⟧."""

import json
import re
from functools import cache, lru_cache
from html.parser import HTMLParser

from django.utils.translation import trans_real

from .visitors import SPRITE

CODE = "eo"  # Django must know the code; its own catalogue is not used
SPOKEN = {"aria-label", "placeholder", "title", "alt", "hx-confirm"}
PREVIEWS = {"description", "og:title", "og:description"}
NOT_WORDS = re.compile(r"UTC|https?://\S+|\b[0-9a-f]{64}\b")


class MadeUp(trans_real.DjangoTranslation):
    def gettext(self, message):
        if re.fullmatch(r"([a-zA-Z][ ,:]*\b)+", message) and " j " in f" {message}":
            return "Y-m-d"  # a date's format
        return "⟦" + message.rpartition("\x04")[2] + "⟧"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def outside_brackets(text):
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return text


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.text, self.apart, self.skipping = "", [], None
        self.for_programs = []

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if attrs.get("translate") == "no" or tag == "script":
            self.skipping = self.skipping or tag
        self.apart += [attrs[name] for name in SPOKEN & attrs.keys()]
        if (attrs.get("name") or attrs.get("property")) in PREVIEWS:
            self.apart.append(attrs["content"])
        self.for_programs += [value or "" for name, value in attrs.items() if name not in SPOKEN]
        self.apart += json.loads(attrs.get("data-defaults", "{}")).values()

    def handle_endtag(self, tag):
        self.skipping = None if tag == self.skipping else self.skipping

    def handle_data(self, data):
        if self.skipping == "script":
            said = json.loads(data).items()
            self.apart += [words for key, words in said if key not in ("units", "language")]
        elif not self.skipping:
            self.text += f" {data}"


@lru_cache(maxsize=1)
def _read(html):
    reader = _Reader()
    reader.feed(SPRITE.sub("", html))
    return reader


@cache
def _in_a_sprite(svg):
    """Every page has the same ones, and they are most of its markup."""
    reader = _Reader()
    reader.feed(svg)
    return reader.for_programs


def unmarked(html):
    """The words in Latin letters that no catalogue could change."""
    reader = _read(html)
    left = " ".join(map(outside_brackets, [reader.text, *reader.apart]))
    return set(re.findall(r"[A-Za-z]{2,}", NOT_WORDS.sub("", left)))


def misspelt_numbers(html):
    """The language's decimal mark is a comma. People must get that, and programs must not."""
    reader = _read(html)
    values = set(reader.for_programs).union(*map(_in_a_sprite, SPRITE.findall(html)))
    text = NOT_WORDS.sub("", " ".join([reader.text, *reader.apart])).replace("every 1,000", "")
    localised = (v for v in values if re.fullmatch(r"-?\d+[,\xa0]\d+%?", v))
    return {*re.findall(r"\d+,\d{3}\b|\d+\.\d+", text), *localised}
