import logging

from django.db import Error, connection

from tables.contests.daily import services
from tables.upkeep import cleanup

from .worker import Worker

log = logging.getLogger(__name__)


class Cleaner(Worker):
    """The clean-up reads through every table and player, so no clock may wait for it."""

    def __init__(self) -> None:
        super().__init__(pause=300)

    def work(self) -> None:
        try:
            services.note_whether_offered()
            cleanup.clean_up()
        except Error as error:
            log.warning("The clean-up is put off: %s", error)
        except Exception:
            log.exception("The clean-up failed")
        connection.close()
