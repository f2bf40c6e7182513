"""Firefox and WebKit as Debian builds them, which Playwright cannot drive."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.utils import free_port

from ..servers import until

marionette = pytest.importorskip("marionette_driver", reason="it is installed only on Linux")

ESCAPE, ENTER = "\ue00c", "\ue007"
# The page is live: what was just seen may have been replaced, or held by the guard, since.
REPLACED = (
    *(marionette.errors.StaleElementException, exceptions.StaleElementReferenceException),
    *(marionette.errors.NoSuchElementException, exceptions.NoSuchElementException),
)

# Marionette already switches off updates, telemetry and the like. With no names, nothing else
# can call home.
NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Window:
    """A narrow window, used through what the two drivers have in common."""

    def __init__(self, driver, visit):
        self.driver, self.visit = driver, visit

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def ask(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def sees(self, selector, words=""):
        found = f"[...document.querySelectorAll('{selector}')]"
        return self.ask(f"{found}.some(e => e.offsetHeight && e.innerText.includes({words!r}))")

    def wait_for(self, selector, words=""):
        until(lambda: self.sees(selector, words))

    def press(self, selector):
        """Once the guard against second taps has let it go."""

        def pressed():
            with suppress(*REPLACED):
                self.find(ready).click()
                return True

        ready = f"{selector}:not([aria-disabled])"
        until(lambda: self.sees(ready) and pressed())

    def type(self, selector, text):
        def typed():
            with suppress(*REPLACED):
                self.find(selector).clear()
                self.find(selector).send_keys(text)
                return True

        until(typed)


def program(name, package):
    return shutil.which(name) or pytest.skip(f"no {name} on PATH: install {package}")


@contextmanager
def firefox(home):
    driver = marionette.marionette.Marionette(
        bin=program("firefox-esr", "firefox-esr"),
        port=free_port(),
        headless=True,
        prefs=NO_BACKGROUND_NETWORKING,
        workspace=str(home),
        gecko_log=str(home / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=500, height=750)  # the narrowest that it allows
        yield Window(driver, driver.navigate)
    finally:
        driver.cleanup()


def listening(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


@contextmanager
def webkit(home, without=()):
    """Selenium only talks to a driver that is started here, so it has nothing to download."""
    port, options = free_port(), webdriver.WebKitGTKOptions()
    command = [program("xvfb-run", "xvfb"), "--auto-servernum"]
    command += [program("WebKitWebDriver", "webkit2gtk-driver"), f"--port={port}"]
    off = ("SafeBrowsing", "LinkDNSPrefetch", "LinkPreconnect", *without)
    features = ",".join(f"-{feature}" for feature in off)
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    for argument in ("--automation", f"--features={features}"):
        options.add_argument(argument)
    env = os.environ | {"TMPDIR": str(home)}
    with subprocess.Popen(command, env=env, start_new_session=True) as process:
        try:
            until(lambda: listening(port) or process.poll() is not None)
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
                driver.set_window_size(390, 700)
                yield Window(driver, driver.get)
        finally:
            os.killpg(process.pid, signal.SIGTERM)
