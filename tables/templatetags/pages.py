"""Tags for any page. They are built in to every template."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.defaultfilters import date, floatformat
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import (
    get_language,
    get_supported_language_variant,
    pgettext,
)
from django.utils.translation import gettext as _

from tables.accounts.identity import origin
from tables.chances.verdicts import POINT
from tables.coach.match_advice import estimate, points
from tables.common.html_cache import kept_by_language
from tables.common.slots import ONCE_SLOT, once
from tables.models.names import isolated
from tables.play.game import FORMATS
from tables.words import Words
from tables.words.numbers import percent, units
from tables.words.scripts import WORDS

register = template.Library()
register.simple_tag(once)
register.filter(points)


@register.simple_tag
def once_slot() -> SafeString:
    """As `once`, in a region, which must not vary. A full page or a script fills it."""
    return ONCE_SLOT


@register.simple_tag
@kept_by_language(32)
def script_words() -> SafeString:
    words = {name: str(phrase) for name, phrase in WORDS.items()}
    return json_script(
        words | {"decimalMark": get_format("DECIMAL_SEPARATOR"), "units": units()}, "words"
    )


def _plain_language() -> str:
    """As the switch lists it: "es" for "es-mx"."""
    return get_supported_language_variant(get_language() or settings.LANGUAGE_CODE)


@register.inclusion_tag("parts/languages.html", takes_context=True)
def language_switch(context: template.Context) -> dict[str, object]:
    request = context.get("request")  # an error page has none, and goes back by its Referer
    return {
        "back": request and request.get_full_path(),
        "languages": settings.LANGUAGES,
        "current": _plain_language(),
    }


@register.filter(expects_localtime=True)
def moment(when: datetime, form: str) -> str:
    """As `date`. On a first visit the browser has not yet said where it is, so UTC is named."""
    zone = " UTC" if timezone.get_current_timezone_name() == "UTC" else ""
    return date(when, str(form)) + zone


@register.filter
def format_title(name: str) -> Words:
    return FORMATS[name].title


@register.filter
def chance(share: float) -> str:
    """In a finished match, where exactly 0 or 1 is a result."""
    return percent(100 * share) if share in (0, 1) else estimate(share)


@register.filter
def signed_points(count: int) -> str:
    return ("+" if count > 0 else "−" if count else "") + points(abs(count) * POINT)


@register.filter
def listed(names: Sequence[Words]) -> str:
    *most, last = map(isolated, names)
    return _("%(one)s and %(other)s") % {"one": ", ".join(most), "other": last} if most else last


@register.filter
def get(mapping: Mapping[str, object], key: str) -> object:
    return mapping[key]


@register.filter
def sentence(words: str) -> str:
    return pgettext("a full stop", "%(sentence)s.") % {"sentence": words}


@register.filter
def sentences(lines: list[str]) -> str:
    return " ".join(str(sentence(line)) for line in lines)


@register.filter
def mid_sentence(name: str) -> str:
    """A button's name. Other languages quote it, since their nouns may need their capitals."""
    return name.lower() if _plain_language() == "en" else name


@register.filter
def in_seconds(milliseconds: int) -> str:
    return floatformat(milliseconds / 1000, 1)


@register.simple_tag
def public_origin(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or origin(request)
