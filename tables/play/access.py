"""Who may sit, be renamed or chat. Services and pages ask the same questions here."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, TextChoices
from django.utils.translation import gettext_lazy

from tables.models import Bankroll, Membership, Watcher
from tables.models.names import answering_to

MOST_NAMES = 20  # for one device at one table
BEFORE_REMOVING = gettext_lazy(
    "Remove %(name)s, and anyone else on their device? They will not be able to play "
    "in any of this club's games, until a host lifts the removal."
)


class Bar(TextChoices):
    GONE = (
        "gone",
        gettext_lazy("This browser is no longer that player. Reload the page, and try again."),
    )
    BANNED = "banned", gettext_lazy("The site's operator has barred this player from its tables.")
    CLOSED = "closed", gettext_lazy("This table has closed.")
    REMOVED = (
        "removed",
        gettext_lazy("The host removed you from this club, so you cannot play in its games."),
    )
    LOCKED = "locked", gettext_lazy("The host has locked this table to newcomers.")
    MUTED = (
        "muted",
        gettext_lazy("The host has muted you, so you cannot chat or use a new name."),
    )
    LATE = (
        "late",
        gettext_lazy("It is too late to join this one. You can watch, and play the next."),
    )
    CROWDED = "crowded", gettext_lazy("The limit is 20 names from one device at a table.")
    CHAT_OFF = "chat_off", gettext_lazy("The site's operator has turned chat off.")


class Known(NamedTuple):
    """What a table knows of one device. Mutes and removals cover all its people."""

    names: tuple[str, ...] = ()  # that it has sat under, here or earlier in the club
    muted: bool = False
    removed: bool = False
    watching: str = ""  # the name that it gave as a watcher
    member: bool = False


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


def known_at(table_id: int, club_id: int | None, player_ids: Collection[int]) -> dict[int, Known]:
    here = Q(table=table_id, player__in=player_ids)
    watching = dict(Watcher.objects.filter(here).order_by("pk").values_list("player", "name"))
    sat: dict[int, list[str]] = defaultdict(list)
    for player_id, name in (
        Bankroll.objects.filter(here).order_by("pk").values_list("player", "name")
    ):
        sat[player_id].append(name)
    found = Membership.objects.filter(club=club_id or 0, player__in=player_ids)
    memberships = {row.player_id: row for row in found}

    def known(player_id: int) -> Known:
        member, names = memberships.get(player_id) or Membership(), sat[player_id]
        earlier = member.names if member.admitted else []  # a friendly's entrants are newcomers
        names += [name for name in earlier if not answering_to(name, names)]
        watches_as = watching.get(player_id, "")
        return Known(tuple(names), member.muted, member.removed, watches_as, member.admitted)

    return {player_id: known(player_id) for player_id in player_ids}


def known_in(club_id: int | None, player_id: int | None) -> Known:
    """Away from any table."""
    member = (
        Membership.objects.filter(club=club_id or 0, player=player_id or 0).first() or Membership()
    )
    return Known(tuple(member.names), member.muted, member.removed, member=member.admitted)
