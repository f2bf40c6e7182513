"""Who may sit, be renamed or chat. Services and pages ask the same questions here."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy

from tables.models import Bankroll, Carryover, Watcher

MOST_NAMES = 20  # for one device at one table


class Bar(TextChoices):
    GONE = (
        "gone",
        gettext_lazy("This browser is no longer that player. Reload the page, and try again."),
    )
    BANNED = "banned", gettext_lazy("The site's operator has barred this player from its tables.")
    CLOSED = "closed", gettext_lazy("This table has closed.")
    REMOVED = (
        "removed",
        gettext_lazy("The host removed you from this table, so you cannot sit here again."),
    )
    LOCKED = "locked", gettext_lazy("The host has locked this table to newcomers.")
    MUTED = (
        "muted",
        gettext_lazy("The host has muted you at this table, so you cannot chat or use a new name."),
    )
    LATE = (
        "late",
        gettext_lazy("It is too late to join this one. You can watch, and play the next."),
    )
    CROWDED = "crowded", gettext_lazy("The limit is 20 names from one device at a table.")
    CHAT_OFF = "chat_off", gettext_lazy("The site's operator has turned chat off.")


class Known(NamedTuple):
    """What a table remembers of one device. Mutes and removals cover all its people."""

    names: tuple[str, ...] = ()
    muted: bool = False
    removed: bool = False
    watching: str = ""  # the name that it gave as a watcher


class Access(NamedTuple):
    """Each question returns what bars the way, or None."""

    known: Known = Known()
    gone: bool = False
    banned: bool = False
    closed: bool = False
    locked: bool = False
    chat: bool = True
    late: bool = False

    def to_return(self) -> Bar | None:
        """To sit under a name that this device has used here."""
        return _first(
            (self.gone, Bar.GONE),
            (self.banned, Bar.BANNED),
            (self.closed, Bar.CLOSED),
            (self.known.removed, Bar.REMOVED),
        )

    def to_join(self, name: str | None = None) -> Bar | None:
        """To sit under a new one."""
        return self.to_return() or _first(
            (self.locked, Bar.LOCKED),
            (self.late, Bar.LATE),
            (self.known.muted and name != self.known.watching, Bar.MUTED),
            (len(self.known.names) >= MOST_NAMES, Bar.CROWDED),
        )

    def to_watch(self, name: str) -> Bar | None:
        """To chat and queue under this name, with no seat."""
        new = name != self.known.watching and name not in self.known.names
        return self.to_return() or _first(
            (new and self.locked, Bar.LOCKED), (new and self.known.muted, Bar.MUTED)
        )

    def to_rename(self) -> Bar | None:
        return self.to_return() or _first((self.known.muted, Bar.MUTED))

    def to_chat(self) -> Bar | None:
        return self.to_return() or _first(
            (not self.chat, Bar.CHAT_OFF), (self.known.muted, Bar.MUTED)
        )


def _first(*bars: tuple[bool, Bar]) -> Bar | None:
    for applies, bar in bars:
        if applies:
            return bar
    return None


def known_at(public_id: str, player_ids: Collection[int]) -> dict[int, Known]:
    found: dict[int, Known] = defaultdict(Known)
    for model in (Bankroll, Carryover, Watcher):
        rows = model._base_manager.filter(table__public_id=public_id, player__in=player_ids)
        for player_id, name, muted, removed in rows.order_by("pk").values_list(
            "player", "name", "muted", "removed"
        ):
            was = found[player_id]
            names = (
                was._replace(watching=name)
                if model is Watcher
                else was._replace(names=(*was.names, name))
            )
            found[player_id] = names._replace(
                muted=was.muted or muted, removed=was.removed or removed
            )
    return {player_id: found[player_id] for player_id in player_ids}
