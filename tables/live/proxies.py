"""Who is really calling, and whether by HTTPS, when a proxy or a tunnel is in front."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from typing import Any, cast

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from .asgi import App, Receive, Scope, Send, address

LOOPBACK = ["127.0.0.0/8", "::1"]


def behind_a_proxy(app: App) -> App:
    # A site with a public address is called from this computer only by its own proxy.
    assumed = bool(settings.PUBLIC_URL) and not settings.TRUSTED_PROXIES
    trusted = LOOPBACK if assumed else settings.TRUSTED_PROXIES

    async def forwarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope["client"] = _plain(address(scope)) or scope["proxy"], 0
        await app(scope, receive, send)

    believe_headers = cast(App, ProxyHeadersMiddleware(cast(Any, forwarded), trusted))

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope["proxy"] = _plain(address(scope))
            scope["client"] = scope["proxy"], 0
            # Only a proxy that the operator listed may say that a request came over plain HTTP.
            if settings.PUBLIC_URL.startswith("https:"):
                scope["scheme"] = "https"
            if assumed:
                scope["headers"] = [h for h in scope["headers"] if h[0] != b"x-forwarded-proto"]
        await believe_headers(scope, receive, send)

    return application


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    """Empty if it is no address. A socket on :: names an IPv4 client as ::ffff:1.2.3.4."""
    try:
        parsed = ip_address(text.partition("%")[0])
    except ValueError:
        return ""
    return str(parsed.ipv4_mapped or parsed if isinstance(parsed, IPv6Address) else parsed)
