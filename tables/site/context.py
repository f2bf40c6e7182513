from contextlib import suppress
from functools import cached_property

from django.db import Error
from django.http import HttpRequest

from tables.accounts.owner import is_owner
from tables.models import SiteProfile

from . import wifi


class ThisSite:
    """For any template. It reads nothing until asked, so the reply to a move costs no query."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    @cached_property
    def profile(self) -> SiteProfile:
        with suppress(Error):  # a page that needs no database must not fail for want of a name
            return SiteProfile.current()
        return SiteProfile()

    @property
    def is_mine(self) -> bool:
        return is_owner(self.request.COOKIES)

    @property
    def wifi(self) -> wifi.Switch | None:
        return wifi.switch

    @property
    def can_let_in(self) -> bool:
        return bool(self.wifi) and self.is_mine


def this_site(request: HttpRequest) -> dict[str, ThisSite]:
    return {"this_site": ThisSite(request)}
