"""Who is looking at a table."""

from typing import NamedTuple

from tables.models import Player

from .access import Access, Known, known_at
from .snapshot import Snapshot


class Viewer(NamedTuple):
    player_id: int | None = None
    name: str = ""
    banned: bool = False
    chat: bool = True
    logged_out: bool = False  # its cookie no longer stands for anyone
    known: Known | None = None  # see `at`

    @classmethod
    def of(cls, player: Player | None, key: str | None = None) -> "Viewer":
        if not player:
            return cls(logged_out=bool(key))
        chat = vars(player).get("site_chat")  # from `player_with`
        return cls(player.pk, player.name, player.banned, chat is None or bool(chat))

    @property
    def stamp(self) -> str:
        """Changes when a page should be drawn again although its table has not changed."""
        return f"{self.player_id or 0}-{self.banned:d}{self.chat:d}{self.logged_out:d}"

    def at(self, table: Snapshot) -> "Viewer":
        """With what the table remembers of this device. For a watcher, that takes a query."""
        if not self.player_id:
            return self._replace(known=Known())
        known = table.devices.get(self.player_id) or self.known
        return self._replace(
            known=known or known_at(table.public_id, [self.player_id])[self.player_id]
        )

    def access(self, table: Snapshot) -> Access:
        return Access(
            known=self.at(table).known or Known(),
            banned=self.banned,
            closed=table.closed,
            locked=not table.takes_newcomers,
            chat=self.chat,
        )
