"""What a table tells everyone: stored as a code and values, and worded when shown."""

from enum import StrEnum, auto
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.words import Words
from tables.words.numbers import figure, show, signed

from .names import isolated


class Notice(StrEnum):
    """Stored, so a member is never renamed or removed."""

    SAT = auto()
    LEFT = auto()
    IDLE = auto()
    REMOVED = auto()
    RENAMED = auto()
    HOST = auto()
    LOCKED = auto()
    UNLOCKED = auto()
    TIMED_OUT = auto()
    SAT_OUT = auto()
    REBOUGHT = auto()
    NEW_GAME = auto()
    LIMITS = auto()
    BET_RETURNED = auto()
    ADJUSTED = auto()
    STARTED = auto()
    STEPPED_AWAY = auto()
    BACK = auto()
    AUTOMATIC = auto()
    LET_BACK = auto()
    SEAT_ADDED = auto()
    LATE_FEE = auto()
    FREED = auto()
    CLAIMED = auto()
    UNCLAIMED = auto()


def bets(lowest: int, highest: int) -> str:
    if highest > lowest:
        return _("bets of %(lowest)s to %(highest)s") % {
            "lowest": figure(lowest),
            "highest": figure(highest),
        }
    return _("bets of %(lowest)s") % {"lowest": figure(lowest)}


def worded(code: str, subject: Words, values: dict[str, Any]) -> str:
    name = isolated(subject)
    match Notice(code):
        case Notice.SAT:
            return _("%(name)s sat down") % {"name": name}
        case Notice.LEFT:
            return _("%(name)s left the table") % {"name": name}
        case Notice.IDLE:
            return _("%(name)s was idle, so their seat is free") % {"name": name}
        case Notice.REMOVED:
            return _("%(name)s was removed from the table") % {"name": name}
        case Notice.RENAMED:
            return _("%(name)s is the new name of %(old)s") % {
                "name": name,
                "old": isolated(values["old"]),
            }
        case Notice.HOST:
            return _("%(name)s is now the host") % {"name": name}
        case Notice.LOCKED:
            return _("The table is locked to newcomers")
        case Notice.UNLOCKED:
            return _("The table is open to newcomers")
        case Notice.TIMED_OUT:
            return _("%(name)s ran out of time") % {"name": name}
        case Notice.SAT_OUT:
            return _("%(name)s ran out of time twice, and is sitting out") % {"name": name}
        case Notice.REBOUGHT:
            return _("%(name)s rebought for %(chips)s") % {
                "name": name,
                "chips": figure(values["chips"]),
            }
        case Notice.NEW_GAME:
            return _("%(name)s started a new game") % {"name": name}
        case Notice.LIMITS:
            return ngettext(
                "From the next round: %(count)s seat, and %(bets)s",
                "From the next round: %(count)s seats, and %(bets)s",
                values["seats"],
            ) % {
                "count": figure(values["seats"]),
                "bets": bets(values["lowest"], values["highest"]),
            }
        case Notice.BET_RETURNED:
            return _("%(name)s got their bet back: it is outside the new limits") % {"name": name}
        case Notice.STARTED:
            return _("The match has started")
        case Notice.STEPPED_AWAY:
            return _("%(name)s stepped away, so the clock plays for them") % {"name": name}
        case Notice.BACK:
            return _("%(name)s is back") % {"name": name}
        case Notice.AUTOMATIC:
            return _("%(name)s ran out of time twice, so the clock plays for them") % {"name": name}
        case Notice.LET_BACK:
            return _("The host has lifted a removal")
        case Notice.SEAT_ADDED:
            return _("The host has added a seat")
        case Notice.LATE_FEE:
            fee = {"name": name, "chips": show(values["amount"])}
            return _("%(name)s joined late, and paid %(chips)s for the rounds missed") % fee
        case Notice.FREED:
            return _("The host freed %(name)s's seat. They can sit again") % {"name": name}
        case Notice.CLAIMED:
            return _("%(name)s has their place back, in a new browser") % {"name": name}
        case Notice.UNCLAIMED:
            return _("%(name)s took their place back: the new browser was not theirs") % {
                "name": name
            }
        case Notice.ADJUSTED:
            change = {"name": name, "amount": signed(values["amount"])}
            return _("%(name)s had their chips adjusted by the operator: %(amount)s") % change
