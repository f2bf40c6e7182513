"""Make every request to stop an orderly one, so that the database and a tunnel are closed."""

import signal
import sys
from types import FrameType


class Stopped(SystemExit):
    """Raised by SIGTERM, whose default would end the process on the spot."""


def stop_in_order() -> None:
    signal.signal(signal.SIGTERM, _stop)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, _stop)  # Ctrl-Break
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        # A closed terminal. While uvicorn serves, it handles SIGTERM and not SIGHUP.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def ignore_further_stops() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)


def _stop(number: int, frame: FrameType | None) -> None:
    raise Stopped(128 + number)
