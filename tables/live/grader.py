import logging

from django.db import Error, close_old_connections

from tables.coach import services

from .worker import Worker

log = logging.getLogger(__name__)

PATIENCE = 2  # seconds that one batch waits for win chances


class Grader(Worker):
    """Grades settled rounds a little later, so that no move waits for it."""

    def __init__(self) -> None:
        super().__init__(pause=3)

    def work(self) -> None:
        try:
            close_old_connections()
            while services.grade_some(PATIENCE) == services.BATCH and not self.stopping.wait(0.1):
                pass
        except Error:
            pass  # the sweeper reports a lost database
        except Exception:
            log.exception("Grading failed")
