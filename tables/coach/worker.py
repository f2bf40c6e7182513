"""The solver's process. It runs at a low priority, so that it holds up no table.

Jobs come on standard input. However the server ends, the system closes that pipe, and this
process ends too, even in the middle of a job.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO


def _answer(answers: BinaryIO, job: Callable[..., object], args: tuple[object, ...]) -> None:
    try:
        answer = pickle.dumps(job(*args))
    except Exception:
        traceback.print_exc()
        os._exit(1)
    with suppress(OSError):  # the server has gone
        answers.write(answer)
        answers.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops this
    if hasattr(os, "nice"):
        os.nice(10)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a stray print cannot spoil an answer
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            job, args = pickle.load(sys.stdin.buffer)
            threading.Thread(target=_answer, args=(answers, job, args), daemon=True).start()
    os._exit(0)


if __name__ == "__main__":
    main()
