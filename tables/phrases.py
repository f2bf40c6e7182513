"""Text as data: a message and its values, put into the reader's language only when it is shown.

The markers have gettext's names, so that `makemessages` finds them. None needs Django."""

from collections.abc import Callable
from gettext import NullTranslations
from typing import Any

_catalogue: Any = NullTranslations()
_punctuate: Callable[[str], str] = str


def translate_with(catalogue: object) -> None:
    global _catalogue
    _catalogue = catalogue


def punctuate_with(function: Callable[[str], str]) -> None:
    global _punctuate
    _punctuate = function


class Phrase(str):
    """As a value it is English, which files and programs rely on. `str()`, a template or an
    f-string gives it in the active language."""

    lookup: tuple[Any, ...]  # the name of a gettext function, and its arguments
    values: dict[str, object]

    def __str__(self) -> str:
        function, *arguments = self.lookup
        words: str = getattr(_catalogue, function)(*arguments)
        return words % self.values if self.values else words


class Figure(Phrase):
    """A number such as "1,007.50", which is shown with the active language's separators."""

    def __str__(self) -> str:
        return _punctuate(english(self))


def figure(number: float, form: str = ",") -> Figure:
    return Figure(format(number, form).replace("-", "−"))


def percent(number: float, form: str = ".0f") -> Phrase:
    return pgettext("a percentage", "%(number)s%%", number=figure(number, form))


def english(value: Any) -> Any:
    return str.__str__(value) if isinstance(value, Phrase) else value


def _phrase(text: str, lookup: tuple[Any, ...], values: dict[str, object]) -> Phrase:
    if values:
        text %= {name: english(value) for name, value in values.items()}
    phrase = Phrase(text)
    phrase.lookup, phrase.values = lookup, values
    return phrase


def _(message: str, /, **values: object) -> Phrase:
    return _phrase(message, ("gettext", message), values)


def pgettext(context: str, message: str, /, **values: object) -> Phrase:
    return _phrase(message, ("pgettext", context, message), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> Phrase:
    lookup = "ngettext", one, many, count
    return _phrase(one if count == 1 else many, lookup, {"count": figure(count), **values})
