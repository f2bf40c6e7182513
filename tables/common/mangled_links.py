"""A link that went through a chat app or a pair of hands still leads to its page."""

import re

import regex
from django.http import HttpRequest
from django.urls import is_valid_path

_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")  # mail adds these to wrap long words
_ADDRESS = re.compile(r"(?:/[a-z0-9]+(?:[-_.][a-z0-9]+)*)*", re.ASCII | re.IGNORECASE)


def link_meant(request: HttpRequest) -> str | None:
    """For an address that was not found: the same without whatever stuck to its end, or else in
    lower case. It asks the database nothing, so it tells no one which tables exist."""
    path = _UNSEEN.sub("", request.path)
    found = _ADDRESS.match(path)
    if not (address := found[0] if found else "") and regex.search(r"[\p{L}\p{N}]", path):
        return None  # it was never a link to the front page
    for meant in (address, address.lower()):
        for route in (meant, f"{meant}/"):
            if meant != request.path.removesuffix("/") and route and is_valid_path(route):
                query = request.META.get("QUERY_STRING")
                return f"{route}?{query}" if query else route
    return None
