import ipaddress
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings


class Invite(NamedTuple):
    url: str
    reach: str  # "anyone", "network" or "computer"

    @property
    def path(self) -> str:
        return urlsplit(self.url).path


def is_loopback(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def invite(path: str, seen_at: str) -> Invite:
    """The widest-reaching link to `path`, for a browser that reached us at `seen_at`."""
    if settings.PUBLIC_URL and not is_loopback(settings.PUBLIC_URL):
        return Invite(settings.PUBLIC_URL + path, "anyone")
    for origin in (seen_at, *settings.LOCAL_URLS):
        if not is_loopback(origin):
            return Invite(origin + path, "network")
    return Invite((settings.PUBLIC_URL or seen_at) + path, "computer")
