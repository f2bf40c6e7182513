from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from tables.engine import challenge
from tables.words import Words

from .base import NAME_BYTES, random_id
from .names import numbered
from .seats import BotLevel
from .setup import Setup
from .stored_words import shown_name

GRACE = timedelta(minutes=5)


class Contests(models.QuerySet["Contest"]):
    def with_own_link(self) -> "Contests":
        """A match goes by its table's."""
        return self.filter(own_link=True)

    def with_result(self) -> "Contests":
        return self.exclude(result_id=None)


class Contest(models.Model):
    """A game with a winner. A match has one table, a challenge one for each entrant, and a
    tournament its heats and final."""

    kind = models.CharField(max_length=10)  # the format of its tables
    token = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    public_id = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    club = models.ForeignKey("Club", models.PROTECT, null=True, related_name="contests")
    stored_terms = models.JSONField(default=dict, editable=False)
    length = models.PositiveSmallIntegerField("rounds")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)  # none while people gather, or are held
    ended_at = models.DateTimeField(null=True)

    # Where entrants come by the contest's own link
    own_link = models.BooleanField(default=False)
    host = models.ForeignKey("Player", models.PROTECT, null=True, related_name="contests")
    host_name = models.CharField(max_length=NAME_BYTES, blank=True)
    locked = models.BooleanField(default=False)
    cut_short = models.BooleanField(default=False)  # closed early. A daily one breaks no streak

    # A tournament
    paused_at = models.DateTimeField(null=True)  # by its host
    final_at = models.DateTimeField(null=True)  # when the final starts by itself

    # A challenge
    seed = models.CharField(max_length=64, blank=True, editable=False)  # secret until it ends
    friendly = models.BooleanField(default=False)  # open to its link, and so in no record
    racing = models.BooleanField(default=False)  # the big screen shows the board
    closes_at = models.DateTimeField(null=True)
    grace = models.DurationField(default=GRACE)  # for the unfinished, once it has closed

    # The daily challenge, which has no club, host or result
    day = models.DateField(null=True, db_index=True)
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
        return reverse("contest", args=[self.token])

    @property
    def result_url(self) -> str:
        return reverse("result", args=[self.result_id])

    @property
    def club_name(self) -> Words:
        """The title that its host typed, or else that of a club which has a record."""
        club, is_next_game = self.club, self.seed and not self.friendly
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
        decks, ranks = self.terms.rules.decks, self.terms.rules.hooks.ranks
        return challenge.Seeds(self.public_id, self.length, decks, self.seed, ranks)

    @property
    def is_closed(self) -> bool:
        return bool(self.ended_at or (self.closes_at and self.closes_at <= timezone.now()))

    @property
    def ends_by(self) -> datetime:
        assert self.closes_at, "a match ends with its table"
        return self.closes_at + self.grace


class Tournament(Contest):
    """So that the admin lists them apart."""

    class Meta:
        proxy = True


class Entrant(models.Model):
    """One person in one contest. A finalist has one for their heat, and one for the final."""

    class Fate(models.TextChoices):
        FORFEITED = "forfeited"  # banned or deleted while it ran
        DROPPED = "dropped"  # by the host, for holding up the race
        UNFINISHED = "unfinished"

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="entrants")
    bankroll = models.OneToOneField("Bankroll", models.PROTECT, related_name="entrant")
    # False for a finalist's heat, and for a second entry that a log-in brought
    counted = models.BooleanField(default=True)
    let_in = models.BooleanField(default=False)  # by the host, as no member of the club
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    place = models.PositiveIntegerField(null=True)  # none without a winner
    chips = models.BigIntegerField(null=True)  # none unless the result lists them

    heat = models.PositiveSmallIntegerField(default=0)  # its number, if this is their heat
    late = models.BooleanField(default=False)  # they joined it after the draw
    lot = models.PositiveIntegerField(default=0)  # a secret. Of equals, the lowest goes through
    by_lot = models.BooleanField(default=False)  # that decided whether they went through
    came_from = models.OneToOneField("self", models.PROTECT, null=True, related_name="in_final")

    class Meta:
        ordering = ["place", "bankroll_id"]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Attendee(models.Model):
    """Someone who has come to a tournament, to play or to watch. A bot has no player."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="attendees", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, null=True, related_name="attendances")
    name = models.CharField(max_length=NAME_BYTES)
    number = models.PositiveSmallIntegerField(default=1)  # among namesakes
    bot_level = models.CharField(max_length=10, choices=BotLevel, blank=True)
    plays = models.BooleanField(default=True)
    backs = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="backers")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["contest", "player"], name="one_attendee")]

    def __str__(self) -> str:
        return numbered(self.name, self.number)

    @property
    def shown_name(self) -> Words:
        return shown_name(str(self), bool(self.bot_level))
