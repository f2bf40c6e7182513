"""On PostgreSQL, hear at once of the changes that other processes make."""

import logging
from contextlib import closing, suppress

from django.db import close_old_connections, connection

from tables.models import Table
from tables.play.services.changes import CHANNEL, PROCESS
from tables.play.snapshot import snapshot

from .hub import Hub
from .worker import Worker

log = logging.getLogger(__name__)


class Listener(Worker):
    def __init__(self, hub: Hub) -> None:
        super().__init__(pause=1)
        self.hub = hub
        self.listening = False

    def work(self) -> None:
        try:
            with closing(connection.get_new_connection(connection.get_connection_params())) as line:
                line.autocommit = True
                line.execute(f"LISTEN {CHANNEL}")
                self.listening = True
                self._refresh({room.scene.token for room in self.hub.watched()})  # what we missed
                while not self.stopping.is_set():
                    heard = [
                        note.payload.split() for note in line.notifies(timeout=0.3, stop_after=1)
                    ]
                    self._refresh({token for sender, token in heard if sender != PROCESS})
        except Exception as error:
            if self.listening:
                log.warning("No longer hearing from other processes: %s", error)
            self.listening = False

    def _refresh(self, tokens: set[str]) -> None:
        for token in filter(self.hub.rooms.__contains__, tokens):
            close_old_connections()
            with suppress(Table.DoesNotExist):
                self.hub.announce(snapshot(token))
