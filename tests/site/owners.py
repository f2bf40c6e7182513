"""The owner of a site that was started at a terminal."""

from contextlib import contextmanager
from unittest.mock import patch

from django.test import override_settings

from tables.accounts import owner
from tables.common.refusals import Refusal
from tables.site import wifi

from ..visitors import browser_of


class FakeSwitch:
    """tests/commands/test_wifi.py tries the real one."""

    def __init__(self):
        self.origins, self.refusal = [], ""

    def open(self):
        if self.refusal:
            raise Refusal(self.refusal, code="no_network")
        self.origins = ["http://192.168.1.5:8000", "http://10.0.0.9:8000"]

    def close(self):
        self.origins = []


@contextmanager
def started_at_a_terminal():
    with override_settings(RUN_ID="this run"), patch.object(wifi, "switch", FakeSwitch()):
        yield wifi.switch


def owners_browser(person=None):
    browser = browser_of(person)
    browser.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    browser.get(f"/owner/{owner.new_link()}/")
    return browser
