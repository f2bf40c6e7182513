"""Find the site's routes in its URLconf, and its links and forms on its pages."""

from dataclasses import dataclass, field
from functools import cache
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import Resolver404, URLResolver, get_resolver, resolve

from ..visitors import SPRITE


def routes(patterns=None, prefix=""):
    """All but the admin's."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(entry, URLResolver):
            yield f"{prefix}{entry.pattern}"
        elif entry.app_name != "admin":
            yield from routes(entry.url_patterns, f"{prefix}{entry.pattern}")


@dataclass
class Form:
    """A link counts as a form too, whose fields are its query."""

    method: str
    url: str
    values: dict[str, str] = field(default_factory=dict)  # what it sends if it is left as it is
    typed: set[str] = field(default_factory=set)
    chosen: set[str] = field(default_factory=set)  # from a list, or by ticking
    buttons: dict[str, str] = field(default_factory=dict)
    has_a_button: bool = False

    @property
    def path(self):
        return urlsplit(self.url).path

    @property
    def match(self):
        return _resolved(self.path)


@cache
def _resolved(path):
    try:
        return resolve(path)
    except Resolver404:  # a static file
        return None


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.url = response.wsgi_request.get_full_path()
        self.links, self.forms = [], []
        self._named, self._controls, self._form, self._select = {}, [], None, None
        if response.get("Content-Type", "").startswith("text/html"):
            self.feed(SPRITE.sub("", response.text))
        for owner, tag, attrs in self._controls:
            if form := self._named.get(attrs.get("form"), owner):
                _add(form, tag, attrs)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        if tag == "form":
            method = attrs.get("method", "get").lower()
            self._form = Form(method, urljoin(self.url, attrs.get("action", "")))
            self.forms.append(self._form)
            self._named[attrs.get("id", "")] = self._form
        elif tag == "select":
            self._select = attrs
        elif tag == "option":
            self._controls.append((self._form, tag, self._select | attrs))
        elif tag in ("input", "textarea", "button"):
            self._controls.append((self._form, tag, attrs))
        elif address := attrs.get("hx-get") or attrs.get("href"):
            link = urlsplit(urljoin(self.url, address))
            if link.netloc in ("", "testserver"):
                self.links.append(Form("get", link.path, dict(parse_qsl(link.query))))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


def _add(form, tag, attrs):
    name, value, kind = attrs.get("name"), attrs.get("value", ""), attrs.get("type")
    form.has_a_button |= tag == "button" or kind == "submit"
    if not name:
        return
    if tag == "button" or kind == "submit":
        form.buttons.setdefault(name, value)
    elif tag == "option" or kind in ("radio", "checkbox"):
        form.chosen.add(name)
        if {"selected", "checked"} & set(attrs) or (tag == "option" and name not in form.values):
            form.values[name] = attrs.get("value", "on")
    else:
        form.values[name] = value
        if kind != "hidden":
            form.typed.add(name)


def crawl(browser, start, visited):
    """The links and forms that can be reached from `start`, on routes not yet `visited`."""
    waiting = [Form("get", start)]
    while waiting:
        link = waiting.pop(0)
        yield link  # before it is opened, since some links work only once
        page = Page(browser.get(link.url, link.values, follow=True))
        yield from (form for form in page.forms if form.has_a_button)
        for found in page.links:
            if found.match and (key := (found.match.route, *found.values)) not in visited:
                visited.add(key)
                waiting.append(found)
