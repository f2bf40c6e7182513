"""Numbers as the reader's language writes them, by Django's formats."""

from functools import cache

from django.utils.formats import get_format
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from tables.engine.money import CHIP


def figure(number: float, form: str = ",") -> str:
    return format(number, form).translate(_marks(get_language()))


def percent(number: float, form: str = ".0f") -> str:
    return pgettext("a percentage", "%(number)s%%") % {"number": figure(number, form)}


def show(amount: int) -> str:
    """Hundredths of a chip, as "1,000" or "7.50"."""
    whole, part = divmod(abs(amount), CHIP)
    english = f"{'-' * (amount < 0)}{whole:,}" + (f".{part:02}" if part else "")
    return english.translate(_marks(get_language()))


def signed(amount: int) -> str:
    return "+" * (amount > 0) + show(amount)


@cache
def _marks(language: str | None) -> dict[int, str]:
    return {
        ord(","): get_format("THOUSAND_SEPARATOR", language),
        ord("."): get_format("DECIMAL_SEPARATOR", language),
        ord("-"): "−",
    }


def units() -> str:
    """A pattern for the word that someone may type after an amount."""
    own = pgettext("words typed after an amount, in lower case", "chips chip")
    return "|".join([*own.split(), "chips?"])


def odds(ratio: str) -> str:
    won, risked = ratio.split(":")
    return _("%(won)s to %(risked)s") % {"won": won, "risked": risked}


def seconds(count: int) -> str:
    return ngettext("%(count)s second", "%(count)s seconds", count) % {"count": figure(count)}


def minutes(count: int) -> str:
    return ngettext("%(count)s minute", "%(count)s minutes", count) % {"count": figure(count)}
