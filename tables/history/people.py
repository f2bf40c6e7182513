"""Whose history a page shows: all that a player has, or one person's part on a shared device."""

from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Max, Min, Q, QuerySet, Sum

from tables.models import Bankroll, Player, Sitting
from tables.models.names import name_key


@dataclass
class Person:
    """One name on a device."""

    name: str  # as it was first typed
    labels: list[str] = field(default_factory=list)  # as its tables show it: "Sam", "sam (2)"


def people_of(player: Player) -> dict[str, Person]:
    """By `name_key`, the first to play first. There are none unless the device has held two
    names at one table, since one person may well use several."""
    theirs = Bankroll.objects.filter(sittings__player=player, bot=False)
    if not theirs.filter(slot__gt=1).exists():
        return {}
    people: dict[str, Person] = {}
    called = theirs.values_list("name", "namesake").annotate(first=Min("pk")).order_by("first")
    for label, namesake, _first in called:
        name = Bankroll(name=label, namesake=namesake).given_name
        people.setdefault(name_key(name), Person(name)).labels.append(label)
    return people if len(people) > 1 else {}


@dataclass
class History:
    player: Player
    person: Person | None = None  # or else everyone

    @property
    def only_theirs(self) -> Q:
        """Narrows any of the player's rows that have a bankroll."""
        return Q(bankroll__name__in=self.person.labels) if self.person else Q()

    @property
    def sittings(self) -> QuerySet[Sitting]:
        return self.player.sittings.filter(self.only_theirs)

    @cached_property
    def totals(self) -> dict[str, int]:
        """A person's are added up from their sessions, and never from their rounds."""
        if not self.person:
            return {name: getattr(self.player, name) for name in (*Sitting.SUMMED, "biggest_win")}
        sums = {name: Sum(name, default=0) for name in Sitting.SUMMED}
        return self.sittings.aggregate(**sums, biggest_win=Max("biggest_win", default=0))
