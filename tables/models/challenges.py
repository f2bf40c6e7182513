from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from tables.engine import challenge
from tables.engine.rules import Rules
from tables.words import Words

from .base import NAME_BYTES, random_id
from .rounds import new_seed
from .stored_words import shown_name
from .tables import Level

GRACE = timedelta(minutes=5)


class Challenge(models.Model):
    """Rounds that each entrant plays alone, at a table of their own, all with the same cards."""

    token = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    public_id = models.CharField(max_length=20, unique=True, default=random_id, editable=False)
    seed = models.CharField(max_length=64, default=new_seed, editable=False)  # secret until it ends
    day = models.DateField(null=True, db_index=True)  # of a daily challenge, which has no host
    cut_short = models.BooleanField(default=False)  # not on offer all day, so it breaks no streak
    replaced = models.BooleanField(default=False)  # ended by a restore: its day gets new cards
    host = models.ForeignKey("Player", models.PROTECT, null=True, related_name="challenges")
    host_name = models.CharField(max_length=NAME_BYTES, blank=True)
    club = models.ForeignKey("Club", models.PROTECT, null=True, related_name="challenges")
    after = models.ForeignKey("Table", models.SET_NULL, null=True, related_name="+")  # in its club

    name = models.CharField("game", max_length=50)
    level = models.CharField(max_length=4, choices=Level, default=Level.EASY)
    stored_rules = models.JSONField(default=dict, editable=False)
    length = models.PositiveSmallIntegerField("rounds")
    starting_chips = models.PositiveIntegerField()
    min_bet = models.PositiveIntegerField("lowest bet")
    max_bet = models.PositiveIntegerField("highest bet")
    quick = models.BooleanField("quick deal", default=False)
    hours = models.PositiveSmallIntegerField(default=24)  # as chosen

    locked = models.BooleanField(default=False)
    racing = models.BooleanField(default=False)  # the big screen shows the board
    created_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField()
    grace = models.DurationField(default=GRACE)  # for the unfinished, once it has closed
    ended_at = models.DateTimeField(null=True)
    result = models.OneToOneField("Result", models.PROTECT, null=True, related_name="challenge")

    class Meta:
        indexes = [
            models.Index(fields=["closes_at"], name="challenge_open", condition=Q(ended_at=None))
        ]
        constraints = [
            models.UniqueConstraint(fields=["day"], condition=Q(replaced=False), name="one_a_day")
        ]

    def __str__(self) -> str:
        return (
            f"Daily challenge of {self.day}"
            if self.day
            else f"{self.name} {self.public_id[:4].upper()}"
        )

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.token])

    @property
    def shown_host(self) -> Words:
        return shown_name(self.host_name)

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_json(self.stored_rules)

    @property
    def seeds(self) -> challenge.Seeds:
        return challenge.Seeds(self.public_id, self.length, self.rules.decks, self.seed)

    @property
    def is_closed(self) -> bool:
        return bool(self.ended_at) or self.closes_at <= timezone.now()

    @property
    def ends_by(self) -> datetime:
        return self.closes_at + self.grace
