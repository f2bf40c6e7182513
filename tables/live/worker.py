import threading

from django.db import connection


class Worker(threading.Thread):
    """Calls `work` again and again, with a pause between, until it is stopped."""

    def __init__(self, pause: float) -> None:
        super().__init__(name=type(self).__name__, daemon=True)
        self.pause = pause
        self.stopping = threading.Event()
        self.has_worked = threading.Event()

    def work(self) -> None:
        raise NotImplementedError

    def run(self) -> None:
        while not self.stopping.is_set():
            self.work()
            self.has_worked.set()
            self.stopping.wait(self.pause)
        connection.close()

    def stop(self) -> None:
        self.stopping.set()
        self.join(0.5)
