"""For a person who starts the site on their own computer."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress

OVER_SSH = ("SSH_CONNECTION", "SSH_TTY")
SCREENS = ("DISPLAY", "WAYLAND_DISPLAY")


def someone_is_here() -> bool:
    """A service, a pipe and a test have no terminal, and a container or a server has no screen."""
    at_a_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    has_a_screen = sys.platform in ("win32", "darwin") or any(map(os.environ.get, SCREENS))
    return at_a_terminal and has_a_screen and not any(map(os.environ.get, OVER_SSH))


def open_browser(url: str) -> None:
    """In a thread, since Python waits for some browsers until they are closed."""

    def run() -> None:
        with suppress(webbrowser.Error, OSError):  # the link is printed too
            webbrowser.open(url)

    threading.Thread(target=run, name="Browser", daemon=True).start()
