"""Numbers as the active language writes them, by Django's formats."""

from functools import cache

from django.utils.formats import get_format
from django.utils.translation import get_language

from tables.phrases import pgettext


def punctuate(english: str) -> str:
    return english.translate(_marks(get_language()))


@cache
def _marks(language: str | None) -> dict[int, str]:
    return {
        ord(","): get_format("THOUSAND_SEPARATOR", language),
        ord("."): get_format("DECIMAL_SEPARATOR", language),
    }


def units() -> str:
    """A pattern for the word that someone may type after an amount."""
    own = pgettext("words typed after an amount, in lower case", "chips chip")
    return "|".join([*str(own).split(), "chips?"])
