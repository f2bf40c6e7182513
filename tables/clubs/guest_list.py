"""Who comes along to a club's next game."""

from collections import defaultdict

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from tables.models import Attendee, Bankroll, Club, Membership, Player, Sitting, Table, Watcher
from tables.play.services.opening import Guest
from tables.play.services.presence import AWAY

_TO_THE_END = (Sitting.Ending.CLOSED, Sitting.Ending.FINISHED)


def _stayed(table: Table) -> QuerySet[Bankroll]:
    return table.bankrolls.filter(sittings__ending__in=_TO_THE_END).order_by("pk").distinct()


def bots_at(table: Table) -> list[str]:
    """Their levels. At a tournament's table, those of all its bots."""
    if table.heat is not None:
        return [
            one.bot_level for one in Attendee.objects.filter(contest=table.contest, player=None)
        ]
    return [one.bot_level for one in _stayed(table).filter(bot=True)]


def as_guest(member: Membership) -> Guest:
    """Under a name that the club has seen, since they may be muted. Of those who shared a
    device, it is the one who sat first, and not the friend who was handed it."""
    player = member.player
    latest = player.bankrolls.filter(table__club=member.club_id).order_by("pk").last()
    if latest and (first := _stayed(latest.table).filter(player=player).first()):
        return Guest(player, first.given_name, first.colour)
    name = member.names[-1] if member.names else player.name
    return Guest(player, name, latest.colour if latest else 0)


def watching(table: Table) -> list[Watcher]:
    """Those who gave a name and are still here, the queue first."""
    here = table.watchers.filter(away=False, seen_at__gt=timezone.now() - AWAY)
    here = here.filter(player__banned=False).select_related("player")
    return list(here.order_by(F("queued_at").asc(nulls_last=True), "pk"))


def connected(club: Club, last: Table | None, host: Player) -> list[Guest]:
    """At any of the club's links: the last table's players, its watchers, then other members."""
    seen = Q(seen_at__gt=timezone.now() - AWAY) | Q(player=host)
    rows = club.memberships.filter(seen, removed=False, player__banned=False)
    here = {member.player_id: member for member in rows.select_related("player").order_by("pk")}
    people: dict[int, list[Guest]] = defaultdict(list)
    if last:
        for one in _stayed(last).filter(player__in=here):
            people[one.player_id].append(
                Guest(here[one.player_id].player, one.given_name, one.colour, hinted=one.hinted)
            )
        for watcher in watching(last):
            member = here.get(watcher.player_id)
            if member and not (member.admitted or last.locked):
                people[watcher.player_id] = [Guest(watcher.player, watcher.name)]
    for player_id, member in here.items():
        if member.admitted and player_id not in people:
            people[player_id].append(as_guest(member))
    return [guest for device in people.values() for guest in device]


def sharing_a_phone(guests: list[Guest]) -> list[Guest]:
    """All but the first on each device."""
    firsts = {guest.player: guest for guest in reversed(guests)}
    return [guest for guest in guests if guest is not firsts[guest.player]]
