"""Use the site as a person does: by the words on its controls."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import expect, sync_playwright

from tables.accounts.selectors import COOKIE
from tables.models import Table
from tables.play.services.changes import table_changed

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
# What the browser and htmx log for a request that gets no answer.
NO_NETWORK = r"net::ERR_|^htmx:(afterRequest|sendError)"
# Leaving a page ends its requests, and htmx logs each as an error.
LEAVING = """for (const name of ["beforeunload", "pagehide"]) addEventListener(name, () => {
  const { error } = console;
  console.error = (words) => /^htmx:(afterRequest|send(Abort|Error))$/.test(words) || error(words);
})"""
# On a busy machine a reply may take longer than htmx waits, above all one that a test holds back.
PATIENT = 'addEventListener("htmx:beforeSend", ({ detail }) => (detail.xhr.timeout = 0))'
expect.set_options(timeout=30_000)


def find_chromium():
    lightest = "chromium-headless-shell"  # which takes half the processor time
    chosen = os.environ.get("CHROMIUM", "")
    names = (chosen, lightest, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-quic", "--disable-gpu"]
        )
        yield browser
        browser.close()


class Browsers:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.contexts, self.errors, self.excused = [], [], []

    def open(self, path="/", *, key=None, before=None, **options):
        context = self.browser.new_context(base_url=self.url, **DESKTOP | options)
        context.add_init_script(f"{LEAVING}; {PATIENT}")
        context.on("console", self._note)
        context.on("weberror", self._note_uncaught)
        self.contexts.append(context)
        if key:
            context.add_cookies([{"name": COOKIE, "value": key, "url": self.url}])
        page = context.new_page()
        if before:
            before(page)
        page.goto(path)
        return page

    def of(self, person, **options):
        return self.open(f"/t/{person.token}/", key=person.key, **options)

    def excuse(self, *errors):
        """The test causes these on purpose. Each is a pattern, for a message and its address."""
        self.excused += errors

    def _note(self, message):
        logged = f"{message.text} {message.location['url']}"
        if message.type == "error" and not any(re.search(one, logged) for one in self.excused):
            self.errors.append(logged)

    def _note_uncaught(self, error):
        self.errors.append(str(error.error))

    def close(self):
        """What closing cuts short is no fault, whether in a page or in a test's own route."""
        for context in self.contexts:
            context.remove_listener("console", self._note)
            context.remove_listener("weberror", self._note_uncaught)
        for context in self.contexts:
            for page in context.pages:
                page.unroute_all(behavior="ignoreErrors")
            context.close()


@contextmanager
def all_at_once():
    """Open pages are sent only the outcome of the moves made here, and need not draw each one."""
    latest = {}

    def hold_back(sender, snapshot):
        latest[snapshot.token] = snapshot

    with patch.object(table_changed, "send", hold_back):
        yield
    for snapshot in latest.values():
        table_changed.send(Table, snapshot=snapshot)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def unfold(page, *folds):
    for words in folds:
        page.locator("summary").filter(has_text=re.compile(rf"^\s*{words}")).click()


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def bet(page, amount):
    expect(button(page, "Place bet")).to_be_enabled()
    field(page, "Bet").fill(str(amount))
    press(page, "Place bet")


def shows(page, words, where="#dock"):
    expect(page.locator(where)).to_contain_text(words)


def streaming(page):
    expect(page.locator("#room")).to_have_attribute("data-link", "stream")


def at_rest(page):
    """Every card has landed, and no button is held."""
    busy = "document.querySelector('[data-outdated], [aria-disabled]')"
    if page.evaluate(f"!!{busy}"):  # to wait at all, Playwright loads a large script into the page
        page.wait_for_function(f"() => !{busy}")
