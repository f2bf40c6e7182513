"""Who is looking at a table."""

from typing import NamedTuple

from tables.clubs.selectors import is_member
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
    guest: bool = False  # has no password
    member: bool | None = None  # of a closed table's club; see `at`

    @classmethod
    def of(cls, player: Player | None, key: str | None = None) -> "Viewer":
        if not player:
            return cls(logged_out=bool(key))
        chat = vars(player).get("site_chat")  # from `player_with`
        return cls(
            player.pk,
            player.name,
            player.banned,
            chat is None or bool(chat),
            guest=not player.user_id,
        )

    @property
    def stamp(self) -> str:
        """Changes when a page should be drawn again although its table has not changed."""
        return (
            f"{self.player_id or 0}-{self.banned:d}{self.chat:d}{self.logged_out:d}{self.guest:d}"
        )

    def at(self, table: Snapshot) -> "Viewer":
        """With what the table remembers of this device. For a watcher, that takes a query."""
        if not self.player_id:
            return self._replace(known=Known())
        player_id, member = self.player_id, self.member
        known = table.devices.get(player_id) or self.known
        known = known or known_at(table.public_id, [player_id])[player_id]
        if member is None and table.closed and table.club:
            member = bool(known.names) or is_member(table.club.id, player_id)
        is_news = known is not self.known or member is not self.member
        return self._replace(known=known, member=member) if is_news else self

    def access(self, table: Snapshot) -> Access:
        return Access(
            known=self.at(table).known or Known(),
            banned=self.banned,
            closed=table.closed,
            locked=not table.takes_newcomers,
            chat=self.chat,
            late=table.too_late,
        )
