"""Small helpers for speaking ASGI."""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from django.http import HttpRequest, parse_cookie

from tables.words import Words
from tables.words.locales import language_for

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[MutableMapping[str, Any]]]
Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


class Refused(Exception):
    """The router answers with this status and text."""

    def __init__(self, status: int, text: Words, code: str = "") -> None:
        self.status, self.text, self.code = status, text, code

    async def reply(self, send: Send) -> None:
        headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
        headers += [(b"x-refusal", self.code.encode())] if self.code else []
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": f"{self.text}\n".encode()})


def header(scope: Scope, name: bytes) -> str:
    return "; ".join(value.decode("latin1") for key, value in scope["headers"] if key == name)


def address(scope: Scope) -> str:
    return str((scope.get("client") or [""])[0])


def language(scope: Scope) -> str:
    """As a page's would be chosen."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return language_for(request)
