"""A region is the same for everyone who sees it. It leaves slots for what differs, and a full page
or a script fills them."""

import secrets

from django.utils.html import format_html
from django.utils.safestring import SafeString

_ONCE = '<input type="hidden" name="once" value="{}">'
ONCE_SLOT = format_html(_ONCE, "")
CSRF_SLOT = "<!--csrf-->"


def once() -> SafeString:
    """Makes a form act once, however often it is posted. See accounts/repeats.py."""
    return format_html(_ONCE, secrets.token_hex(16))
