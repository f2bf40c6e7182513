"""What outlasts a table: the group that plays there, and who won."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from tables.words import Words, filled

from .base import CHARACTER_BYTES, NAME_BYTES, random_id
from .names import isolated
from .stored_words import shown_name


class Club(models.Model):
    TITLE_LENGTH = 40

    title = models.CharField(max_length=TITLE_LENGTH * CHARACTER_BYTES, blank=True)
    founder = models.ForeignKey("Player", models.PROTECT, related_name="founded")
    founder_name = models.CharField(max_length=NAME_BYTES)  # as it was then
    deputy = models.ForeignKey("Player", models.SET_NULL, null=True, blank=True, related_name="+")
    # Rises when the link is replaced. Only games of the present generation lead on.
    generation = models.PositiveIntegerField(default=0)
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


class SamePerson(models.Model):
    """Two lines of a club's record, each known by one of its bankrolls, that are shown as one."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="joins")
    kept = models.ForeignKey("Bankroll", models.CASCADE, related_name="+")
    joined = models.OneToOneField("Bankroll", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.joined} is {self.kept}"


class Result(models.Model):
    """How a contest ended."""

    public_id = models.CharField(max_length=20, unique=True, default=random_id)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="results")
    format = models.CharField(max_length=10)
    rounds = models.PositiveSmallIntegerField()  # how many were played, play-offs included
    decided = models.BooleanField()  # false if it was closed too early to have a winner
    ended_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Result {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("result", args=[self.public_id])


class Placing(models.Model):
    result = models.ForeignKey(Result, models.PROTECT, related_name="placings")
    bankroll = models.OneToOneField("Bankroll", models.PROTECT, related_name="placing")
    place = models.PositiveIntegerField(null=True)  # none, if the result is not decided
    chips = models.BigIntegerField()

    class Meta:
        ordering = ["id"]  # they are written best first

    def __str__(self) -> str:
        return f"Placing {self.pk}"
