"""A region is a named piece of the table page, rendered once for each value of its data."""

import hashlib
from collections.abc import Hashable
from typing import NamedTuple

from django.template import Context, Engine
from django.utils.translation import get_language

from tables.common.html_cache import kept


class Region(NamedTuple):
    id: str
    signature: str
    html: str


def region(name: str, data: Hashable, token: str = "", template: str = "") -> Region:
    return region_in(get_language(), token, name, data, template)


@kept(8192)
def region_in(
    language: str | None, token: str, name: str, data: Hashable, template: str = ""
) -> Region:
    """For a caller that draws many, since asking for the language costs more than this does."""
    return wrapped(name, "" if data is None else rendered(template or name, it=data, token=token))


def rendered(template: str, **values: object) -> str:
    context = Context(values, use_l10n=False, use_tz=False)
    html = Engine.get_default().get_template(f"room/{template}.html").render(context)
    return " ".join(filter(None, map(str.strip, html.split("\n"))))  # an event's data is one line


def wrapped(name: str, inner: str, classes: str = "") -> Region:
    signature = hashlib.blake2s(f"{name} {classes} {inner}".encode(), digest_size=6).hexdigest()
    attributes = f'id="{name}" class="{classes or name}" data-sig="{signature}" hx-swap-oob="true"'
    gap = " " if inner else ""  # where a stream may cut it. An empty one must match `:empty`
    return Region(name, signature, f"<div {attributes}>{gap}{inner}</div>")
