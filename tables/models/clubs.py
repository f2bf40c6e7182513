"""What outlasts a table: the group that plays there."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from tables.words import Words, filled

from .base import CHARACTER_BYTES, NAME_BYTES
from .names import isolated
from .stored_words import shown_name


class Club(models.Model):
    TITLE_LENGTH = 40

    title = models.CharField(max_length=TITLE_LENGTH * CHARACTER_BYTES, blank=True)
    founder = models.ForeignKey("Player", models.PROTECT, related_name="founded")
    founder_name = models.CharField(max_length=NAME_BYTES)  # as it was then
    deputy = models.ForeignKey("Player", models.SET_NULL, null=True, blank=True, related_name="+")
    last_setup = models.JSONField(default=dict)  # what its last host chose
    replaced_links = models.JSONField(default=list)  # tokens that lead nowhere new
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.name)

    @property
    def keepers(self) -> tuple[int | None, ...]:
        return self.founder_id, self.deputy_id

    @property
    def name(self) -> Words:
        founder = lazy(isolated, str)(shown_name(self.founder_name))
        return self.title or filled(gettext_lazy("%(name)s's club"), name=founder)


class Membership(models.Model):
    """One player's standing in one club. It covers everyone who shares their device."""

    MOST_NAMES = 10

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="memberships")
    # They have sat at one of its tables, or a host has let them in. Others have only watched, or
    # entered a friendly.
    admitted = models.BooleanField(default=False)
    names = models.JSONField(default=list)  # that they have sat under, the latest last
    muted = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    asks_as = models.CharField(max_length=NAME_BYTES, blank=True)  # to be let into a challenge
    seen_at = models.DateTimeField(null=True)  # at one of its links, between games

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]
        indexes = [models.Index(fields=["club"], name="removed_members", condition=Q(removed=True))]

    def __str__(self) -> str:
        return f"Player {self.player_id} in club {self.club_id}"

    def add_name(self, name: str, instead_of: str = "") -> None:
        others = [used for used in self.names if used not in (name, instead_of)]
        self.names = [*others, name][-self.MOST_NAMES :]


class SamePerson(models.Model):
    """Two lines of a club's record, each known by one of its bankrolls, that are shown as one."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="joins")
    kept = models.ForeignKey("Bankroll", models.CASCADE, related_name="+")
    joined = models.OneToOneField("Bankroll", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.joined} is {self.kept}"
