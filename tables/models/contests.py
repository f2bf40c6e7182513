from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from tables.engine import challenge
from tables.words import Words

from .base import NAME_BYTES, random_id
from .setup import Setup
from .stored_words import shown_name

GRACE = timedelta(minutes=5)


class Contests(models.QuerySet["Contest"]):
    def with_own_link(self) -> "Contests":
        """A match goes by its table's."""
        return self.exclude(closes_at=None)

    def with_result(self) -> "Contests":
        return self.exclude(result_id=None)


class Contest(models.Model):
    """A game with a winner. A match has one table, and a challenge one for each entrant."""

    kind = models.CharField(max_length=10)  # the format of its tables
    token = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    public_id = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    club = models.ForeignKey("Club", models.PROTECT, null=True, related_name="contests")
    stored_terms = models.JSONField(default=dict, editable=False)
    length = models.PositiveSmallIntegerField("rounds")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)  # none while people gather, or are held
    ended_at = models.DateTimeField(null=True)

    # Where entrants come in their own time, by the contest's own link
    host = models.ForeignKey("Player", models.PROTECT, null=True, related_name="contests")
    host_name = models.CharField(max_length=NAME_BYTES, blank=True)
    seed = models.CharField(max_length=64, blank=True, editable=False)  # secret until it ends
    friendly = models.BooleanField(default=False)  # open to its link, and so in no record
    locked = models.BooleanField(default=False)
    racing = models.BooleanField(default=False)  # the big screen shows the board
    closes_at = models.DateTimeField(null=True)
    grace = models.DurationField(default=GRACE)  # for the unfinished, once it has closed

    # The daily challenge, which has no club, host or result
    day = models.DateField(null=True, db_index=True)
    cut_short = models.BooleanField(default=False)  # not on offer all day, so it breaks no streak
    replaced = models.BooleanField(default=False)  # ended by a restore: its day gets new cards

    # The result. Its places are on the entrants
    result_id = models.CharField(max_length=20, unique=True, null=True)  # noqa: DJ001
    rounds_played = models.PositiveSmallIntegerField(default=0)  # play-offs included
    decided = models.BooleanField(default=False)  # it has a winner
    in_record = models.BooleanField(default=False)

    objects = Contests.as_manager()

    class Meta:
        indexes = [models.Index(fields=["id"], name="contest_open", condition=Q(ended_at=None))]
        constraints = [
            models.UniqueConstraint(fields=["day"], condition=Q(replaced=False), name="one_a_day")
        ]

    def __str__(self) -> str:
        if self.day:
            return f"Daily challenge of {self.day}"
        return f"{self.terms.name} {self.kind} {self.public_id[:4].upper()}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.token])

    @property
    def result_url(self) -> str:
        return reverse("result", args=[self.result_id])

    @property
    def club_name(self) -> Words:
        """The title that its host typed, or else that of a club which has a record."""
        club, is_next_game = self.club, self.host_id and not self.friendly
        return club.name if club and (club.title or self.in_record or is_next_game) else ""

    @property
    def shown_host(self) -> Words:
        return shown_name(self.host_name)

    @cached_property
    def terms(self) -> Setup:
        """What its host chose, within the site's limits of the time."""
        return Setup.from_json(self.stored_terms)

    @property
    def seeds(self) -> challenge.Seeds:
        return challenge.Seeds(self.public_id, self.length, self.terms.rules.decks, self.seed)

    @property
    def is_closed(self) -> bool:
        return bool(self.ended_at or (self.closes_at and self.closes_at <= timezone.now()))

    @property
    def ends_by(self) -> datetime:
        assert self.closes_at, "a match ends with its table"
        return self.closes_at + self.grace


class Entrant(models.Model):
    """One person in one contest."""

    class Fate(models.TextChoices):
        FORFEITED = "forfeited"  # banned or deleted while it ran
        DROPPED = "dropped"  # by the host, for holding up the race
        UNFINISHED = "unfinished"

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="entrants")
    bankroll = models.OneToOneField("Bankroll", models.PROTECT, related_name="entrant")
    counted = models.BooleanField(default=True)  # false for a second entry that a log-in brought
    let_in = models.BooleanField(default=False)  # by the host, as no member of the club
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    place = models.PositiveIntegerField(null=True)  # none without a winner
    chips = models.BigIntegerField(null=True)  # none unless the result lists them

    class Meta:
        ordering = ["place", "bankroll_id"]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"
