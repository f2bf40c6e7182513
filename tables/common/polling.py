"""A page that polls sends the signature of what it shows, and gets a 204 while that is current."""

import hashlib

from django.http import HttpRequest

from .routing import from_htmx


def signature_of(shown: object) -> str:
    return hashlib.blake2s(repr(shown).encode(), digest_size=5).hexdigest()


def already_shows(request: HttpRequest, signature: str) -> bool:
    return from_htmx(request) and request.GET.get("have") == signature
