"""Which language a reader gets, and which country's way of writing numbers."""

import re
from functools import cache
from importlib.util import find_spec

from django.http import HttpRequest
from django.utils.formats import get_format
from django.utils.translation import get_language_from_request, to_locale
from django.utils.translation.trans_real import parse_accept_lang_header


def language_for(request: HttpRequest) -> str:
    """Such as "es", or "es-mx" for a country that writes numbers its own way. The switch chooses
    only the language, so the country always comes from the browser."""
    language = get_language_from_request(request)
    for asked, weight in parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", "")):
        if weight and (with_country := re.match(rf"{language}-[a-z]{{2}}\b", asked)):
            return with_country[0] if _has_its_own_marks(with_country[0], language) else language
    return language


@cache
def _has_its_own_marks(with_country: str, language: str) -> bool:
    """The others share the plain language's cached pages."""
    return bool(find_spec(f"django.conf.locale.{to_locale(with_country)}")) and any(
        get_format(mark, with_country) != get_format(mark, language)
        for mark in ("DECIMAL_SEPARATOR", "THOUSAND_SEPARATOR")
    )
