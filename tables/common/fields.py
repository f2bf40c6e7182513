"""Fields that accept what people really type."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.utils import translation
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.models import Message
from tables.models.base import CHARACTER_BYTES, NAME_LENGTH
from tables.models.names import BLANK_LETTERS, characters, name_key
from tables.models.stored_words import BOT_NAME
from tables.words import Words
from tables.words.numbers import figure, units

_NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?P<whole>\d{1,3}(?:[, '’٬]\d{3})+|\d{1,2}(?:,\d\d)+,\d{3}|\d*)"
    r"(?:[.,٫](?P<part>\d*))?"
)
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def whole_number(text: str) -> int:
    """Read " 25 ", "$25", "1,000", "25.00" or any script's digits. Where the reader's decimal
    mark is a comma, the two marks change places. Raises ValidationError.
    static/js/table/amounts.js reads the same, and a test compares the two."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").lower()
    plain = "".join(
        c for c in plain.replace("r$", "") if unicodedata.category(c) not in ("Sc", "Cf")
    )
    plain = re.sub(f"({units()})$", "", plain.strip()).strip()
    if get_format("DECIMAL_SEPARATOR") == ",":
        plain = plain.translate(str.maketrans(".,", ",."))
    if not text.strip():
        raise ValidationError(_("Type an amount."))
    if len(plain) > 30:
        raise ValidationError(_("That is too long for an amount."))
    if "%" in plain:
        raise ValidationError(_("Type a number of chips, not a percentage."))
    found = _NUMBER.fullmatch(plain)
    if not found or not (found["whole"] or found["part"]):
        raise ValidationError(_("That is not a number."))
    # Half the world reads three decimals as thousands, so they must not pass as 1.
    if found["part"] and (int(found["part"]) or len(found["part"]) == 3):
        raise ValidationError(_("Use whole chips, with no decimal point."))
    return int(found["sign"] + (re.sub(r"\D", "", found["whole"]) or "0"))


def number_in(data: Mapping[str, Any], name: str, *, least: int = 0) -> int:
    """A number that a link or a hidden field carries. Nonsense counts as the least."""
    text = data.get(name, "")
    return max(int(text), least) if text.isdecimal() and len(text) < 16 else least


def one_line(text: str) -> str:
    """Text without control characters, or marks that would turn the page's own text around."""
    kept = (
        c
        for c in " ".join(unicodedata.normalize("NFC", text).split())
        if unicodedata.category(c) not in ("Cc", "Cs")
        and unicodedata.bidirectional(c) not in _DIRECTION_MARKS
    )
    line = " ".join("".join(kept).split())
    visible = any(unicodedata.category(c)[0] not in "MZ" and _shows(c) for c in line)
    return line if visible and name_key(line) else ""


def _shows(character: str) -> bool:
    return unicodedata.category(character) != "Cf" and character not in BLANK_LETTERS


class _MaxCharacters(MaxLengthValidator):
    def clean(self, x: Any) -> int:
        return len(characters(x))


class LineField(forms.CharField):
    """`max_length` counts what a reader sees. The input has no `maxlength`, with which a browser
    would count an emoji as up to 15, and cut pasted text short without a word."""

    default_error_messages = {
        "max_length": gettext_lazy(
            "This can have %(limit_value)d characters, and that has %(show_value)d."
        ),
        "piled_up": gettext_lazy(
            "One of those characters has too many accents or parts. Take some off."
        ),
    }

    def __init__(self, *, max_length: int, **options: Any) -> None:
        super().__init__(**options)
        self.validators += [_MaxCharacters(max_length)]

    def validate(self, value: str) -> None:
        super().validate(value)
        if any(len(character.encode()) > CHARACTER_BYTES for character in characters(value)):
            raise ValidationError(self.error_messages["piled_up"], code="piled_up")

    def to_python(self, value: Any) -> str:
        return one_line(str(value or ""))


class NameField(LineField):
    default_error_messages = {
        "required": gettext_lazy("Type a name, so that the others know who you are."),
        "max_length": gettext_lazy(
            "A name can have %(limit_value)d characters, and that has %(show_value)d."
        ),
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=NAME_LENGTH, **options)

    def validate(self, name: str) -> None:
        super().validate(name)
        if name_key(name).endswith(_bot_marks()):
            raise ValidationError(_("Only a bot can have a name that ends like that."))


@cache
def _bot_marks() -> tuple[str, ...]:
    marks = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            marks.append(name_key(BOT_NAME % {"name": ""}))
    return tuple(marks)


class ChatField(LineField):
    default_error_messages = {
        "required": gettext_lazy("Type something to say."),
        "max_length": gettext_lazy(
            "A line can have %(limit_value)d characters, and that has %(show_value)d."
        ),
    }

    def __init__(self) -> None:
        super().__init__(max_length=Message.LENGTH)


class WholeField(forms.Field):
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, lowest: int, highest: int, **options: Any) -> None:
        self.lowest, self.highest = lowest, highest
        super().__init__(**options)

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        span = {"lowest": figure(self.lowest), "highest": figure(self.highest)}
        try:
            number = whole_number(str(value))
        except ValidationError:
            raise ValidationError(
                _("That is not a whole number. Choose from %(lowest)s to %(highest)s."), params=span
            ) from None
        if not self.lowest <= number <= self.highest:
            raise ValidationError(
                _("That is out of range. Choose from %(lowest)s to %(highest)s."), params=span
            )
        return number


class PercentField(WholeField):
    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value)
        return super().to_python(re.sub(r"(?<=\d)\s*[%％٪]\s*$", "", text))


class SwitchField(forms.Field):
    """On, off, or not mentioned, which a checkbox could not say."""

    ANSWERS = {"on": True, "true": True, "yes": True, "1": True}
    ANSWERS |= {"off": False, "false": False, "no": False, "0": False}

    def __init__(self, *, label: Words, usual: Words) -> None:
        choices = [("", usual), ("on", gettext_lazy("On")), ("off", gettext_lazy("Off"))]
        distinct = [choice for choice in choices if not choice[0] or choice[1] != usual]
        super().__init__(label=label, required=False, widget=forms.Select(choices=distinct))

    def to_python(self, value: Any) -> bool | None:
        text = str(value or "").strip().lower()
        if text and text not in self.ANSWERS:
            raise ValidationError(_("Choose on or off."))
        return self.ANSWERS.get(text)
