"""Who is looking at a table."""

from collections.abc import Collection
from typing import NamedTuple

from django.http import HttpRequest

from tables.accounts.identity import browser_key, current_player
from tables.accounts.selectors import rows_by_device
from tables.models import Player

from .access import Access, Known, known_at
from .experience import Experience
from .snapshot import Snapshot
from .view import View


class Viewer(NamedTuple):
    player_id: int | None = None
    name: str = ""
    banned: bool = False
    chat: bool = True
    logged_out: bool = False  # its cookie no longer stands for anyone
    guest: bool = False  # has no password
    experience: Experience = Experience()
    known: Known | None = None  # see `at`

    @classmethod
    def of(cls, player: Player | None, key: str | None = None) -> "Viewer":
        if not player:
            return cls(logged_out=bool(key))
        chat = vars(player).get("site_chat") != 0  # from `player_with`
        experience = Experience.of(player.rounds, player.moves_met)
        guest = not player.user_id
        return cls(player.pk, player.name, player.banned, chat, guest=guest, experience=experience)

    @property
    def stamp(self) -> str:
        """Changes when a page should be drawn again although its table has not changed."""
        return (
            f"{self.player_id or 0}-{self.banned:d}{self.chat:d}{self.logged_out:d}{self.guest:d}"
        )

    def at(self, snapshot: Snapshot) -> "Viewer":
        """With what the table knows of this device. For a watcher, that takes a query."""
        me, table = self.player_id, snapshot.public
        known = snapshot.devices.get(me) or self.known if me else Known()
        if me and not known:
            known = known_at(table.id, table.club_id, [me])[me]
        return self if known is self.known else self._replace(known=known)

    def access(self, table: View) -> Access:
        assert self.known, "call `at` first"
        return Access(
            known=self.known,
            banned=self.banned,
            closed=table.closed,
            locked=table.locked,
            chat=self.chat,
            late=table.too_late,
        )


def viewer(request: HttpRequest) -> Viewer:
    return Viewer.of(current_player(request), browser_key(request))


def viewers_with(keys: Collection[str]) -> dict[str, Viewer]:
    """For every open stream each second, so without making a model of each player."""
    rows = rows_by_device(keys, ["id", "name", "banned", "user_id", "rounds", "moves_met"])
    return {
        key: Viewer(pk, name, banned, chat != 0, guest=not user, experience=Experience.of(*met))
        for key, chat, (pk, name, banned, user, *met) in rows
    }
